// Which utterances the search box and the filters leave.

const LETTER = "[\\p{L}\\p{M}\\p{N}]";

/** Patterns for each term: in speech any part of a word will do, unless the term is in quotes. */
function parseQuery(query) {
  const found = query.normalize("NFC").matchAll(/["“„]([^"“”]+)["”“]|[^\s"“”]+/g);
  return [...found].map(([bare, quoted]) => {
    const text = quoted ?? bare;
    const part = text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/['’]/g, "['’]");
    const [start, end] = [`^${LETTER}`, `${LETTER}$`].map((edge) => new RegExp(edge, "u").test(text));
    const whole = `${start ? `(?<!${LETTER})` : ""}${part}${end ? `(?!${LETTER})` : ""}`;
    // In the tiers only whole fields count, or `on` would find every `pron|`.
    return { speech: new RegExp(quoted ? whole : part, "iu"), tiers: new RegExp(whole, "iu") };
  });
}

function searchable(speech, tiers) {
  return { speech: speech.join("\n").normalize("NFC"), tiers: tiers.join("\n").normalize("NFC") };
}

function finds(term, { speech, tiers }) {
  return term.speech.test(speech) || term.tiers.test(tiers);
}

function isFound(utterance, term) {
  const { main, text, problem, mor, gra } = utterance;
  return finds(term, (utterance.searchable ??= searchable([main, text, problem], [mor, gra])));
}

function isShown(utterance, show) {
  if (show === "untagged") return Boolean(utterance.problem);
  if (show === "errors") return utterance.words.some((word) => word.errors);
  return !show || utterance.confidence < Number(show);
}

function choose(utterances, terms, { file, speaker, show, order }) {
  const chosen = utterances.filter(
    (utterance) =>
      (!file || utterance.file === file) &&
      (!speaker || utterance.speaker === speaker) &&
      isShown(utterance, show) &&
      terms.every((term) => isFound(utterance, term)),
  );
  return order ? chosen.sort((a, b) => a.confidence - b.confidence || 0) : chosen;
}
