// The countdown on a pending move, and the newest log lines over the table.
const SHOWN_MS = 6000;
const MOST_LINES = 4;
const [countdown, latest, log] = ["countdown", "latest", "log"].map((id) => document.getElementById(id));
let newest = log.firstElementChild?.dataset.line ?? -1;
let timer;

export function countDown(seconds) {
  countdown.hidden = !(seconds > 0);
  for (const animation of countdown.getAnimations()) animation.cancel();
  if (seconds > 0) {
    countdown.animate({ transform: ["scaleX(1)", "scaleX(0)"] }, { duration: seconds * 1000, fill: "forwards" });
  }
}

export function flashNews() {
  const fresh = [...log.children].filter((line) => Number(line.dataset.line) > newest);
  if (!fresh.length) return;
  newest = fresh[0].dataset.line;
  const lines = fresh.slice(0, MOST_LINES).reverse();
  latest.replaceChildren(...lines.map((line) => line.cloneNode(true)));
  clearTimeout(timer);
  timer = setTimeout(clearNews, SHOWN_MS);
}

export const clearNews = () => latest.replaceChildren();
