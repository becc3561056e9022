// Panning and zooming, and going between the screen's pixels and the table's inches.
import { drawPing } from "./troops.js";

const board = document.getElementById("board");
const world = document.getElementById("world");
const extent = document.getElementById("extent");
const [width, depth] = ["width", "height"].map((name) => Number(extent.getAttribute(name)));
// Pixels to the inch: a stand can just be tapped; it can be read; it fills a thumb.
const TAPPABLE = 14;
const LEGIBLE = 21;
const CLOSEST = 90;
const EDGE = 0.05;
const LEFT_ALONE_MS = 4000;
let handled = -Infinity;

export const scale = () => extent.getBoundingClientRect().width / width;
const fitted = () => Math.min((world.offsetWidth - 12) / width, (world.offsetHeight - 12) / depth);
const panzoom = Panzoom(world, {
  canvas: true,
  cursor: "default",
  minScale: 1,
  maxScale: Math.max(2, CLOSEST / fitted()),
  pinchAndPan: true,
  step: 0.5,
});

export function toTable({ clientX, clientY }) {
  const { left, top } = extent.getBoundingClientRect();
  return [clientX - left, clientY - top].map((pixels) => Math.round((pixels / scale()) * 100) / 100);
}

export const isOnTable = ([x, y]) => x >= 0 && y >= 0 && x <= width && y <= depth;

/** The pan that centres a point, as nearly as leaves no empty space beside the table. */
function centring(offset, inches, pixels, zoom) {
  const slack = Math.max(0, (inches * fitted() + 12 - pixels / zoom) / 2);
  return Math.max(-slack, Math.min(slack, offset));
}

function settle(x, y, zoom = panzoom.getScale()) {
  const to = [centring(x, width, world.offsetWidth, zoom), centring(y, depth, world.offsetHeight, zoom)];
  panzoom.zoom(zoom, { animate: true });
  panzoom.pan(...to, { animate: true });
}

const centre = (x, y, zoom) => settle((width / 2 - x) * fitted(), (depth / 2 - y) * fitted(), zoom);

/** Centre on a point, close enough to play. */
export function lookAt([x, y]) {
  // A small table is better seen whole.
  centre(x, y, Math.max(panzoom.getScale(), fitted() < TAPPABLE ? LEGIBLE / fitted() : 1));
}

/** Show all these points, as closely as that allows, up to `closest` pixels to the inch. */
export function frame(points, closest = fitted() < TAPPABLE ? LEGIBLE : fitted()) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const pixels = Math.min(closest, world.offsetWidth / (right - left + 3), world.offsetHeight / (bottom - top + 3));
  centre((left + right) / 2, (top + bottom) / 2, Math.max(1, pixels / fitted()));
}

/** Whether a point is out of view; or within `margin`, a share of the board, of leaving it. */
function isAstray([x, y], margin) {
  const table = extent.getBoundingClientRect();
  const shown = board.getBoundingClientRect();
  const shares = [(table.left + x * scale() - shown.left) / shown.width, (table.top + y * scale() - shown.top) / shown.height];
  return panzoom.getScale() > 1 && shares.some((share) => share < margin || share > 1 - margin);
}

export function show(point, margin = 0) {
  if (isAstray(point, margin)) lookAt(point);
}

/** Bring them all into view, drawing back only if they do not fit. */
export function showAll(points) {
  if (points.some((point) => isAstray(point, EDGE))) frame(points, panzoom.getScale() * fitted());
}

/** Keep up with what the enemy does, unless the player has just been looking somewhere himself. */
export function follow(pos) {
  if (performance.now() > handled + LEFT_ALONE_MS) show(pos, EDGE);
}

/** Go to a point, and ring it for a moment. */
export function point(pos) {
  lookAt(pos);
  drawPing([pos], "", 0.8);
}

export const fit = () => panzoom.reset();
export const lock = (locked) => panzoom.setOptions({ disablePan: locked });

const keepOnScreen = () => settle(panzoom.getPan().x, panzoom.getPan().y);
export const panBy = (x, y) => settle(panzoom.getPan().x + x / panzoom.getScale(), panzoom.getPan().y + y / panzoom.getScale());
export const zooms = {
  in: () => panzoom.zoomIn(),
  out: () => panzoom.zoomOut() && keepOnScreen(),
  fit,
};
for (const name of ["pointerdown", "pointerup", "wheel"]) board.addEventListener(name, () => (handled = performance.now()), true);
board.addEventListener("click", (event) => zooms[event.target.dataset.zoom]?.());
board.addEventListener("wheel", (event) => {
  panzoom.zoomWithWheel(event);
  if (panzoom.getScale() === 1) keepOnScreen();
});
// While it moves the table is a picture, which is quick; at rest it is drawn sharp again.
world.addEventListener("panzoomstart", () => world.classList.add("moving"));
world.addEventListener("panzoomend", () => {
  world.classList.remove("moving");
  keepOnScreen();
});
world.addEventListener("panzoomchange", ({ detail }) => {
  board.classList.toggle("zoomed", detail.scale > 1);
  // Seen from afar, lettering is drawn larger. It goes in steps, so that a pinch seldom redraws it.
  const pixels = detail.scale * fitted();
  const range = pixels < 11 ? "distant" : pixels < 19 ? "middling" : pixels < 27 ? "near" : "close";
  if (board.dataset.range !== range) board.dataset.range = range;
});
