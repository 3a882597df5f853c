// Following a link opens whatever its utterance is folded into, and takes the keyboard there.
function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target) return;
  for (let fold = target.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: target.matches("tr") ? "center" : "start" });
}

// Each entry of the history keeps the link by which it was left, and how far down the window that
// was. A scroll position would not do, since the folds that open on the way move everything.
const links = [...document.querySelectorAll("a[href^='#']")];
const back = document.getElementById("back");

function arrive() {
  const { left, top, canGoBack } = history.state ?? {};
  back.hidden = !canGoBack;
  if (!links[left]?.checkVisibility()) return reveal();
  links[left].focus({ preventScroll: true });
  scrollBy(0, links[left].getBoundingClientRect().top - top);
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.scrollRestoration = "manual";
  history.replaceState({ ...history.state, left: links.indexOf(link), top: link.getBoundingClientRect().top }, "");
  history.pushState({ canGoBack: true }, "", link.hash);
  arrive();
});
addEventListener("popstate", arrive);
back.addEventListener("click", () => history.back());

function offer(selector, action) {
  for (const button of document.querySelectorAll(selector)) {
    button.hidden = false;
    button.addEventListener("click", () => action(button));
  }
}
offer(".print", () => print());
offer(".copy", async (button) => {
  const paragraph = button.closest("section").querySelector("blockquote");
  getSelection().selectAllChildren(paragraph); // for Ctrl-C, where the browser keeps its clipboard from us
  button.textContent = await navigator.clipboard.writeText(paragraph.innerText).then(() => "Copied", () => "Selected");
});
arrive();
