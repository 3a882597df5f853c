// The controls and the keys, and the address that holds their state.
//
// `#speaker=CHI&show=0.9` is a list, and with `top=57` it opens at the 57th utterance of the page.
// `#at=57` is that utterance in its context, `from` the list that led there, and `hit` where in it.

const DOUBT = 0.9;
const THRESHOLDS = [0.99, DOUBT, 0.7, 0.5];
const CHOICES = ["q", "file", "speaker", "show", "order"];
const SWITCHES = ["plain", "tiers"];

const controls = byId("controls");
const utterances = byId("data").textContent.split("\n").filter(Boolean).map(parse);
const hasFiles = utterances.some((utterance) => utterance.file !== utterances[0].file);
let shownAddress;

function parse(line, number) {
  const utterance = { words: [], ...JSON.parse(line), number };
  utterance.confidence = Math.min(...utterance.words.map(sureness));
  return utterance;
}

// ---- The controls

function settings() {
  return Object.fromEntries(new FormData(controls));
}

function describe() {
  const total = `${utterances.length.toLocaleString("en")} utterance${utterances.length === 1 ? "" : "s"}`;
  const chosen = ["q", ...Object.keys(FILTERS)]
    .map((name) => controls.elements[name])
    .filter((field) => field.value)
    .map((field) => field.selectedOptions?.[0].dataset.name ?? field.value);
  return chosen.length ? `${matches.length.toLocaleString("en")} of ${total}: ${chosen.join(", ")}` : total;
}

/** Choose the utterances that the controls ask for. */
function choose(context) {
  const chosen = settings();
  const terms = parseQuery(chosen.q);
  const found = searched(utterances, terms);
  matches = filtered(found, chosen);
  let firstPartial;
  if (chosen.order) matches.sort((a, b) => a.confidence - b.confidence || 0);
  else [matches, firstPartial] = wholeWordsFirst(matches, terms);
  view = {
    terms,
    context,
    firstPartial,
    showsGaps: matches.length === utterances.length && !chosen.order && !firstPartial,
    threshold: Number(chosen.show) || DOUBT,
    seeksDoubt: Boolean(chosen.order || Number(chosen.show)),
    divided: hasFiles && !chosen.order,
  };
  for (const name of Object.keys(FILTERS)) countOptions(name, filtered(found, chosen, name));
  byId("count").textContent = describe();
  byId("none").hidden = matches.length > 0;
  byId("context").hidden = !context;
}

/** Each option says how many utterances choosing it would leave. */
function countOptions(name, candidates) {
  const counts = new Map();
  for (const { [name]: value } of candidates) counts.set(value, (counts.get(value) ?? 0) + 1);
  for (const option of [...controls.elements[name].options].slice(1)) {
    const count = name === "show" ? filtered(candidates, { show: option.value }).length : counts.get(option.value);
    option.text = `${option.dataset.name} (${(count ?? 0).toLocaleString("en")})`;
  }
}

function addOption(select, value, name = value) {
  const option = new Option(name, value);
  option.dataset.name = name;
  select.add(option);
}

function fillControls() {
  const { file, speaker, show, order } = controls.elements;
  for (const select of [file, speaker]) {
    const values = new Set(utterances.map((utterance) => utterance[select.name]));
    for (const value of values) if (value) addOption(select, value);
    select.parentNode.hidden = values.size < 2;
  }
  const rated = utterances.some((utterance) => utterance.confidence <= 1);
  for (const limit of rated ? THRESHOLDS : []) addOption(show, limit, `Under ${limit * 100}% sure`);
  for (const [value, { name, has }] of Object.entries(KINDS)) {
    if (value !== "matched" || utterances.some(has)) addOption(show, value, name);
  }
  if (rated) addOption(order, "doubt", "Least sure first");
  order.parentNode.hidden = !rated;
  const heading = byId("title");
  if (!heading.textContent) {
    const names = [...file.options].slice(1).map((option) => option.value);
    document.title = heading.textContent = names.length > 1 ? `${names.length} files` : (names[0] ?? "Utterances");
  }
}

function restyle() {
  list.classList.toggle("no-arcs", controls.elements.plain.checked);
  list.classList.toggle("with-tiers", controls.elements.tiers.checked);
}

function onInput({ target }) {
  if (target.type === "checkbox") {
    const place = currentPlace();
    restyle();
    returnTo(place, list.querySelector(`[data-number="${place?.number}"]`));
  } else {
    restyle();
    choose();
    drawAround();
    scrollTo(0, 0);
    explain([]);
  }
  const { at, from, hit } = view.context ? Object.fromEntries(address()) : {};
  history.replaceState(currentPlace(), "", linkTo({ ...settings(), at, from, hit }));
  shownAddress = location.hash;
  linkBack();
}

// ---- The address, and the reader's place, which the browser's history keeps beside it

function address() {
  return new URLSearchParams(location.hash.slice(1));
}

function linkTo(state) {
  return `#${new URLSearchParams(Object.entries(state).filter(([, value]) => value))}`;
}

function only(names, state) {
  return Object.fromEntries(names.map((name) => [name, state[name]]));
}

function contextLink(number) {
  const from = view.context ? address().get("from") : linkTo(only(CHOICES, settings())).slice(1);
  return linkTo({ ...only(SWITCHES, settings()), at: number + 1, from, hit: view.context && hitNumber() });
}

/** The utterance from which the list was left, however many neighbours were opened since. */
function hitNumber() {
  return address().get("hit") ?? view.context.number + 1;
}

function linkBack() {
  const from = Object.fromEntries(new URLSearchParams(address().get("from") ?? ""));
  const top = view.context && hitNumber();
  byId("back").href = linkTo({ ...only(CHOICES, from), ...only(SWITCHES, settings()), top });
}

/** The article that has the focus or the mark, if it is in sight, or else the uppermost. */
function currentPlace() {
  const inSight = (node) => node?.getBoundingClientRect().bottom > 0 && node.getBoundingClientRect().top < innerHeight;
  const focused = document.activeElement.closest("article");
  const article = [focused, list.querySelector(".here")].find(inSight) ?? (scrollY ? topArticle() : null);
  if (!article) return null;
  const { top } = article.getBoundingClientRect();
  return { number: utteranceOf(article).number, top, focused: article === focused };
}

/** Not once a link has been followed, when the entry in the history is already the next view's. */
function savePlace() {
  if (location.hash === shownAddress) history.replaceState(currentPlace(), "");
}

function returnTo(place, article) {
  if (!article) return;
  if (place.focused) article.focus({ preventScroll: true });
  scrollBy(0, article.getBoundingClientRect().top - place.top);
}

function explain(reasons) {
  byId("notice").textContent = reasons.join(" ");
  byId("notice").hidden = !reasons.length;
}

function loadAddress() {
  const [state, place, reasons] = [address(), history.state, []];
  shownAddress = location.hash;
  for (const name of SWITCHES) controls.elements[name].checked = state.has(name);
  for (const field of CHOICES.map((name) => controls.elements[name])) {
    field.value = state.get(field.name) ?? "";
    if (!(field.selectedIndex < 0)) continue;
    const what = { show: "list", order: "order" }[field.name] ?? field.name;
    reasons.push(`This page has no ${what} “${state.get(field.name)}”, so that filter is off.`);
    field.value = "";
  }
  const number = state.get("at") ?? state.get("top");
  const wanted = utterances[number - 1];
  if (number && !wanted) reasons.push(`This page has no utterance ${number}.`);
  const isList = !state.has("at") || CHOICES.some((name) => state.has(name));
  restyle();
  choose(isList ? undefined : wanted);
  explain(reasons);
  linkBack();
  const article = drawAround(utterances[place?.number] ?? wanted);
  if (!article) scrollTo(0, 0);
  else if (place) returnTo(place, article);
  else goTo(article, "center");
}

// ---- The keys

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const article = target.closest("article");
  const pan = (pixels) => article.querySelector(".scroll")?.scrollBy(pixels, 0);
  const anywhere = {
    "/": () => controls.elements.q.select(),
    j: () => step(1),
    k: () => step(-1),
    Escape: view.context && (() => byId("back").click()),
  };
  const onArticle = {
    c: () => article.querySelector("a").click(),
    ArrowLeft: () => pan(-200),
    ArrowRight: () => pan(200),
  };
  const action = target.matches("[type=search]")
    ? key === "Enter" && (() => goTo(list.firstChild))
    : (anywhere[key] ?? (article && onArticle[key]));
  if (!action) return;
  event.preventDefault();
  action();
}

let saving;
history.scrollRestoration = "manual";
controls.addEventListener("input", onInput);
controls.addEventListener("submit", (event) => event.preventDefault());
controls.addEventListener("reset", () => setTimeout(() => controls.dispatchEvent(new Event("input"))));
list.addEventListener("click", ({ target }) => {
  const link = target.closest("a");
  if (!link) return;
  link.href = contextLink(utteranceOf(link.closest("article")).number);
  link.closest("article").focus({ preventScroll: true });
  savePlace(); // for the browser's Back
});
// Browsers allow only so many changes of the history in a second.
for (const event of ["scroll", "focusin"]) {
  addEventListener(event, () => {
    clearTimeout(saving);
    saving = setTimeout(savePlace, 100);
  });
}
addEventListener("beforeunload", savePlace);
addEventListener("keydown", onKey);
addEventListener("hashchange", loadAddress);
fillControls();
loadAddress();
