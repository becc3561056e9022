// With "ready", a side adds a random value of its own to the umpire's dice (SE-16).
// It is the same for as long as the page is open, so that a double tap is still one command.
const digits = (byte) => byte.toString(16).padStart(2, "0");
const shake = Array.from(crypto.getRandomValues(new Uint8Array(8)), digits).join("");

// On the window, so that it comes after whatever fills the command in.
window.addEventListener("htmx:configRequest", ({ detail: { parameters } }) => {
  const command = JSON.parse(parameters.command ?? "{}");
  if (command.type === "ready") parameters.command = JSON.stringify({ ...command, shake });
});
