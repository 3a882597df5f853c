// Which utterances the search box and the filters leave.
//
// Speech is searched in the record's words, so that a quoted term finds what ud-grep finds.

const LETTER = "[\\p{L}\\p{M}\\p{N}]";
const CODE_SIGN = /[[\]<>&@$+()*:]|^0\p{L}/u;

function literal(text) {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/['’]/g, "['’]");
}

/** As a word of ud-grep's: `*` is any run of letters, and `(be)cause` may be typed as it stands. */
function wholeWord(typed) {
  const pattern = (typed.replace(/[+():^]|[@$].*/g, "") || typed).split("*").map(literal).join("[^ ]*");
  const [text, said] = [`^${pattern}$`, `(^| )${pattern}( |$)`].map((source) => new RegExp(source, "iu"));
  return { isWritten: (word) => text.test(word.text), isSaid: (word) => Boolean(word?.said) && said.test(word.said) };
}

function quotedTerm(text) {
  return { phrase: (text.match(/,|[^\s,]+/g) ?? [text]).map(wholeWord) };
}

/** Any part of a word will do; but in the tiers only whole fields, or `on` would find every `pron|`. */
function bareTerm(text) {
  const [start, end] = [`^${LETTER}`, `${LETTER}$`].map((edge) => new RegExp(edge, "u").test(text));
  const field = `${start ? `(?<!${LETTER})` : ""}${literal(text)}${end ? `(?!${LETTER})` : ""}`;
  const [part, tiers] = [literal(text), field].map((source) => new RegExp(source, "giu"));
  return { part, tiers, phrase: [wholeWord(text)], isCode: CODE_SIGN.test(text) };
}

/** A quotation that is still being typed counts as one. */
function parseQuery(query) {
  const found = query.normalize("NFC").matchAll(/["“„]([^"“”]+)["”“]?|[^\s"“”]+/g);
  return [...found].map(([bare, quoted]) => (quoted ? quotedTerm(quoted) : bareTerm(bare)));
}

function spansOf(pattern, text) {
  return pattern ? [...text.matchAll(pattern)].map(({ index, 0: found }) => [index, index + found.length]) : [];
}

/** A plain line brings no list of its words, which are then those of `text`, where they stand. */
function searchable({ main = "", text = "", counted, uncounted = [], mor = "", gra = "" }) {
  counted ??= [...text.matchAll(/[^ ]+/g)].map(({ index, 0: word }) => [word, "", index, index + word.length]);
  const [words, others] = [counted, uncounted].map((rows) => rows.map(([text, said, ...span]) => ({ text, said, span })));
  const spoken = [...words, ...others];
  const speech = spoken.map(({ text, said }) => `${text}\n${said}`).join("\n");
  return { main, words, spoken, speech, tiers: `${mor}\n${gra}`.normalize("NFC") };
}

/** Where the phrase may end, if it starts at this word. Each word of a replacement has the one `said`. */
function phraseEnds(phrase, words, start) {
  let ends = [start];
  for (const { isWritten, isSaid } of phrase) {
    const next = new Set();
    for (let at of ends) {
      if (words[at] && isWritten(words[at])) next.add(at + 1);
      while (isSaid(words[at])) next.add(++at);
    }
    ends = [...next];
  }
  return ends;
}

function hasPhrase({ phrase }, { words }) {
  return words.some((_, at) => phraseEnds(phrase, words, at).length);
}

function finds(term, text) {
  if (!term.part) return hasPhrase(term, text);
  if (term.isCode && (text.main.search(term.part) >= 0 || hasPhrase(term, text))) return true;
  return text.speech.search(term.part) >= 0 || text.tiers.search(term.tiers) >= 0;
}

/** The spans of the line that show why the term finds it. */
function foundSpans(term, { main, words, spoken }) {
  if (!term.part) {
    const hits = words.flatMap((_, at) => words.slice(at, Math.max(at, ...phraseEnds(term.phrase, words, at))));
    return hits.map(({ span }) => span).filter((span) => span.length);
  }
  const written = spansOf(term.part, main);
  if (term.isCode && written.length) return written;
  const holds = (word) => `${word.text}\n${word.said}`.search(term.part) >= 0 || (term.isCode && term.phrase[0].isWritten(word));
  return spoken.filter((word) => word.span.length && holds(word)).flatMap(({ span }) => {
    const inside = written.filter(([start, stop]) => span[0] <= start && stop <= span[1]);
    return inside.length ? inside : [span];
  });
}

function textOf(utterance) {
  return (utterance.searchable ??= searchable(utterance));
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
  return utterances.filter((one) => terms.every((term) => finds(term, textOf(one))));
}

/** With those first that have every term as a whole word; and where the others begin, if any do. */
function wholeWordsFirst(utterances, terms) {
  const bare = terms.filter((term) => term.part);
  const [whole, rest] = [[], []];
  for (const one of utterances) (bare.every((term) => hasPhrase(term, textOf(one))) ? whole : rest).push(one);
  return [[...whole, ...rest], whole.length ? rest[0] : undefined];
}

/** Those that pass the filters. A menu's counts leave its own filter out, by `except`. */
function filtered(utterances, settings, except) {
  const active = Object.keys(FILTERS).filter((name) => settings[name] && name !== except);
  return utterances.filter((utterance) => active.every((name) => FILTERS[name](utterance, settings[name])));
}
