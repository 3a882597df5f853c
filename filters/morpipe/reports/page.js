"use strict";

// Users' text reaches the page only as text nodes and attribute values, never as markup.

const BATCH = 24; // utterances drawn at a time; the rest are drawn as the reader nears them
const DOUBT = 0.9;
const THRESHOLDS = [0.99, DOUBT, 0.7, 0.5];
const PAPER_WIDTH = 680; // what A4 and Letter have between their margins, in pixels
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const LETTER = "[\\p{L}\\p{M}\\p{N}]";

const byId = (id) => document.getElementById(id);
const [controls, list, more] = ["controls", "list", "more"].map(byId);
const utterances = byId("data").textContent.split("\n").filter(Boolean).map(parse);
let matches = [];
let terms = [];
let threshold = DOUBT;

function parse(line, number) {
  const utterance = { words: [], ...JSON.parse(line), number };
  utterance.confidence = Math.min(...utterance.words.map((word) => word.confidence ?? Infinity));
  return utterance;
}

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

// ---- Choosing utterances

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

function choose({ file, speaker, show, order }) {
  const chosen = utterances.filter(
    (utterance) =>
      (!file || utterance.file === file) &&
      (!speaker || utterance.speaker === speaker) &&
      isShown(utterance, show) &&
      terms.every((term) => isFound(utterance, term)),
  );
  return order ? chosen.sort((a, b) => a.confidence - b.confidence || 0) : chosen;
}

// ---- Drawing one

/** Text as nodes, with what the search found marked. */
function marked(text, where) {
  if (!terms.length) return [text];
  const pattern = new RegExp(`(${terms.map((term) => term[where].source).join("|")})`, "iu");
  const parts = text.normalize("NFC").split(pattern);
  return parts.map((part, index) => (index % 2 ? element("mark", "", part) : part));
}

/** `verb|go-Fin-Past` as `verb|go` and `Fin-Past`, with the lemma kept apart for its direction. */
function drawChunk(chunk) {
  const [, tag, lemma, feats] = /^([^|]*\|)?(.[^-]*)?-?(.*)$/s.exec(chunk);
  return [
    element("span", "chunk", tag, element("bdi", "", lemma)),
    element("span", "feats", feats),
  ];
}

function drawWord(word, index) {
  const gra = `${index + 1}|${word.head}|${word.relation}`;
  const node = element("div", "word", element("bdi", "form", word.form));
  node.append(...drawChunk(word.chunk), element("span", "gra", gra));
  if (word.said || word.errors) {
    const codes = (word.errors ?? []).map((code) => (code === "*" ? " [*]" : ` [* ${code}]`));
    node.append(element("span", "said", element("bdi", "", word.said), ...codes));
  }
  if (word.confidence < threshold) {
    node.classList.add("doubtful");
    node.append(element("span", "sure", `${Math.floor(word.confidence * 100 + 1e-9)}% sure`));
  }
  const text = searchable([word.form, word.said], [word.chunk, gra]);
  node.classList.toggle("found", terms.some((term) => finds(term, text)));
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
  const when = [age && `age ${age} · `, time && `${time} · `];
  return element("span", "place", Object.assign(element("span", "", ...when, link), { dir: "ltr" }));
}

function drawUtterance(utterance) {
  const { speaker, role, main, text, words, mor, gra, problem } = utterance;
  const dir = directionOf(text ?? main ?? "");
  const who = Object.assign(element("bdi", "speaker", speaker), { title: role ?? "" });
  const said = element("span", "main", ...marked(main ?? text ?? "", "speech"));
  const line = Object.assign(element("div", "line", who, said, drawPlace(utterance)), { dir });
  const node = element("article", "", line);
  if (problem) node.append(element("p", "problem", problem));
  if (words.length) {
    const tree = element("div", "tree", ...stackArcs(words).map(drawArc), ...words.map(drawWord));
    node.append(Object.assign(element("div", "scroll", tree), { dir }));
  }
  const tiers = [mor && `%mor:\t${mor}`, gra && `%gra:\t${gra}`].filter(Boolean).join("\n");
  if (tiers) node.append(element("pre", "tiers", ...marked(tiers, "tiers")));
  node.classList.toggle("child", role === "Target_Child");
  node.classList.toggle("untagged", Boolean(problem));
  node.tabIndex = 0;
  node.dataset.number = utterance.number;
  return node;
}

// ---- The list

let first = 0; // the index in `matches` of the first utterance that is drawn

function drawMore(count = BATCH) {
  const start = first + list.childElementCount;
  for (const utterance of matches.slice(start, start + count)) list.append(drawUtterance(utterance));
  more.hidden = start + count >= matches.length;
}

function drawEarlier(count = BATCH) {
  const [top, end] = [list.firstElementChild, first];
  first = Math.max(0, first - count);
  for (const utterance of matches.slice(first, end)) top.before(drawUtterance(utterance));
  byId("earlier").hidden = !first;
  return top;
}

function describe() {
  const total = `${utterances.length.toLocaleString("en")} utterance${utterances.length === 1 ? "" : "s"}`;
  const chosen = ["q", "file", "speaker", "show"]
    .map((name) => controls.elements[name])
    .filter((field) => field.value)
    .map((field) => field.selectedOptions?.[0].dataset.name ?? field.value);
  return chosen.length ? `${matches.length.toLocaleString("en")} of ${total}: ${chosen.join(", ")}` : total;
}

/** Show what the controls ask for, around utterance number `at` if there is one. */
function refresh(at) {
  const settings = Object.fromEntries(new FormData(controls));
  terms = parseQuery(settings.q);
  threshold = Number(settings.show) || DOUBT;
  matches = choose(settings);
  const index = matches.indexOf(utterances[at - 1]);
  first = Math.max(0, index - BATCH / 2);
  list.replaceChildren();
  drawMore();
  byId("count").textContent = describe();
  byId("none").hidden = matches.length > 0;
  byId("earlier").hidden = !first;
  restyle();
  if (index < 0) scrollTo(0, 0);
  else goTo(list.children[index - first], "center");
}

function restyle() {
  list.classList.toggle("no-arcs", controls.elements.plain.checked);
  list.classList.toggle("with-tiers", controls.elements.tiers.checked);
}

function goTo(article, block = "nearest") {
  article?.focus({ preventScroll: true });
  article?.scrollIntoView({ block });
}

function step(direction) {
  const current = document.activeElement.closest("article");
  const edge = document.querySelector("header").getBoundingClientRect().bottom;
  if (!current) return goTo([...list.children].find((node) => node.getBoundingClientRect().bottom > edge));
  if (direction > 0 && !current.nextSibling) drawMore();
  if (direction < 0 && !current.previousSibling) drawEarlier();
  return goTo(direction > 0 ? current.nextSibling : current.previousSibling);
}

// ---- The controls, whose state is kept in the address so that Back and bookmarks work

function saveState(at) {
  const state = new URLSearchParams([...new FormData(controls)].filter(([, value]) => value));
  if (at) state.set("at", at);
  history.replaceState(null, "", `#${state}`);
}

function loadState() {
  const state = new URLSearchParams(location.hash.slice(1));
  for (const field of controls.querySelectorAll("[name]")) {
    if (field.type === "checkbox") field.checked ||= state.has(field.name);
    else field.value = state.get(field.name) ?? "";
    if (field.selectedIndex < 0) field.value = "";
  }
  refresh(Number(state.get("at")));
}

function addOption(select, value, name, count) {
  const option = new Option(`${name} (${count.toLocaleString("en")})`, value);
  option.dataset.name = name;
  select.add(option);
}

function fillControls() {
  const { file, speaker, show, order } = controls.elements;
  for (const select of [file, speaker]) {
    const counts = new Map();
    for (const { [select.name]: value } of utterances) counts.set(value, (counts.get(value) ?? 0) + 1);
    for (const [value, count] of counts) if (value) addOption(select, value, value, count);
    select.parentNode.hidden = counts.size < 2;
  }
  const rated = utterances.some((utterance) => utterance.confidence <= 1);
  const kinds = (rated ? THRESHOLDS : []).map((limit) => [`${limit}`, `Under ${limit * 100}% sure`]);
  for (const [value, name] of [...kinds, ["untagged", "Not tagged"], ["errors", "With [*] codes"]]) {
    addOption(show, value, name, utterances.filter((utterance) => isShown(utterance, value)).length);
  }
  order.parentNode.hidden = !rated;
  const heading = byId("title");
  if (!heading.textContent) {
    const names = [...file.options].slice(1).map((option) => option.value);
    document.title = heading.textContent = names.length > 1 ? `${names.length} files` : (names[0] ?? "Utterances");
  }
}

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const article = target.closest("article");
  const pan = (pixels) => article.querySelector(".scroll")?.scrollBy(pixels, 0);
  const anywhere = { "/": () => controls.elements.q.select(), j: () => step(1), k: () => step(-1) };
  const onArticle = {
    c: () => article.querySelector("a").click(),
    ArrowLeft: () => pan(-200),
    ArrowRight: () => pan(200),
  };
  const action = target.matches("[type=search]")
    ? key === "Enter" && (() => goTo(list.firstChild))
    : !target.matches("select") && (anywhere[key] ?? (article && onArticle[key]));
  if (!action) return;
  event.preventDefault();
  action();
}

/** Light up the word under the pointer, its head and the arc between them. */
function onPointer({ target }) {
  for (const node of list.querySelectorAll(".lit")) node.classList.remove("lit");
  const word = target.closest(".word");
  if (!word) return;
  const { id, head } = word.dataset;
  const related = word.parentNode.querySelectorAll(`[data-id="${id}"], .word[data-id="${head}"]`);
  for (const node of related) node.classList.add("lit");
}

/** Paper gets every match, with each tree shrunk to fit or else wrapped. */
function preparePrint() {
  drawEarlier(matches.length);
  drawMore(matches.length);
  const trees = [...list.querySelectorAll(".tree")];
  const fits = trees.map((tree) => (controls.elements.plain.checked ? 1 : PAPER_WIDTH / tree.offsetWidth));
  trees.forEach((tree, index) => {
    tree.style.setProperty("--fit", Math.min(0.8, fits[index]));
    tree.classList.toggle("long", fits[index] < 0.55);
  });
}

controls.addEventListener("input", ({ target }) => {
  if (target.type === "checkbox") restyle();
  else refresh();
  saveState();
});
controls.addEventListener("submit", (event) => event.preventDefault());
controls.addEventListener("reset", () => setTimeout(() => controls.dispatchEvent(new Event("input"))));
list.addEventListener("pointerover", onPointer);
list.addEventListener("click", ({ target }) => {
  // Back then returns to this utterance of the list that the link leaves.
  if (target.closest("a")) saveState(Number(target.closest("article").dataset.number) + 1);
});
more.addEventListener("click", () => drawMore());
byId("earlier").addEventListener("click", () => goTo(drawEarlier().previousSibling));
addEventListener("keydown", onKey);
addEventListener("hashchange", loadState);
addEventListener("beforeprint", preparePrint);
new IntersectionObserver((entries) => entries.at(-1).isIntersecting && drawMore(), {
  rootMargin: "800px",
}).observe(more);
fillControls();
loadState();
