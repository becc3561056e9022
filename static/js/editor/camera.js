// Panning and zooming the board.
import { battle } from "./draft.js";
import { rounded } from "./geometry.js";

export const board = document.getElementById("board");
const MOST_PIXELS = 120;
/** The point in the middle, and pixels to the inch. */
export const view = { x: 0, y: 0, scale: 1 };
let fitted = true;

function fitting() {
  const { width, depth } = battle().table;
  return Math.max(0.2, Math.min((board.clientWidth - 24) / width, (board.clientHeight - 24) / depth));
}

function apply() {
  const { width, depth } = battle().table;
  view.x = Math.min(Math.max(view.x, -30), width + 30);
  view.y = Math.min(Math.max(view.y, -30), depth + 30);
  const [w, h] = [board.clientWidth / view.scale, board.clientHeight / view.scale];
  board.setAttribute("viewBox", `${view.x - w / 2} ${view.y - h / 2} ${w} ${h}`);
  board.dispatchEvent(new Event("viewed"));
}

export function fit() {
  const { width, depth } = battle().table;
  Object.assign(view, { x: width / 2, y: depth / 2, scale: fitting() });
  fitted = true;
  apply();
}

export function toTable({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM().inverse());
  return rounded([x, y]);
}

export function pan(dx, dy) {
  view.x -= dx / view.scale;
  view.y -= dy / view.scale;
  fitted = false;
  apply();
}

export function zoom(by, [x, y] = [view.x, view.y]) {
  const scale = Math.min(MOST_PIXELS, Math.max(fitting() * 0.6, view.scale * by));
  const kept = view.scale / scale;
  Object.assign(view, { x: x + (view.x - x) * kept, y: y + (view.y - y) * kept, scale });
  fitted = false;
  apply();
}

export function lookAt([x, y]) {
  Object.assign(view, { x, y, scale: Math.max(view.scale, 14) });
  fitted = false;
  apply();
}

new ResizeObserver(() => (fitted ? fit() : apply())).observe(board);
board.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2, toTable(event));
});
for (const button of document.querySelectorAll("[data-zoom]")) {
  button.addEventListener("click", () => (Number(button.dataset.zoom) ? zoom(Number(button.dataset.zoom)) : fit()));
}
