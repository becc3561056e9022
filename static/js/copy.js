// "Copy" buttons. Plain HTTP has no clipboard API, but the old command works everywhere.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  button.previousElementSibling.select();
  if (document.execCommand("copy")) button.textContent = "Copied";
});
