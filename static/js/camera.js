// Panning and zooming, and going between the screen's pixels and the table's inches.
import { drawPing } from "./troops.js";

const board = document.getElementById("board");
const world = document.getElementById("world");
const extent = document.getElementById("extent");
const [width, depth] = ["width", "height"].map((name) => Number(extent.getAttribute(name)));
// Pixels to the inch: at the least a stand can be tapped, at the most it fills a thumb.
const LEGIBLE = 14;
const CLOSEST = 90;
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

/** Centre on a point, close enough to play. */
export function lookAt([x, y]) {
  const zoom = Math.max(panzoom.getScale(), LEGIBLE / fitted());
  settle((width / 2 - x) * fitted(), (depth / 2 - y) * fitted(), zoom);
}

export function isLowOnScreen([, y]) {
  const frame = board.getBoundingClientRect();
  return extent.getBoundingClientRect().top + y * scale() > frame.top + frame.height / 2;
}

/** Bring a point into view, if it is not. */
export function show([x, y]) {
  const table = extent.getBoundingClientRect();
  const frame = board.getBoundingClientRect();
  const [across, down] = [table.left + x * scale(), table.top + y * scale()];
  if (across < frame.left || across > frame.right || down < frame.top || down > frame.bottom) {
    lookAt([x, y]);
  }
}

/** Keep up with what the enemy does, unless the player has just been looking somewhere himself. */
export function follow(pos) {
  if (performance.now() > handled + LEFT_ALONE_MS) show(pos);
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
world.addEventListener("panzoomchange", ({ detail }) => board.classList.toggle("zoomed", detail.scale > 1));
