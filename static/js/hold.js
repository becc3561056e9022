// Hold to confirm: a `.hold` button gets a "held" event once it has been kept down.
import { complain } from "./commands.js";
import "./lifting.js";

const HOLD_MS = 600;
let timer = null;
let button = null;
let confirmed = false;

function press(event) {
  if (event.repeat || (event.key && event.key !== "Enter" && event.key !== " ")) return;
  release();
  confirmed = false;
  button = event.target.closest(".hold");
  if (!button || document.documentElement.dataset.lists === "on") return;
  button.classList.add("holding");
  timer = setTimeout(() => {
    confirmed = true;
    button.dispatchEvent(new Event("held"));
    release();
  }, HOLD_MS);
}

function release() {
  clearTimeout(timer);
  button?.classList.remove("holding");
  button = null;
}

/** A notice would be hidden behind the menu, so there the button says it. */
function remind(pressed) {
  const aside = pressed.closest("#menu") && pressed.querySelector("i");
  if (!aside) return complain("Hold that button down until it fills.");
  aside.textContent = "(hold it down until it fills)";
  pressed.scrollIntoView({ block: "nearest" });
}

for (const name of ["pointerdown", "keydown"]) document.addEventListener(name, press);
for (const name of ["pointerup", "pointercancel", "keyup"]) document.addEventListener(name, release);
document.addEventListener("click", ({ target }) => {
  const pressed = target.closest(".hold");
  if (!pressed || confirmed) return;
  // A screen reader can only click, so it is asked instead.
  if (document.documentElement.dataset.lists !== "on") remind(pressed);
  else if (confirm(`${pressed.innerText.replace("(hold)", "").trim()}?`)) pressed.dispatchEvent(new Event("held"));
});
document.addEventListener("contextmenu", (event) => {
  if (event.target.closest(".hold")) event.preventDefault();
});
