// Playing from the panel's lists, with a screen reader or a keyboard.
import { refresh, refresher } from "./board.js";

const panel = document.getElementById("panel");
const choice = document.querySelector("[data-preference=lists]");
const heading = () => [...document.querySelectorAll("#panel-head :is(h2, p)")].map((part) => part.textContent).join(". ");
let focused;
let headed;

refresher.addEventListener("htmx:configRequest", ({ detail }) => {
  if (document.documentElement.dataset.lists === "on") detail.parameters.lists = "on";
});

// The button that was pressed is often gone from the next panel, and the focus must not go with it.
refresher.addEventListener("htmx:beforeOnLoad", () => {
  focused = document.activeElement.closest("#panel, #status");
  headed = heading();
});
refresher.addEventListener("htmx:afterRequest", () => {
  if (focused && document.activeElement === document.body) panel.focus({ preventScroll: true });
  if (heading() && heading() !== headed) document.getElementById("spoken").append(Object.assign(document.createElement("p"), { textContent: heading() }));
});

choice.addEventListener("change", refresh);
document.getElementById("use-lists").addEventListener("click", () => {
  if (!choice.checked) choice.click();
  panel.focus();
});
