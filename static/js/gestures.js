// Taps and drags on the table. Whatever is neither is left to the camera.
import * as camera from "./camera.js";

const TAP_PIXELS = 8;
const FINGER_PIXELS = 15;
const BASE_INCHES = 0.68;

/**
 * `on` has `pieces(point)`, `canDrag(piece)`, `tap(point, piece)`, `drag(piece, point)` and `drop`;
 * and `isWanted(piece)`, for whether a finger that only comes near it means it.
 */
export function watch(on) {
  const board = document.getElementById("board");
  let touch = null;

  /** With `troops`, it ignores handles such as waypoints, which can only be dragged. */
  function pieceAt(point, finger, troops = false) {
    let [nearest, least] = [null, Infinity];
    for (const piece of on.pieces(point)) {
      if (troops && !piece.id) continue;
      const reach = Math.max(piece.radius ?? BASE_INCHES, finger && on.isWanted(piece) ? FINGER_PIXELS / camera.scale() : 0);
      const gap = piece.pos ? Math.hypot(piece.pos[0] - point[0], piece.pos[1] - point[1]) : Infinity;
      if (gap < Math.min(reach, least)) [nearest, least] = [piece, gap];
    }
    return nearest;
  }

  function down(event) {
    if (event.target.closest(".panzoom-exclude") || event.button) return;
    const piece = pieceAt(camera.toTable(event), event.pointerType === "touch");
    // A second finger makes it a pinch.
    touch = event.isPrimary ? { start: event, piece, drags: Boolean(piece && on.canDrag(piece)) } : null;
    camera.lock(Boolean(touch?.drags));
  }

  function move(event) {
    if (!touch) return;
    const { clientX, clientY } = touch.start;
    touch.moved ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) > TAP_PIXELS;
    if (touch.moved && touch.drags) on.drag(touch.piece, camera.toTable(event));
  }

  function up(event) {
    if (touch && event.type === "pointerup") {
      const point = camera.toTable(event);
      if (!touch.moved) on.tap(camera.isOnTable(point) ? point : null, pieceAt(point, event.pointerType === "touch", true));
      else if (touch.drags) on.drop(touch.piece, point, pieceAt(point, false, true));
    }
    touch = null;
    camera.lock(false);
  }

  board.addEventListener("pointerdown", down, true);
  document.addEventListener("pointermove", move);
  for (const name of ["pointerup", "pointercancel"]) document.addEventListener(name, up);
  board.addEventListener("keydown", (event) => {
    const piece = [...on.pieces()].find(({ id }) => id && id === event.target.dataset.piece);
    if (piece && (event.key === "Enter" || event.key === " ")) on.tap(piece.pos, piece);
  });
}
