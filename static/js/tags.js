// A tag in the player's own words.
import { send } from "./commands.js";

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.id !== "tag") return;
  event.preventDefault();
  if (await send({ ...JSON.parse(form.dataset.blank), text: form.elements.text.value })) form.reset();
});
