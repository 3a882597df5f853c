// One utterance as elements. Users' text goes into text nodes and attributes, never into markup.

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

/** Text as nodes, with these spans of it marked. They may overlap. */
function marked(text, spans) {
  const nodes = [];
  let done = 0;
  for (const [start, stop] of spans.sort((a, b) => a[0] - b[0] || b[1] - a[1])) {
    if (stop <= done) continue;
    nodes.push(text.slice(done, start), element("mark", "", text.slice(Math.max(start, done), stop)));
    done = stop;
  }
  return [...nodes, text.slice(done)];
}

/** The chance that both a word's tag and its arc are right is at most this. */
function sureness(word) {
  return Math.min(word.confidence ?? Infinity, word.parse ?? Infinity);
}

/** `verb|go-Fin-Past` as `verb|go` and `Fin-Past`, with the lemma kept apart for its direction. */
function drawChunk(chunk) {
  const [, tag, lemma, feats] = /^([^|]*\|)?(.[^-]*)?-?(.*)$/s.exec(chunk);
  return [
    element("span", "chunk", tag, element("bdi", "", lemma)),
    element("span", "feats", feats),
  ];
}

function drawWord(word, index, { terms, threshold }) {
  const gra = `${index + 1}|${word.head}|${word.relation}`;
  const node = element("div", "word", element("bdi", "form", word.form));
  node.append(...drawChunk(word.chunk), element("span", "gra", gra));
  if (word.said || word.errors) {
    const codes = (word.errors ?? []).map((code) => (code === "*" ? " [*]" : ` [* ${code}]`));
    node.append(element("span", "said", element("bdi", "", word.said), ...codes));
  }
  for (const [what, chance] of [["", word.confidence], ["arc ", word.parse]]) {
    if (chance < threshold) node.append(element("span", "sure", `${what}${Math.floor(chance * 100 + 1e-9)}% sure`));
  }
  const text = searchable({ counted: [[word.form.normalize("NFC"), word.said ?? ""]], mor: word.chunk, gra });
  node.classList.toggle("doubtful", sureness(word) < threshold);
  node.classList.toggle("found", Boolean(word.hit) || terms.some((term) => finds(term, text)));
  node.classList.toggle("joined", Boolean(word.joined));
  node.style.gridColumn = `${2 * index + 1} / span 2`;
  Object.assign(node.dataset, { id: index + 1, head: word.head });
  return node;
}

/** The arcs, each one level above those that it passes over, and the root's above all. */
function stackArcs(words) {
  const arcs = words
    .map(({ head, relation }, index) => ({ id: index + 1, head, relation }))
    .filter((arc) => !arc.head || arc.relation !== "PUNCT");
  const reach = (arc) => (arc.head ? Math.abs(arc.head - arc.id) : words.length);
  const tops = new Array(words.length + 1).fill(0); // over the gap that follows each word
  for (const arc of arcs.sort((a, b) => reach(a) - reach(b))) {
    const [from, to] = arc.head ? [arc.head, arc.id].sort((a, b) => a - b) : [arc.id - 1, arc.id + 1];
    arc.level = 1 + Math.max(0, ...tops.slice(from, to));
    tops.fill(arc.level, from, to);
  }
  return arcs;
}

function drawArc({ id, head, relation, level }) {
  const kind = head ? (head < id ? "forward" : "backward") : "root";
  const node = element("div", `arc ${kind}`, element("span", "", relation.toLowerCase()));
  node.style.gridColumn = head ? `${2 * head} / ${2 * id}` : `${2 * id - 1} / span 2`;
  node.style.setProperty("--level", level);
  node.dataset.id = id;
  node.ariaHidden = "true"; // each word's %gra says the same
  return node;
}

function directionOf(text) {
  const letters = text.match(/\p{L}/gu) ?? [];
  return 2 * letters.filter((letter) => RIGHT_TO_LEFT.test(letter)).length > letters.length
    ? "rtl"
    : "ltr";
}

function drawPlace({ file, line, age, time, number }) {
  const link = element("a", "", element("bdi", "", [file, line].filter(Boolean).join(":") || "link"));
  Object.assign(link, { href: `#at=${number + 1}`, title: "See it in context", tabIndex: -1 });
  const when = [age && `${age} · `, time && `${time} · `];
  return element("span", "place", Object.assign(element("span", "", ...when, link), { dir: "ltr" }));
}

function drawTree(utterance, view) {
  const words = utterance.words.map((word, index) => drawWord(word, index, view));
  const leastSure = words[utterance.words.findIndex((word) => sureness(word) === utterance.confidence)];
  const wanted = view.seeksDoubt ? leastSure : words.find((word) => word.matches(".found"));
  wanted?.classList.add("wanted");
  return element("div", "scroll", element("div", "tree", ...stackArcs(utterance.words).map(drawArc), ...words));
}

function drawLine(utterance, terms) {
  const { speaker, role, main = "", hits = [] } = utterance;
  const found = terms.flatMap((term) => foundSpans(term, textOf(utterance)));
  const who = Object.assign(element("bdi", "speaker", speaker), { title: role ?? "" });
  const said = element("span", "main", ...marked(main, [...hits, ...found]));
  return element("div", "line", who, said, drawPlace(utterance));
}

function drawGap(count) {
  return element("p", "gap", `⋯ ${count.toLocaleString("en")} utterance${count === 1 ? " is" : "s are"} not on this page`);
}

/** `view` has the search's `terms`, the `threshold` under which a word is in doubt, and more. */
function drawUtterance(utterance, view) {
  const { file, role, main, text, words, mor, gra, problem, wordless } = utterance;
  const dir = directionOf(text ?? main ?? "");
  const node = element("article", "", utterance === view.firstPartial && element("h2", "divider", "In part of a word, or in a tag"));
  if (view.opensFile) node.append(element("h2", "divider", element("bdi", "", file)));
  if (utterance.gap && view.showsGaps) node.append(drawGap(utterance.gap));
  node.append(Object.assign(drawLine(utterance, view.terms), { dir }));
  if (problem) node.append(element("p", "problem", problem));
  if (wordless) node.append(element("p", "reason", `No word to tag: ${wordless}`));
  if (words.length) node.append(Object.assign(drawTree(utterance, view), { dir }));
  const tiers = [mor && `%mor:\t${mor}`, gra && `%gra:\t${gra}`].filter(Boolean).join("\n");
  const found = view.terms.flatMap((term) => spansOf(term.tiers, tiers));
  if (tiers) node.append(element("pre", "tiers", ...marked(tiers, found)));
  node.classList.toggle("child", role === "Target_Child");
  node.classList.toggle("untagged", Boolean(problem));
  node.classList.toggle("here", utterance === view.context);
  if (utterance === view.context) node.setAttribute("aria-current", "true");
  node.tabIndex = 0;
  node.dataset.number = utterance.number;
  return node;
}
