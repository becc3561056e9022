// The countdown on a pending move, and the latest dice over the table where the log is out of sight.
import { isLowOnScreen } from "./camera.js";

const SHOWN_MS = 4500;
const MOST_LINES = 2;
const MOST_SPOKEN = 30;
const [countdown, latest, log, spoken] = ["countdown", "latest", "log", "spoken"].map((id) => document.getElementById(id));
let newest = log.firstElementChild?.dataset.line ?? -1;
const isOver = () => document.getElementById("status").classList.contains("over");
let over = isOver();
let counting;
let timer;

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
  if (!over && (over = isOver())) {
    fresh.splice(1);
    clearNews();
  }
  speak([...fresh]);
  // Rolls, and what cites a rule, such as a reveal or a lost initiative; the rest can be seen on the table.
  const notable = fresh.filter((line) => line.querySelector(".rule, .die") && !line.querySelector("code"));
  const [rolls, others] = [true, false].map((rolled) => notable.filter((line) => Boolean(line.querySelector(".die")) === rolled));
  // The roll with the most hits is the one that mattered, and one with a place is not the clock's.
  const weight = (line) => line.querySelectorAll(".hit").length + (line.querySelector(".goto") ? 10 : 0);
  const best = rolls.reverse().sort((a, b) => weight(b) - weight(a)).slice(0, 1);
  const chosen = [...best, ...others].slice(0, MOST_LINES);
  // Failing that, the enemy's last move: on a phone the log is out of sight.
  const ours = document.querySelector("#status b")?.className;
  const theirs = fresh.find((line) => line.querySelector(".goto") && line.querySelector("b")?.className !== ours);
  if (!chosen.length && theirs) chosen.push(theirs);
  if (!chosen.length) return;
  // It keeps clear of where the news happened, or else of the player's own troops.
  const scene = [...chosen, ...fresh].map((line) => line.querySelector(".goto")).find(Boolean);
  const place = scene?.dataset.goto ?? document.getElementById("status").dataset.home;
  if (place) latest.parentNode.classList.toggle("above", isLowOnScreen(JSON.parse(place)));
  latest.replaceChildren(...fresh.filter((line) => chosen.includes(line)).reverse().map((line) => bare(line)));
  clearTimeout(timer);
  timer = setTimeout(clearNews, SHOWN_MS);
}

export const clearNews = () => latest.replaceChildren();
