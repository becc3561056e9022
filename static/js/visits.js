// Telling the server how much this seat has seen, and asking it what was missed.
import { refresh, refresher } from "./board.js";

const LULL_MS = 1500;
const shown = () => document.getElementById("status").dataset.seq;
let since = document.getElementById("missed")?.dataset.since;
let told;
let timer;

function tell() {
  if (told === shown()) return;
  told = shown();
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const body = new URLSearchParams({ seq: told, csrfmiddlewaretoken: token });
  // If it is lost, the player is only offered something that he has seen.
  fetch("seen", { method: "POST", body, keepalive: true }).catch(() => {});
}

function tellSoon() {
  clearTimeout(timer);
  if (!since) timer = setTimeout(() => since || tell(), LULL_MS);
}

/** The page is being left or put away, perhaps before the lull. */
function lookAway() {
  if (!since) tell();
  since ??= shown();
}

/** The player has acted, or has declined the offer to catch up. */
export function caughtUp() {
  since = undefined;
}

refresher.addEventListener("htmx:configRequest", ({ detail }) => {
  if (since) detail.parameters.since = since;
});
refresher.addEventListener("htmx:afterRequest", ({ detail }) => {
  const answered = detail.successful && detail.requestConfig.parameters.since;
  if (answered && !document.hidden && !document.querySelector("#missed, #panel[data-move]")) caughtUp();
  tellSoon();
});
document.addEventListener("visibilitychange", () => (document.hidden ? lookAway() : refresh()));
document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-seen]")) return;
  caughtUp();
  tell();
  refresh();
});
if (document.hidden) since ??= shown();
tellSoon();
