// A command is its form's `data-base`, then the form's fields, then its button's `data-send`.
import { complain } from "../commands.js";

function valueOf(field) {
  if (field.type === "checkbox" && !field.matches("[data-list]")) return field.checked;
  if (field.type === "number") return field.valueAsNumber;
  return field.matches("[data-json]") ? JSON.parse(field.value) : field.value;
}

function fill(command, field) {
  if (field.matches("[data-merge]")) return Object.assign(command, JSON.parse(field.value));
  const unticked = field.matches("[type=radio], [data-list]") && !field.checked;
  if (!field.name || field.value === "" || unticked) return;
  const path = field.name.split(".");
  const last = path.pop();
  const owner = path.reduce((part, name) => (part[name] ??= {}), command);
  if (field.matches("[data-list]")) (owner[last] ??= []).push(valueOf(field));
  else owner[last] = valueOf(field);
}

/** The button's command, or null if its form is not filled in properly. */
export function commandOf(button) {
  const form = button.matches("[data-alone]") ? null : button.closest("form[data-base]");
  if (form && !form.reportValidity()) return null;
  const needed = form?.querySelector("[data-needed]");
  if (needed && !needed.value) {
    complain(needed.dataset.needed);
    return null;
  }
  const command = JSON.parse(form?.dataset.base ?? "{}");
  for (const field of form?.querySelectorAll("input, select, textarea") ?? []) {
    // The fields of a scope count only for the buttons in it.
    if (field.closest("[data-scope]")?.contains(button) !== false) fill(command, field);
  }
  if (form?.dataset.oneOf && !command[form.dataset.oneOf]) {
    complain("Tick at least one stand.");
    return null;
  }
  return Object.assign(command, JSON.parse(button.dataset.send));
}

document.addEventListener("click", ({ target, clientX, clientY }) => {
  const photo = target.closest("[data-photo]");
  if (!photo) return;
  const point = new DOMPoint(clientX, clientY).matrixTransform(photo.getScreenCTM().inverse());
  const { width, height } = photo.viewBox.baseVal;
  const share = (part) => Math.min(1, Math.max(0, Math.round(part * 1000) / 1000));
  const pin = { photo: Number(photo.dataset.photo), x: share(point.x / width), y: share(point.y / height) };
  const form = photo.closest("form");
  form.elements["spot.pin"].value = JSON.stringify(pin);
  for (const dot of form.querySelectorAll(".picked")) {
    dot.toggleAttribute("hidden", !photo.contains(dot));
    dot.setAttribute("transform", `translate(${pin.x * width} ${pin.y * height})`);
  }
});

// Enter in a field must not pick one of the results.
document.addEventListener("submit", (event) => event.target.matches("[data-base]") && event.preventDefault());
