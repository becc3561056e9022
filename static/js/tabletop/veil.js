// Phones lie on tables: a secret shows only while a finger, the mouse or a key is down.
const root = document.documentElement;
const lower = () => root.classList.remove("peeking");

function lift({ target, key }) {
  if (key && key !== " " && key !== "Enter") return;
  if (target.closest?.(".peek, .veil, .veiled-pins, #notice")) root.classList.add("peeking");
}

// A touch outlasts its pointer, which is cancelled as soon as a long list scrolls.
for (const name of ["touchstart", "keydown"]) document.addEventListener(name, lift, { passive: true });
for (const name of ["touchend", "touchcancel"]) {
  document.addEventListener(name, ({ touches }) => touches.length || lower());
}
document.addEventListener("pointerdown", (event) => event.pointerType !== "touch" && lift(event));
for (const name of ["pointerup", "pointercancel"]) {
  document.addEventListener(name, (event) => event.pointerType !== "touch" && lower());
}
for (const name of ["keyup", "visibilitychange"]) document.addEventListener(name, lower);
addEventListener("blur", lower);
document.addEventListener("contextmenu", (event) => root.matches(".peeking") && event.preventDefault());

// Back must not bring a page out of the browser's memory: the phone may have changed hands.
addEventListener("pagehide", () => document.body.replaceChildren());
addEventListener("pageshow", (event) => event.persisted && location.reload());

document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
