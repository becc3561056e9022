// Hold to confirm: a `.hold` button gets a "held" event once it has been kept down.
const HOLD_MS = 600;
let timer = null;
let button = null;

function press(event) {
  if (event.repeat || (event.key && event.key !== "Enter" && event.key !== " ")) return;
  release();
  button = event.target.closest(".hold");
  if (!button || document.documentElement.dataset.lists === "on") return;
  button.classList.add("holding");
  timer = setTimeout(() => {
    button.dispatchEvent(new Event("held"));
    release();
  }, HOLD_MS);
}

function release() {
  clearTimeout(timer);
  button?.classList.remove("holding");
  button = null;
}

for (const name of ["pointerdown", "keydown"]) document.addEventListener(name, press);
for (const name of ["pointerup", "pointercancel", "keyup"]) document.addEventListener(name, release);
// A screen reader can only click, so it is asked instead.
document.addEventListener("click", ({ target }) => {
  const held = document.documentElement.dataset.lists === "on" && target.closest(".hold");
  if (held && confirm(`${held.innerText.replace("(hold)", "").trim()}?`)) held.dispatchEvent(new Event("held"));
});
document.addEventListener("contextmenu", (event) => {
  if (event.target.closest(".hold")) event.preventDefault();
});
