// Which utterances the search box and the filters leave.

const LETTER = "[\\p{L}\\p{M}\\p{N}]";
const BETWEEN_WORDS = "[ _+,‡„<>“”]+";
// Codes, events, fragments, omitted words and the markers of special forms.
const UNSPOKEN = /\[[^\]]*\]|&[=+]\S*|&[-~]|[@$][\w:]+|(?<![^ <])0\S*|\([\d.:]+\)/g;

function literal(text) {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/['’]/g, "['’]");
}

/** Whole words, so not the `on` of `pond`, `on's` or `on-line`. A `_` or a `+` is as a space. */
function quotedTerm(text) {
  const words = text.split(/[\s_+,]+/).filter(Boolean).map(literal).join(BETWEEN_WORDS) || literal(text);
  const whole = `(?<!${LETTER}['’-]?)${words}(?!['’-]?${LETTER})`;
  return { speech: new RegExp(whole, "giu"), quoted: true };
}

/** Any part of a word will do; but in the tiers only whole fields, or `on` would find every `pron|`. */
function bareTerm(text) {
  const [start, end] = [`^${LETTER}`, `${LETTER}$`].map((edge) => new RegExp(edge, "u").test(text));
  const field = `${start ? `(?<!${LETTER})` : ""}${literal(text)}${end ? `(?!${LETTER})` : ""}`;
  return { speech: new RegExp(literal(text), "giu"), tiers: new RegExp(field, "giu") };
}

/** A quotation that is still being typed counts as one. */
function parseQuery(query) {
  const found = query.normalize("NFC").matchAll(/["“„]([^"“”]+)["”“]?|[^\s"“”]+/g);
  return [...found].map(([bare, quoted]) => (quoted ? quotedTerm(quoted) : bareTerm(bare)));
}

/** A main tier with blanks over all that nobody said. */
function spokenOnly(main) {
  return main.replace(UNSPOKEN, (code) => " ".repeat(code.length));
}

function searchable({ main = "", text = "", problem = "", mor = "", gra = "" }) {
  return {
    spoken: `${spokenOnly(main)}\n${text}`,
    written: [main, text, problem].join("\n"),
    tiers: `${mor}\n${gra}`.normalize("NFC"),
  };
}

function finds(term, { spoken, written, tiers }) {
  if (term.quoted) return spoken.search(term.speech) >= 0;
  return written.search(term.speech) >= 0 || tiers.search(term.tiers) >= 0;
}

const KINDS = {
  matched: { name: "Matched by ud-grep", has: (utterance) => utterance.matched },
  untagged: { name: "Not tagged", has: (utterance) => utterance.problem },
  wordless: { name: "Without words", has: (utterance) => utterance.wordless },
  errors: {
    name: "With [*] codes",
    has: ({ main, words }) => main?.includes("[*") || words.some((word) => word.errors),
  },
};

const FILTERS = {
  file: (utterance, file) => utterance.file === file,
  speaker: (utterance, speaker) => utterance.speaker === speaker,
  show: (utterance, show) => (KINDS[show] ? KINDS[show].has(utterance) : utterance.confidence < Number(show)),
};

function searched(utterances, terms) {
  return utterances.filter((one) => terms.every((term) => finds(term, (one.searchable ??= searchable(one)))));
}

/** Those that pass the filters. A menu's counts leave its own filter out, by `except`. */
function filtered(utterances, settings, except) {
  const active = Object.keys(FILTERS).filter((name) => settings[name] && name !== except);
  return utterances.filter((utterance) => active.every((name) => FILTERS[name](utterance, settings[name])));
}
