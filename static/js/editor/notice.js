// Telling the author what went wrong.
const notice = document.getElementById("notice");

export function warn(message = "", conflict = false) {
  notice.hidden = !message;
  notice.firstElementChild.textContent = message;
  document.getElementById("conflict").hidden = !conflict;
}

/** Wraps a listener that asks the server, so that a refusal is shown. */
export const warily = (act) => async (event) => {
  if (event?.type === "submit") event.preventDefault();
  try {
    await act(event);
  } catch (error) {
    warn(error.message, error.status === 409);
  }
};

notice.addEventListener("click", ({ target }) => target.closest("button") || warn());
