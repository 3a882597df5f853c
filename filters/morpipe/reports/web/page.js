// The list of utterances, and the controls and keys that drive it.

const BATCH = 24; // utterances drawn at a time; the rest are drawn as the reader nears them
const DOUBT = 0.9;
const THRESHOLDS = [0.99, DOUBT, 0.7, 0.5];
const PAPER_WIDTH = 680; // what A4 and Letter have between their margins, in pixels

const byId = (id) => document.getElementById(id);
const [controls, list, more] = ["controls", "list", "more"].map(byId);
const utterances = byId("data").textContent.split("\n").filter(Boolean).map(parse);
let matches = [];
let view = {};

function parse(line, number) {
  const utterance = { words: [], ...JSON.parse(line), number };
  utterance.confidence = Math.min(...utterance.words.map((word) => word.confidence ?? Infinity));
  return utterance;
}

// ---- The list

let first = 0; // the index in `matches` of the first utterance that is drawn

function drawMore(count = BATCH) {
  const start = first + list.childElementCount;
  for (const utterance of matches.slice(start, start + count)) list.append(drawUtterance(utterance, view));
  more.hidden = start + count >= matches.length;
}

function drawEarlier(count = BATCH) {
  const [top, end] = [list.firstElementChild, first];
  first = Math.max(0, first - count);
  for (const utterance of matches.slice(first, end)) top.before(drawUtterance(utterance, view));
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
  view = { terms: parseQuery(settings.q), threshold: Number(settings.show) || DOUBT };
  matches = choose(utterances, view.terms, settings);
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
