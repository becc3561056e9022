// The tree follows the list as it is typed, and the list follows corrections made on the tree.
const PAUSE_MS = 250;
// Far over the reader's own limit, but short of what a server refuses unread.
const MOST_SENT = 400_000;
const form = document.getElementById("force");
const { text, file } = form.elements;
let asked = 0;
let timer;

async function ask(button, rewrites) {
  clearTimeout(timer);
  const mine = ++asked;
  const body = new FormData(form);
  if (button) body.set(button.name, button.value);
  body.set("text", text.value.slice(0, MOST_SENT));
  if (file.files[0]) body.set("file", file.files[0].slice(0, MOST_SENT));
  file.value = "";
  form.setAttribute("aria-busy", "true");
  const html = await fetch("", { method: "POST", body }).then((answer) => answer.text(), () => "");
  if (mine !== asked) return;
  form.removeAttribute("aria-busy");
  const page = new DOMParser().parseFromString(html, "text/html");
  if (!page.getElementById("understood")) {
    const line = Object.assign(document.createElement("p"), { className: "refusal" });
    line.textContent = "No answer from the server. Your list is still here: try again.";
    return document.getElementById("understood").replaceChildren(line);
  }
  for (const id of ["understood", "shelf"]) {
    document.getElementById(id).replaceChildren(...page.getElementById(id).childNodes);
  }
  if (rewrites) text.value = page.getElementById("text").value;
}

text.addEventListener("input", () => {
  clearTimeout(timer);
  asked++;
  form.setAttribute("aria-busy", "true");
  timer = setTimeout(ask, PAUSE_MS);
});
form.addEventListener("change", ({ target }) => target.matches("select, [type=file]") && ask(null, true));
form.addEventListener("submit", (event) => {
  if (event.submitter?.name === "use") return;
  event.preventDefault();
  ask(event.submitter, ["edit", "cure", "load"].includes(event.submitter?.name));
});
