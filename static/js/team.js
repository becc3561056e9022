// Chat, pings and arrows, and the tabs that hold them.
import * as camera from "./camera.js";
import { send } from "./commands.js";
import { drawPing } from "./troops.js";

const pingButton = document.getElementById("ping");
const form = document.getElementById("say");
const chat = document.getElementById("chat");
const tab = (name) => document.querySelector(`[data-tab=${name}]`);
let said = chat.firstElementChild?.dataset.line;

export const isPinging = () => pingButton?.getAttribute("aria-pressed") === "true";

export function ping(...points) {
  pingButton.setAttribute("aria-pressed", "false");
  htmx.ajax("POST", "ping", { source: pingButton, values: { points: JSON.stringify(points) } });
}

export function showPing({ ping: points, by }) {
  drawPing(points, by, 14 / camera.scale());
  camera.show(points.at(-1));
}

/** Mark the chat's tab if something has been said while it was shut. */
export function noteChat() {
  const newest = chat.firstElementChild?.dataset.line;
  if (newest !== said && chat.closest("[hidden]")) tab("chat").classList.add("unread");
  said = newest;
  tab("team").hidden = !document.getElementById("roster").dataset.teams;
}

document.addEventListener("click", ({ target }) => {
  if (target === pingButton) pingButton.setAttribute("aria-pressed", !isPinging());
  if (!target.dataset.tab) return;
  target.classList.remove("unread");
  for (const each of document.querySelectorAll("[data-tab]")) each.setAttribute("aria-pressed", each === target);
  for (const pane of document.querySelectorAll("[data-pane]")) pane.hidden = pane.dataset.pane !== target.dataset.tab;
  target.closest(".news").scrollIntoView({ block: "nearest" });
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { text } = form.elements;
  if (await send({ type: "say", text: text.value, to: event.submitter.value })) text.value = "";
});

// Somebody at the door must be seen, even by a player who has scrolled down to the log.
let applicant;
document.getElementById("refresher").addEventListener("htmx:afterRequest", () => {
  const first = document.querySelector(".callout[id^=applicant]");
  if (first && first.id !== applicant) first.scrollIntoView({ block: "nearest" });
  applicant = first?.id;
});
