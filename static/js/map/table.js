// A player's table: it turns taps into selections and orders. The server says what those allow.
import { all, byId, data, hit } from "../page/dom.js";
import "../page/errands.js";
import "../page/hold.js";
import { ask, asking, first, listen, order, shown, start } from "../page/link.js";
import { clearNotice } from "../page/notice.js";
import {
  after,
  aimed,
  dropped,
  filledIn,
  isDeploying,
  isOurs,
  tapped,
  withWaypoint,
} from "../page/selection.js";
import { keepTrack } from "../page/visits.js";
import { drawPing, drawSelection, drawTroops } from "../troops.js";
import "./board.js";
import * as camera from "./camera.js";
import { chime } from "./chimes.js";
import "./director.js";
import { watch } from "./gestures.js";
import * as keys from "./keys.js";
import "./lists.js";
import { clearNews } from "./news.js";
import { view } from "./scene.js";
import { showActions } from "./tabs.js";
import { isPinging, ping } from "./team.js";
import { dragKnot, dropKnot, knots } from "./zones.js";

/** @import { Command, Frame, Piece, Point, Selection } from "../page/types.js" */
/** @import { Meaning } from "../page/selection.js" */
/** @import { Handle } from "./gestures.js" */

/** Given from a fold low in the panel, while what comes of them is shown at its top. */
const FROM_FAR_DOWN = ["propose", "consent", "decline", "guess", "throw", "seal-note", "open-note"];
const menu = /** @type {HTMLDialogElement} */ (byId("menu"));
const selection = () => asking().selection ?? {};
let last = first;
/** The move whose clock this page has held. */
let held = "";

/** @param {Selection} next */
const select = (next) => ask({ selection: next });

/** @param {Command} command */
function give(command) {
  const next = after(view, selection(), command);
  clearNotice();
  return order(command, next ? { then: { selection: next } } : {});
}

/** @param {Meaning} meaning */
async function act({ select: next, order: command }) {
  if (next) select(next);
  if (command) await give(command);
}

/** @param {Point | null} point @param {Piece | null} piece */
function tap(point, piece) {
  clearNews();
  clearNotice();
  if (isPinging()) return point && ping(point);
  // The ring and the panel come together, from the server. This shows that the tap was felt.
  if (point) drawTouch(piece?.pos ?? point);
  act(tapped(view, selection(), point, piece));
}

/** @param {Point} point */
function drawTouch([x, y]) {
  const ripple = byId("touch");
  const size = `${18 / camera.scale()}`;
  for (const [name, value] of Object.entries({ cx: x, cy: y, r: size })) {
    ripple.setAttribute(name, `${value}`);
  }
  ripple.animate({ opacity: [0.8, 0] }, 500);
}

/** @param {Handle} handle @param {Point} pos */
function drag(handle, pos) {
  if (handle.arrow) drawPing([handle.pos ?? pos, pos], "", 14 / camera.scale());
  else if (handle.knot) dragKnot(handle.knot, pos);
  else if (!("waypoint" in handle) && isDeploying(view)) {
    const moved = /** @type {Piece} */ ({ ...handle, pos });
    drawTroops({ ...view, pieces: new Map(view.pieces).set(handle.id, moved) });
  }
  // A finger outruns the server, which is asked only for one place at a time.
  else if (!document.body.ariaBusy) drop(handle, pos, null);
}

/** @param {Handle} handle @param {Point} pos @param {Piece | null} onto */
async function drop(handle, pos, onto) {
  if (handle.arrow) ping(handle.pos ?? pos, pos);
  else if ("waypoint" in handle) select(withWaypoint(selection(), handle.waypoint, pos));
  else if (handle.knot) await dropKnot(handle.knot, pos);
  else await act(dropped(view, selection(), /** @type {Piece} */ (handle), pos, onto));
  drawTroops(view);
}

/** @param {Point | null} point @returns {Handle[]} */
function handles(point) {
  const { zones, piece, path = [] } = selection();
  if (isPinging() && point) return [{ arrow: true, pos: point }];
  if (zones && !shown().move) return knots();
  const route = piece && !shown().move ? path : [];
  return [...view.pieces.values(), ...route.map((pos, waypoint) => ({ pos, waypoint }))];
}

/** @param {Handle} handle */
function canDrag(handle) {
  const inHand = !selection().overrule && (isDeploying(view) || view.phase === "play");
  return !handle.id || (inHand && isOurs(view, /** @type {Piece} */ (handle)));
}

/** With a piece picked up, a tap beside a friend means that ground. @param {Handle} handle */
function isWanted({ id, side }) {
  const { piece, unit, group } = selection();
  return !(piece ?? unit) || Boolean(group) || side !== view.side || id === piece;
}

/** What the panel is about, as against what it now says of that. @param {Frame} frame */
function subject({ asking: { selection = {}, moment, move }, cues }) {
  const { piece, unit, path, target, zones, overrule, sealing, coming } = selection;
  return JSON.stringify([
    piece,
    unit,
    path,
    target,
    zones,
    overrule,
    sealing,
    coming,
    moment,
    move,
    cues.occasion,
  ]);
}

/** @param {Frame} frame @param {Command[]} accepted */
function drawn(frame, accepted) {
  drawSelection(frame.asking.selection ?? {});
  const settled = accepted.some(({ type }) => FROM_FAR_DOWN.includes(type));
  if (subject(frame) !== subject(last) || settled) showActions(Boolean(frame.asking.move));
  if (frame.asking.move && !last.asking.move) menu.close();
  chime(frame.cues.due, frame.cues.occasion);
  last = frame;
}

/** @param {HTMLElement} button */
async function press(button) {
  if (await give(data(button, "send"))) menu.close();
}

/** Any touch holds the clock, unless it is already the answer, or is only chat. */
function holdTheClock(/** @type {Event} */ event) {
  const { move } = shown();
  const answers = event.type === "pointerdown" && hit(event, "[data-send]:not(.hold)");
  if (!move || move === held || !last.cues.holdable || answers || hit(event, "#say")) return;
  held = move;
  order({ type: "hold-clock", move }, { aside: true }).then((done) => done || (held = ""));
}

/** @param {HTMLElement} button */
function choose(button) {
  clearNews();
  select(data(button, "select"));
  const { path, target, piece } = selection();
  const place = path?.at(-1) ?? view.pieces.get(target ?? piece ?? "")?.pos;
  if (place) camera.show(place);
}

document.addEventListener("click", (event) => {
  const button = hit(event, "[data-select], [data-send]:not(.hold)");
  if (button) ("send" in button.dataset ? press : choose)(button);
  if (hit(event, "#open-menu")) menu.showModal();
  if (event.target === menu) menu.close();
});
document.addEventListener("held", ({ target }) => press(/** @type {HTMLElement} */ (target)));
document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement | null} */ (hit(event, "form[data-blank]"));
  if (!form) return;
  event.preventDefault();
  const input = /** @type {HTMLInputElement} */ (form.elements[0]);
  const value = input.type === "number" ? input.valueAsNumber : input.value;
  if (await give(filledIn(data(form, "blank"), form.dataset.key ?? "", value))) form.reset();
});
for (const name of ["pointerdown", "keydown"]) document.addEventListener(name, holdTheClock, true);

watch({ handles, isWanted, canDrag, tap, drag, drop });
keys.listen({ selection, select, aim: (pos) => act(aimed(view, selection(), pos)) });
chime(first.cues.due, first.cues.occasion);
listen({ drawn });
keepTrack(() => all("#missed, #panel[data-move]").length > 0);
start();
