// The countdown on a pending move, and the latest lines above the panel, where the log is out of sight.
const MOST_CHIEF = 2;
const MOST_RECENT = 7;
const MOST_FINAL = 12;
const MOST_SPOKEN = 30;
const [countdown, latest, log, spoken] = ["countdown", "latest", "log", "spoken"].map((id) => document.getElementById(id));
let newest = log.firstElementChild?.dataset.line ?? -1;
let newestWords = log.firstElementChild?.textContent;
const isOver = () => document.getElementById("status").classList.contains("over");
let over = isOver();
let counting;

export function countDown(deadline, now) {
  if (deadline === counting) return;
  counting = deadline;
  countdown.hidden = !(deadline > now);
  for (const animation of countdown.getAnimations()) animation.cancel();
  if (countdown.hidden) return;
  const timing = { duration: (deadline - now) * 1000, fill: "forwards" };
  countdown.animate({ transform: ["scaleX(1)", "scaleX(0)"] }, timing);
}

function bare(line) {
  const copy = line.cloneNode(true);
  for (const control of copy.querySelectorAll("a, button")) control.remove();
  return copy;
}

/** A screen reader is told every line, oldest first. */
function speak(lines) {
  for (const line of lines.reverse()) {
    spoken.appendChild(document.createElement("p")).textContent = bare(line).textContent;
  }
  while (spoken.children.length > MOST_SPOKEN) spoken.firstElementChild.remove();
}

export function flashNews() {
  const fresh = [...log.children].filter((line) => Number(line.dataset.line) > newest);
  newest = fresh[0]?.dataset.line ?? newest;
  // At the end both sides' secrets join the log, and old lines get new numbers.
  const ending = !over && (over = isOver());
  if (ending) {
    // The last line seen has new words if it was of a move that was then cut short.
    const seen = fresh.slice(0, MOST_FINAL).findIndex((line) => line.textContent === newestWords);
    fresh.splice(seen < 0 ? MOST_FINAL : seen);
  }
  newestWords = log.firstElementChild?.textContent;
  speak([...fresh]);
  for (const line of fresh) line.classList.add("now");
  if (!latest || !fresh.length) return;
  // With nothing picked up all of these are shown, and otherwise the chief ones.
  const chief = chiefOf(fresh).slice(0, ending ? 1 : MOST_CHIEF);
  if (!chief.length && !ending) chief.push(...stillBeingRead());
  const recent = [...log.children].filter((line, index) => (index < MOST_RECENT || chief.includes(line)) && !line.querySelector("code"));
  const copies = recent.reverse().map((line) => {
    const copy = bare(line);
    copy.classList.toggle("chief", chief.includes(line));
    return copy;
  });
  latest.replaceChildren(...copies);
}

/** Somebody else's plain move must not sweep away the roll that a player is reading. */
function stillBeingRead() {
  const shown = [...latest.querySelectorAll(".chief")].map((line) => line.dataset.line);
  return [...log.children].slice(0, MOST_RECENT).filter((line) => shown.includes(line.dataset.line));
}

/** A roll, and what cites a rule, such as a reveal or a lost initiative. The rest can be seen on the table. */
function chiefOf(lines) {
  const notable = lines.filter((line) => line.querySelector(".rule, .die") && !line.querySelector("code"));
  const [rolls, others] = [true, false].map((rolled) => notable.filter((line) => Boolean(line.querySelector(".die")) === rolled));
  // The roll with the most hits is the one that mattered, and one with a place is not the clock's.
  const weight = (line) => line.querySelectorAll(".hit").length + (line.querySelector(".goto") ? 10 : 0);
  const best = rolls.reverse().sort((a, b) => weight(b) - weight(a)).slice(0, 1);
  return [...best, ...others];
}

export const clearNews = () => latest?.replaceChildren();
latest?.addEventListener("click", () => {
  clearNews();
  document.querySelector("[data-tab=log]").click();
});
