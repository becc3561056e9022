// The table's page. It keeps the view and the selection; the server says what they allow.
import * as camera from "./camera.js";
import { send, shownAt } from "./commands.js";
import "./copy.js";
import { watch } from "./gestures.js";
import "./hold.js";
import { listen } from "./link.js";
import { clearNews, countDown, flashNews } from "./news.js";
import { drawSelection, drawShots, drawTroops, pendingMoves } from "./troops.js";

const MOST_WAYPOINTS = 12;
const refresher = document.getElementById("refresher");
const menu = document.getElementById("menu");
const view = { pieces: new Map() };
let selection = {};
let wanted = 0;
let asked = 0;

const isOurs = (piece) => piece.side === view.side;
const deploying = () => view.phase === "setup" && !view.ready.includes(view.side);
const incoming = () => pendingMoves(view).find((move) => move.side !== view.side && !move.claimed_by);

function refresh() {
  wanted += 1;
  document.body.setAttribute("aria-busy", "true");
  htmx.trigger(refresher, "refresh");
}

function select(next) {
  if (next.piece !== selection.piece || next.path || next.target) {
    for (const pane of document.querySelectorAll(".side, #panel")) pane.scrollTop = 0;
  }
  selection = next;
  drawSelection(selection);
  refresh();
}

function apply({ whole, pieces = [], gone = [], shots = [], at, ...state }) {
  const before = view.pending?.id;
  if (whole) view.pieces.clear();
  for (const piece of pieces) view.pieces.set(piece.id, piece);
  for (const id of gone) view.pieces.delete(id);
  const lost = [selection.piece, selection.target].some((id) => id && !view.pieces.has(id));
  if (lost || state.phase !== undefined || state.initiative !== undefined) selection = {};
  Object.assign(view, state);
  drawTroops(view);
  drawSelection(selection);
  drawShots(shots);
  if ("pending" in state) countDown((incoming() ?? view.pending)?.deadline - at);
  if (incoming() && view.pending.id !== before) {
    selection = {};
    document.querySelector(".side").scrollTop = 0;
    camera.show(incoming().legs[0].end);
  }
}

function tap(point, piece) {
  clearNews();
  const chosen = selection.piece ?? selection.hideout;
  if (piece && isOurs(piece)) select(piece.id === selection.piece ? {} : { piece: piece.id });
  else if (piece) select({ piece: selection.piece, target: piece.id });
  else if (!point) select({});
  else if (selection.piece && deploying()) send({ type: "deploy", piece: chosen, pos: point });
  else {
    const path = [...(selection.extend ? selection.path : []), point].slice(0, MOST_WAYPOINTS);
    const { piece, hideout, sight } = selection;
    select({ piece, hideout, path, sight: sight && !chosen });
  }
}

function drag(piece, point) {
  if (deploying()) drawTroops({ ...view, pieces: new Map(view.pieces).set(piece.id, { ...piece, pos: point }) });
  else select({ piece: piece.id, path: [point] });
}

async function drop(piece, pos, onto) {
  if (!deploying()) {
    select(onto && !isOurs(onto) ? { piece: piece.id, target: onto.id } : { piece: piece.id, path: [pos] });
    return;
  }
  await send({ type: "deploy", piece: piece.id, pos });
  drawTroops(view);
}

watch({
  pieces: () => view.pieces.values(),
  canDrag: (piece) => isOurs(piece) && (deploying() || view.phase === "play"),
  tap,
  drag,
  drop,
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-select]");
  if (button) select(JSON.parse(button.dataset.select));
  const place = button && (selection.path?.at(-1) ?? view.pieces.get(selection.target ?? selection.piece)?.pos);
  if (place) camera.show(place);
  if (event.target.id === "open-menu") menu.showModal();
  if (event.target === menu) menu.close();
});
document.addEventListener("keydown", (event) => event.key === "Escape" && select({}));

// Any touch holds the clock, unless it is already the answer.
for (const name of ["pointerdown", "keydown"]) {
  const hold = (event) => {
    const answers = name === "pointerdown" && event.target.closest("[data-command]:not(.hold)");
    if (incoming() && !answers) send({ type: "hold-clock", move: incoming().id }, { quiet: true });
  };
  document.addEventListener(name, hold, true);
}

refresher.addEventListener("htmx:configRequest", ({ detail }) => {
  asked = wanted;
  detail.parameters.selection = JSON.stringify(selection);
});
refresher.addEventListener("htmx:afterRequest", () => {
  shownAt(document.getElementById("status").dataset.seq);
  flashNews();
  document.title = `${document.querySelector("#status h1").textContent} · Ghost Umpire`;
  if (asked === wanted) document.body.removeAttribute("aria-busy");
});
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { command } = detail.requestConfig.parameters;
  if (!command || detail.xhr.status !== 200 || JSON.parse(command).type === "hold-clock") return;
  menu.close();
  // Once a stand is deployed the list of those still to go is wanted; otherwise, the same piece.
  const placed = JSON.parse(command).type === "deploy" && !("facing" in JSON.parse(command));
  select(placed ? {} : { piece: selection.piece, sight: selection.sight });
});

const snapshot = JSON.parse(document.getElementById("snapshot").textContent);
apply(snapshot);
shownAt(snapshot.seq);
// Panzoom takes up its own starting place a moment after it is made.
setTimeout(() => camera.lookAt(JSON.parse(document.getElementById("board").dataset.home)), 20);
listen(snapshot.seq, (push) => {
  apply(push);
  refresh();
});
