// Following a link opens whatever its utterance is folded into, and takes the keyboard there.
function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target) return;
  for (let fold = target.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "center" });
}

let origin = null; // the link that was followed last
addEventListener("click", ({ target }) => {
  origin = target.closest("a[href^='#']") ?? origin;
});
addEventListener("hashchange", () => {
  if (location.hash) reveal();
  else origin?.focus();
  document.getElementById("back").hidden = !(location.hash && origin);
});
document.getElementById("back").addEventListener("click", () => history.back());
for (const button of document.querySelectorAll(".print")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}
reveal();
