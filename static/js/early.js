// On a slow link a page shows long before its scripts have come. What is typed or chosen meanwhile
// is held back, and entered again once they are all listening.
{
  /** @typedef {{value: string, checked: boolean, changed: boolean}} Entry */
  /** @type {Map<HTMLInputElement, Entry>} In the order in which they were last touched. */
  const held = new Map();

  /** @param {Event} event */
  const hold = (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const { value, checked } = field;
    event.stopImmediatePropagation();
    held.delete(field);
    held.set(field, { value, checked, changed: event.type === "change" });
  };

  const release = () => {
    for (const type of ["input", "change"]) removeEventListener(type, hold, true);
    for (const [field, { value, checked, changed }] of held) {
      // An earlier entry, such as a preset, may have just filled this field in.
      if (field.value !== value) field.value = value;
      if (field.checked !== checked) field.checked = checked;
      field.dispatchEvent(new Event("input", { bubbles: true }));
      if (changed) field.dispatchEvent(new Event("change", { bubbles: true }));
    }
  };

  for (const type of ["input", "change"]) addEventListener(type, hold, true);
  document.addEventListener("DOMContentLoaded", release, { once: true });
}
