// The view as the server has pushed it, and its drawing: all that players and onlookers share.
import * as camera from "./camera.js";
import { listen } from "./link.js";
import { countDown, flashNews } from "./news.js";
import { enact, view } from "./scene.js";
import { pendingMoves } from "./troops.js";

export { view };
export const refresher = document.getElementById("refresher");
let wanted = 0;
let asked = 0;

export function refresh() {
  wanted += 1;
  document.body.setAttribute("aria-busy", "true");
  htmx.trigger(refresher, "refresh");
}

function apply(push) {
  enact(push);
  if (push.at) view.skew = push.at - Date.now() / 1000;
}

/** Count down the move that the player is asked about, or else the oldest. */
function showClock() {
  const id = document.getElementById("panel")?.dataset.move;
  const move = pendingMoves(view).find((each) => each.id === id) ?? view.pending;
  countDown(move?.deadline, Date.now() / 1000 + view.skew);
}

/** `onPush` is told of each push once the view has it, and `onAside` of what is not the game. */
export function begin(onPush = () => {}, onAside = () => {}) {
  const snapshot = JSON.parse(document.getElementById("snapshot").textContent);
  apply(snapshot);
  showClock();
  const pushed = (push) => {
    apply(push);
    onPush(push);
    refresh();
  };
  listen(snapshot.seq, pushed, onAside);
}

refresher.addEventListener("htmx:configRequest", () => (asked = wanted));
refresher.addEventListener("htmx:afterRequest", () => {
  flashNews();
  showClock();
  const status = document.getElementById("status");
  document.title = `${status.dataset.title ?? status.querySelector("h1").textContent} · Ghost Umpire`;
  if (asked === wanted) document.body.removeAttribute("aria-busy");
});
document.addEventListener("click", (event) => {
  const there = event.target.closest("[data-goto]")?.dataset.goto;
  if (there) camera.point(JSON.parse(there));
});
