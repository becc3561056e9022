// The countdown on a pending move, and the latest lines above the panel, where the log is out of sight.
import { all, byId } from "../page/dom.js";

const MOST_CHIEF = 2;
const MOST_RECENT = 7;
const MOST_FINAL = 12;
const MOST_SPOKEN = 30;
const [countdown, spoken] = ["countdown", "spoken"].map(byId);
const latest = document.getElementById("latest");
const logged = () => all("#log > li");
let newest = Number(logged()[0]?.dataset.line ?? -1);
let newestWords = logged()[0]?.textContent;
const isOver = () => byId("status").classList.contains("over");
let over = isOver();
/** @type {number | undefined} */
let counting;

/** @param {number} deadline @param {number} now In seconds. */
export function countDown(deadline, now) {
  if (deadline === counting) return;
  counting = deadline;
  countdown.hidden = !(deadline > now);
  for (const animation of countdown.getAnimations()) animation.cancel();
  if (countdown.hidden) return;
  /** @type {KeyframeAnimationOptions} */
  const timing = { duration: (deadline - now) * 1000, fill: "forwards" };
  countdown.animate({ transform: ["scaleX(1)", "scaleX(0)"] }, timing);
}

/** @param {HTMLElement} line */
function bare(line) {
  const copy = /** @type {HTMLElement} */ (line.cloneNode(true));
  copy.removeAttribute("id");
  for (const control of copy.querySelectorAll("a, button")) control.remove();
  return copy;
}

/** A screen reader is told every line, oldest first. @param {HTMLElement[]} lines */
function speak(lines) {
  for (const line of lines.reverse()) {
    spoken.appendChild(document.createElement("p")).textContent = bare(line).textContent;
  }
  while (spoken.children.length > MOST_SPOKEN) spoken.children[0].remove();
}

export function flashNews() {
  const fresh = logged().filter((line) => Number(line.dataset.line) > newest);
  newest = Number(fresh[0]?.dataset.line ?? newest);
  // At the end both sides' secrets join the log, and old lines get new numbers.
  const ending = !over && (over = isOver());
  if (ending) {
    // The last line seen has new words if it was of a move that was then cut short.
    const seen = fresh.slice(0, MOST_FINAL).findIndex((line) => line.textContent === newestWords);
    fresh.splice(seen < 0 ? MOST_FINAL : seen);
  }
  newestWords = logged()[0]?.textContent;
  speak([...fresh]);
  for (const line of fresh) line.classList.add("now");
  if (!latest || !fresh.length) return;
  // With nothing picked up all of these are shown, and otherwise the chief ones.
  const chief = chiefOf(fresh).slice(0, ending ? 1 : MOST_CHIEF);
  if (!chief.length && !ending) chief.push(...stillBeingRead());
  const recent = logged().filter(
    (line, index) => (index < MOST_RECENT || chief.includes(line)) && !line.querySelector("code"),
  );
  const copies = recent.reverse().map((line) => {
    const copy = bare(line);
    copy.classList.toggle("chief", chief.includes(line));
    return copy;
  });
  latest.replaceChildren(...copies);
  keepTheRoll(latest);
}

/** What came of a roll, such as three kills, must not push its dice out of sight. @param {Element} box */
function keepTheRoll(box) {
  const roll = box.querySelector(".chief.now:has(.die)");
  if (!roll) return;
  const lines = [...box.children];
  const later = lines.slice(lines.indexOf(roll) + 1, -1).filter((line) => !line.matches(".chief"));
  const isCut = () => roll.getBoundingClientRect().top < box.getBoundingClientRect().top;
  while (later.length && isCut()) later.shift()?.remove();
}

/** Somebody else's plain move must not sweep away the roll that a player is reading. */
function stillBeingRead() {
  const shown = all("#latest .chief").map((line) => line.dataset.line);
  return logged()
    .slice(0, MOST_RECENT)
    .filter((line) => shown.includes(line.dataset.line));
}

/**
 * A roll, and what cites a rule, such as a reveal. The rest can be seen on the table.
 * @param {HTMLElement[]} lines
 */
function chiefOf(lines) {
  const notable = lines.filter(
    (line) => line.querySelector(".rule, .die") && !line.querySelector("code"),
  );
  const [rolls, others] = [true, false].map((rolled) =>
    notable.filter((line) => Boolean(line.querySelector(".die")) === rolled),
  );
  // The roll that mattered is marked, or has the most hits. One with a place is not the clock's.
  const weight = (/** @type {HTMLElement} */ line) =>
    line.querySelectorAll(".hit").length + (line.querySelector(".goto, .decisive") ? 10 : 0);
  const best = rolls
    .reverse()
    .sort((a, b) => weight(b) - weight(a))
    .slice(0, 1);
  return [...best, ...others];
}

export const clearNews = () => latest?.replaceChildren();
latest?.addEventListener("click", () => setTimeout(clearNews));
