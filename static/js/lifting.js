// A held button acts while the finger is still down, and the page is redrawn under it.
// Lifting that finger must not tap whatever has come to lie there.
let down = false;
let spent = false;

const first = (name, listener) => window.addEventListener(name, listener, true);

first("pointerdown", () => ([down, spent] = [true, false]));
for (const name of ["pointerup", "pointercancel"]) first(name, () => (down = false));
first("held", () => (spent = down));
first("click", (event) => {
  // A click from the keyboard has no count.
  if (!spent || !event.detail) return;
  spent = false;
  event.preventDefault();
  event.stopPropagation();
});
