// A thumb is late, and taps twice. So a button that has just come under it takes no tap for a moment.
import { all, hit } from "./dom.js";

export const GUARD_MS = 450;
// An answer slower than this finds the player no longer waiting for it.
const PROMPT_MS = 600;
const CONTROLS = "button:not(.goto), .button, summary, [data-into], [data-opens]";
const FINGER_PIXELS = 12;
const STALEST_MS = 5000;
/** @type {WeakMap<Element, number>} */
const guardedUntil = new WeakMap();
let last = { at: -Infinity, x: NaN, y: NaN };
let pressedAt = -Infinity;

/** What it would do. @param {HTMLElement} node */
function meaning({ dataset, textContent }) {
  return dataset.send ?? dataset.select ?? dataset.into ?? `${textContent} ${dataset.about}`;
}

function survey() {
  const places = all(CONTROLS).map((node) => ({ node, box: node.getBoundingClientRect() }));
  const shown = places.filter(({ box }) => box.width);
  return new Map(shown.map(({ node, box }) => [node, { box, meaning: meaning(node) }]));
}

/** @param {DOMRect} box @param {number} x @param {number} y @param {number} margin */
const covers = (box, x, y, margin = 0) =>
  x > box.left - margin &&
  x < box.right + margin &&
  y > box.top - margin &&
  y < box.bottom + margin;

/** @param {HTMLElement} node */
function guard(node) {
  const until = performance.now() + GUARD_MS;
  guardedUntil.set(node, until);
  node.setAttribute("aria-disabled", "true");
  const lift = () => guardedUntil.get(node) === until && node.removeAttribute("aria-disabled");
  setTimeout(lift, GUARD_MS);
}

/**
 * Change the page. If the player has `invited` that, only what now lies under his last tap is
 * guarded. If not, so is every button that is new or has moved.
 * @param {() => void} change
 * @param {boolean} invited
 */
export function guarding(change, invited) {
  const expected = invited && performance.now() - last.at < PROMPT_MS;
  const before = expected ? null : survey();
  change();
  for (const [node, { box, meaning }] of survey()) {
    const was = before?.get(node);
    const middle = [box.left + box.width / 2, box.top + box.height / 2];
    const still = was?.meaning === meaning && covers(was.box, middle[0], middle[1]);
    const underFinger = invited && covers(box, last.x, last.y, FINGER_PIXELS);
    if (underFinger || !(expected || still)) guard(node);
  }
}

/** A page that has just opened may be under the second tap of a pair. */
export const guardAll = () => all(CONTROLS).forEach(guard);

/** Whether it was there, as it is now, a moment before the press began. @param {Element} control */
export const wasSeen = (control) => pressedAt >= (guardedUntil.get(control) ?? -Infinity);

/** @param {number} x @param {number} y */
function note(x, y) {
  last = { at: performance.now(), x, y };
}

/** An iPhone may stamp a key with 0, or a touch by a clock that slept. @param {Event} event */
function timeOf({ timeStamp }) {
  const now = performance.now();
  return Math.abs(now - timeStamp) < STALEST_MS ? timeStamp : now;
}

addEventListener("pointerdown", (event) => (pressedAt = timeOf(event)), true);
addEventListener("pointerup", ({ clientX, clientY }) => note(clientX, clientY), true);
addEventListener("held", () => (last.at = performance.now()), true);
addEventListener(
  "keydown",
  (event) => {
    pressedAt = timeOf(event);
    const box = hit(event, CONTROLS)?.getBoundingClientRect();
    note(box ? box.left + box.width / 2 : NaN, box ? box.top + box.height / 2 : NaN);
  },
  true,
);
addEventListener(
  "click",
  (event) => {
    // A screen reader's click has no press before it.
    if (!event.detail) pressedAt = timeOf(event);
    const control = hit(event, CONTROLS);
    if (!control || wasSeen(control)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);
