// Brief signs of what has just happened, so that nobody need read the log to follow a fight.
import * as camera from "./camera.js";
import { svg } from "./troops.js";

const SHOWN_MS = 2200;
const LEAST_PIXELS = 13;
const RESULTS = { miss: "Miss", pin: "Pin", suppress: "Suppress", kill: "Kill" };
const CONDITIONS = { ready: "Rallied", pinned: "Pinned", suppressed: "Suppressed" };
const layer = document.getElementById("effects");

function show(node) {
  layer.append(node);
  setTimeout(() => node.remove(), SHOWN_MS);
}

function caption(words, [x, y], row = 0) {
  const size = Math.max(0.55, LEAST_PIXELS / camera.scale());
  const at = { x, y: y - 0.85 - row * size * 1.1, "font-size": size, "stroke-width": size / 4 };
  show(svg("text", { class: "caption", ...at }, words));
}

/** A copy of a piece as it is drawn now, which fades where it stood. */
function fade(id) {
  const piece = document.querySelector(`#pieces > [data-piece="${CSS.escape(id)}"]`);
  if (!piece) return;
  const copy = piece.cloneNode(true);
  for (const name of ["data-piece", "role", "tabindex", "aria-label"]) copy.removeAttribute(name);
  copy.classList.add("leaving");
  show(copy);
}

/** Call it before the push is drawn, with the pieces as they were. */
export function drawEffects(before, { pieces = [], gone = [], shots = [] }) {
  const aimed = shots.filter((shot) => shot.result in RESULTS);
  for (const id of gone) fade(id);
  for (const piece of pieces) {
    const was = before.get(piece.id);
    if (!piece.pos) fade(piece.id);
    else if (was?.mode !== piece.mode) show(svg("circle", { class: "arriving", cx: piece.pos[0], cy: piece.pos[1], r: 0.9 }));
    else if (was.condition !== piece.condition && !aimed.length) caption(CONDITIONS[piece.condition ?? "ready"], piece.pos);
  }
  // A later volley's captions would be printed over the last one's.
  if (aimed.length) for (const old of layer.querySelectorAll(".caption")) old.remove();
  const rows = new Map();
  for (const { to, result } of aimed) {
    rows.set(`${to}`, (rows.get(`${to}`) ?? -1) + 1);
    caption(RESULTS[result], to, rows.get(`${to}`));
  }
}
