// Sending commands with htmx, and showing what came of them.
const NOTICE_MS = 7000;
const notice = document.getElementById("notice");
const page = crypto.getRandomValues(new Uint32Array(3)).join("-");
let seen = 0;
let sent = 0;
let timer;

/** Tell it which state the buttons on the screen belong to. */
export function shownAt(seq) {
  seen = seq;
}

export const wasAccepted = (xhr) => xhr.status === 200 && !xhr.getResponseHeader("Refused");

/** Resolves to whether the command was accepted. */
export function send(command, { quiet = false } = {}) {
  const source = document.createElement("span");
  source.id = `sent-${++sent}`;
  source.dataset.command = JSON.stringify(command);
  document.body.append(source);
  let accepted = false;
  source.addEventListener("htmx:afterRequest", ({ detail }) => (accepted = wasAccepted(detail.xhr)));
  const swap = quiet ? "none" : "innerHTML";
  const request = htmx.ajax("POST", "command", { source, target: notice, swap });
  return request.then(() => accepted, () => false).finally(() => source.remove());
}

export const clearNotice = () => notice.replaceChildren();

export function complain(words) {
  const line = Object.assign(document.createElement("p"), { className: "refusal" });
  line.textContent = words;
  notice.replaceChildren(line);
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = document.querySelector("[name=csrfmiddlewaretoken]").value;
  if (!detail.elt.dataset.command) return;
  detail.parameters.command = detail.elt.dataset.command;
  // The same button on the same state has the same key, so a double tap acts once.
  detail.parameters.key = `${page}/${seen}/${detail.elt.id}`;
});

for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(name, ({ detail }) => {
    if (detail.requestConfig.verb === "post") complain("No answer from the server. Try again.");
  });
}

new MutationObserver(() => {
  clearTimeout(timer);
  if (notice.children.length) timer = setTimeout(clearNotice, NOTICE_MS);
}).observe(notice, { childList: true });

// A panel is redrawn under the player's hands, and must keep what they have opened or are holding.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, node) =>
  name !== "open" && !(name === "value" && node.id === "tag-text") && !(name === "class" && node.classList.contains("holding"));
