// Dragging the handles of a zone map. The server keeps the lines from crossing.
import { send } from "./commands.js";

/** The handles on the screen, in the shape that gestures expect of pieces. */
export const knots = () =>
  [...document.querySelectorAll("[data-knot]")].map((node) => ({
    knot: JSON.parse(node.dataset.knot),
    pos: [node.cx.baseVal.value, node.cy.baseVal.value],
    radius: node.r.baseVal.value * 1.6,
  }));

export function dragKnot({ knot: [line, knot] }, [x, y]) {
  const handle = document.querySelector(`[data-knot="[${line}, ${knot}]"]`);
  handle?.setAttribute("cx", x);
  handle?.setAttribute("cy", y);
  const point = document.querySelector(`.zones.draft [data-line="${line}"]`)?.points.getItem(knot);
  if (point) Object.assign(point, { x, y });
}

export const dropKnot = ({ knot: [line, knot] }, pos) => send({ type: "drag-boundary", line, knot, pos });
