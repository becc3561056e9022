// The tabs beside the table. On a phone the actions are one of them; on a desk they always show.
import { all, byId, hit } from "../page/dom.js";
import { guarding } from "../page/guard.js";
import { ask, asking, listen } from "../page/link.js";

const MOST_FOLDS = 64;
const side = all(".side")[0];
/** The fold that has been tapped open, until what it holds has been drawn. */
let opening = "";
/** @param {string} name */
export const tab = (name) => all(`[data-tab=${name}]`)[0];

/** What a fold holds is drawn only while it is open. @param {string} name @param {boolean} wanted */
function unfold(name, wanted) {
  const folds = asking().folds ?? [];
  if (folds.includes(name) === wanted) return;
  ask({ folds: wanted ? [...folds, name].slice(-MOST_FOLDS) : folds.filter((n) => n !== name) });
}

/** @param {string} name */
function open(name) {
  side.dataset.open = name;
  tab(name).classList.remove("unread");
  // On a desk the pane below stays as it was.
  const pane = name === "actions" ? all("[data-pane]:not([hidden])")[0].dataset.pane : name;
  const marked = name === "actions" && !tab(name).offsetWidth ? pane : name;
  for (const each of all("[data-tab]")) each.ariaPressed = `${each.dataset.tab === marked}`;
  for (const each of all("[data-pane]")) each.hidden = each.dataset.pane !== pane;
  unfold("roster", pane === "team");
}

/** From the top. Only what is `urgent` takes the place of a message that is being typed. */
export function showActions(urgent = false) {
  if (urgent || !byId("say").contains(document.activeElement)) open("actions");
  byId("actions").scrollTop = 0;
}

/** A phone's panel is short, so a fold would open out of sight. @param {Element} [fold] */
const bringUp = (fold) => fold?.scrollIntoView({ block: "nearest" });

open("actions");
document.addEventListener("click", (event) => {
  const name = hit(event, "[data-tab]")?.dataset.tab ?? hit(event, "[data-opens]")?.dataset.opens;
  if (name) guarding(() => open(name), true);
  const fold = hit(event, "#panel summary")?.parentElement;
  const wanted = !fold?.hasAttribute("open");
  if (fold?.dataset.fold) {
    unfold(fold.dataset.fold, wanted);
    opening = wanted ? fold.dataset.fold : "";
  } else if (fold && wanted) requestAnimationFrame(() => guarding(() => bringUp(fold), true));
});
listen({
  drawn({ asking: { folds = [] } }) {
    if (!folds.includes(opening)) return;
    bringUp(all(`[data-fold="${opening}"]`)[0]);
    opening = "";
  },
});
