// The list of utterances, which is drawn as the reader nears them.

const BATCH = 24; // utterances drawn at a time
const EXCHANGE = 5; // the utterances on each side of one that is printed in its context
const PAPER_WIDTH = 680; // what A4 and Letter have between their margins, in pixels
const SMALLEST_PRINT = 0.7; // at which an arc's label still has 6 pt

const byId = (id) => document.getElementById(id);
const [list, earlier, more] = ["list", "earlier", "more"].map(byId);
let matches = [];
let view = {};
let first = 0; // the index in `matches` of the first utterance that is drawn

function drawRange(start, stop) {
  return matches.slice(start, stop).map((utterance, offset) => {
    const opensFile = view.divided && utterance.file !== matches[start + offset - 1]?.file;
    return drawUtterance(utterance, { ...view, opensFile });
  });
}

function drawMore(count = BATCH) {
  const start = first + list.childElementCount;
  const articles = drawRange(start, start + count);
  for (const article of articles) list.append(article);
  more.hidden = start + count >= matches.length;
  showWantedWords(articles);
}

function drawEarlier(count = BATCH) {
  const [top, end] = [list.firstElementChild, first];
  first = Math.max(0, first - count);
  const articles = drawRange(first, end);
  for (const article of articles) top.before(article);
  earlier.hidden = !first;
  showWantedWords(articles);
  return top;
}

/** Draw the list afresh, and give the article of `utterance` if the list has it. */
function drawAround(utterance) {
  const index = matches.indexOf(utterance);
  first = Math.max(0, index - BATCH / 2);
  list.replaceChildren();
  drawMore();
  earlier.hidden = !first;
  return list.children[index - first];
}

/** Pan each tree that is wider than the screen to the word that the reader came for. */
function showWantedWords(articles) {
  const wanted = articles.map((article) => article.querySelector(".wanted")).filter(Boolean);
  const middle = (node) => (({ left, right }) => (left + right) / 2)(node.getBoundingClientRect());
  const pans = wanted.map((word) => [word.closest(".scroll"), middle(word) - middle(word.closest(".scroll"))]);
  for (const [tree, pixels] of pans) tree.scrollLeft += pixels;
}

function utteranceOf(article) {
  return utterances[article.dataset.number];
}

function topArticle() {
  const edge = Math.max(0, document.querySelector("header").getBoundingClientRect().bottom);
  return [...list.children].find((article) => article.getBoundingClientRect().bottom > edge + 1);
}

function goTo(article, block = "nearest") {
  article?.focus({ preventScroll: true });
  article?.scrollIntoView({ block });
}

function step(direction) {
  const current = document.activeElement.closest("article");
  if (!current) return goTo(topArticle());
  if (direction > 0 && !current.nextSibling) drawMore();
  if (direction < 0 && !current.previousSibling) drawEarlier();
  return goTo(direction > 0 ? current.nextSibling : current.previousSibling);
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

/** Paper gets every match, or else the exchange; each tree is shrunk to fit, narrowed, or else wrapped. */
function preparePrint() {
  const [middle, reach] = view.context ? [view.context.number, EXCHANGE] : [0, matches.length];
  if (first > middle - reach) drawEarlier(first - middle + reach);
  drawMore(Math.max(0, middle + reach + 1 - first - list.childElementCount));
  for (const article of view.context ? list.children : []) {
    const { file, number } = utteranceOf(article);
    article.classList.toggle("far", file !== view.context.file || Math.abs(number - view.context.number) > EXCHANGE);
  }
  list.classList.add("paper");
  const trees = [...list.querySelectorAll("article:not(.far) .tree")];
  const fitOf = (tree) => (list.matches(".no-arcs") ? 1 : PAPER_WIDTH / tree.offsetWidth);
  for (const tree of trees.filter((one) => fitOf(one) < SMALLEST_PRINT)) tree.classList.add("narrow");
  const fits = trees.map(fitOf);
  trees.forEach((tree, index) => {
    tree.style.setProperty("--fit", Math.min(0.8, fits[index]));
    tree.classList.toggle("long", fits[index] < SMALLEST_PRINT);
  });
}

list.addEventListener("pointerover", onPointer);
more.addEventListener("click", () => drawMore());
earlier.addEventListener("click", () => goTo(drawEarlier().previousSibling));
addEventListener("beforeprint", preparePrint);
addEventListener("afterprint", () => list.classList.remove("paper"));
new IntersectionObserver((entries) => entries.at(-1).isIntersecting && drawMore(), {
  rootMargin: "800px",
}).observe(more);
