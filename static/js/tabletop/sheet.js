// The sheet that slides over the page. It is fetched when asked for, and emptied when it closes.
import { complain } from "../commands.js";
import { isDragging } from "./outline.js";

const [shade, sheet] = ["shade", "sheet"].map((id) => document.getElementById(id));
let opener = null;
let asked = 0;
let refreshed = 0;
let showing = "";

async function fetchInto(node, name, about) {
  const mine = ++asked;
  const answer = await fetch(`sheet/${name}?${new URLSearchParams({ about })}`).catch(() => null);
  if (answer?.status === 403) location.reload();
  if (!answer?.ok) return complain("No answer from the server. Try again.");
  const html = await answer.text();
  if (mine !== asked) return false;
  node.innerHTML = html;
  htmx.process(node);
  return true;
}

export async function openSheet(button) {
  if (!(await fetchInto(sheet, button.dataset.sheet, button.dataset.about ?? ""))) return;
  showing = button.dataset.sheet;
  if (shade.hidden) opener = button;
  shade.hidden = false;
  document.getElementById("screen").inert = true;
  sheet.focus();
}

/** Team-mates change a sheet's `#live` part while it is open. What is being typed is outside it. */
export async function refreshSheet() {
  const live = sheet.querySelector("#live");
  if (!live) return;
  const mine = ++refreshed;
  const html = await fetch(`sheet/${showing}`).then((answer) => answer.text(), () => "");
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("live");
  if (!fresh || mine !== refreshed || !live.isConnected || isDragging()) return;
  Idiomorph.morph(live, fresh.innerHTML, { morphStyle: "innerHTML" });
  htmx.process(live);
}

export function closeSheet() {
  if (shade.hidden) return;
  shade.hidden = true;
  sheet.replaceChildren();
  document.getElementById("screen").inert = false;
  opener?.focus({ preventScroll: true });
}

/** The initiative has passed, or a question has come: what was being declared no longer applies. */
export function closeIfFleeting() {
  if (sheet.querySelector("[data-fleeting]")) closeSheet();
}

document.addEventListener("click", ({ target }) => (target === shade || target.closest("[data-close]")) && closeSheet());
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeSheet());
sheet.addEventListener("input", ({ target }) => {
  if (!target.form?.matches("[data-odds]")) return;
  const asked = [...new FormData(target.form).values()].join("|");
  fetchInto(document.getElementById("odds"), "odds", asked);
});
