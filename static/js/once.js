// A double tap, or a second try while the answer is slow to come, must not make two of anything.
{
  /** After this the same form may go again: its answer was lost, or was a file. */
  const PATIENCE_MS = 10_000;
  let last = { sent: "", at: 0 };

  /** JSON would make every file look the same. @param {string} _ @param {unknown} value */
  const named = (_, value) =>
    value instanceof File ? [value.name, value.size, value.size && value.lastModified] : value;

  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    const actions = [form.getAttribute("action"), event.submitter?.getAttribute("formaction")];
    const sent = JSON.stringify([actions, ...new FormData(form, event.submitter)], named);
    if (sent === last.sent && event.timeStamp - last.at < PATIENCE_MS) event.preventDefault();
    else last = { sent, at: event.timeStamp };
  });
  addEventListener("pageshow", (event) => event.persisted && (last = { sent: "", at: 0 }));
}
