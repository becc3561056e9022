// Chat, pings and arrows, and the tabs that hold them.
import * as camera from "./camera.js";
import { send } from "./commands.js";
import { clearNews } from "./news.js";
import { drawPing } from "./troops.js";

const OVERHEARD_MS = 8000;
const pingButton = document.getElementById("ping");
const form = document.getElementById("say");
const chat = document.getElementById("chat");
const tab = (name) => document.querySelector(`[data-tab=${name}]`);
const isOver = () => document.getElementById("status").dataset.phase === "over";
let said = chat.firstElementChild?.dataset.line;
let wasOver = isOver();

export const isPinging = () => pingButton?.getAttribute("aria-pressed") === "true";

export function ping(...points) {
  pingButton.setAttribute("aria-pressed", "false");
  htmx.ajax("POST", "ping", { source: pingButton, values: { points: JSON.stringify(points) } });
}

export function showPing({ ping: points, by }) {
  drawPing(points, by, 14 / camera.scale());
  camera.show(points.at(-1));
}

function isInSight(line) {
  const { left, top, height } = line.getBoundingClientRect();
  return line.contains(document.elementFromPoint(left + height / 2, top + height / 2));
}

/** On a phone the chat is below the panel, so a message is shown over the table for a while. */
function overhear(line) {
  const toast = document.createElement("p");
  toast.id = "overheard";
  toast.className = line.className;
  toast.setAttribute("role", "status");
  toast.append(...line.cloneNode(true).childNodes);
  document.getElementById(toast.id)?.remove();
  document.querySelector(".toasts").prepend(toast);
  setTimeout(() => toast.remove(), OVERHEARD_MS);
}

/** Draw attention to whatever has been said while the chat was out of sight. */
export function noteChat() {
  const line = chat.firstElementChild;
  // At the end the enemy's chat joins ours, and old messages get new numbers.
  const fresh = line?.dataset.line !== said && isOver() === wasOver;
  if (fresh && chat.closest("[hidden]")) tab("chat").classList.add("unread");
  if (fresh && !isInSight(line)) overhear(line);
  [said, wasOver] = [line?.dataset.line, isOver()];
  tab("team").hidden = !document.getElementById("roster").dataset.teams;
}

document.addEventListener("click", ({ target }) => {
  if (target === pingButton) pingButton.setAttribute("aria-pressed", !isPinging());
  if (!target.dataset.tab) return;
  target.classList.remove("unread");
  for (const each of document.querySelectorAll("[data-tab]")) each.setAttribute("aria-pressed", each === target);
  for (const pane of document.querySelectorAll("[data-pane]")) pane.hidden = pane.dataset.pane !== target.dataset.tab;
  clearNews(); // It would cover the tabs.
  target.closest(".news").scrollIntoView({ block: "nearest" });
});

document.getElementById("board").addEventListener("pointerdown", () => document.getElementById("overheard")?.remove(), true);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { text } = form.elements;
  if (await send({ type: "say", text: text.value, to: event.submitter.value })) text.value = "";
});

// Somebody at the door must be seen, even by a player who has scrolled down to the log.
let applicant;
document.getElementById("refresher").addEventListener("htmx:afterRequest", () => {
  const first = document.querySelector(".callout[id^=applicant]");
  // All the way up, or the latest news would cover the name and the number.
  if (first && first.id !== applicant) for (const pane of document.querySelectorAll(".side, #panel")) pane.scrollTop = 0;
  applicant = first?.id;
});
