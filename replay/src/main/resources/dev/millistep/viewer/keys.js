/** The keys that type a number. */
const NUMBER_KEY = /^(\d|Backspace|Delete|Tab|Shift)$/;

/**
 * Binds keys to actions, and leaves a control that has the focus the keys that it needs itself.
 *
 * @param {Record<string, (event: KeyboardEvent) => void>} actions by the key's name, with letters in lower case
 */
export function bindKeys(actions) {
  addEventListener("keydown", (event) => {
    const { target, key } = event;
    // Some layouts need Alt or AltGr for the brackets.
    if (event.metaKey || ((event.ctrlKey || event.altKey) && key !== "[" && key !== "]")) return;
    if (target instanceof HTMLInputElement && target.type !== "range") {
      if (target.type !== "number" || NUMBER_KEY.test(key)) return;
      // Any other key ends the typing, and Enter and Escape do no more than that.
      target.blur();
      if (key === "Escape") return;
    }
    if (key === " " && target instanceof HTMLButtonElement) return;
    const action = actions[key.length === 1 ? key.toLowerCase() : key];
    if (!action) return;
    event.preventDefault();
    action(event);
  });
  // A button that kept the focus after a click would take the space bar from play and pause.
  addEventListener("click", ({ detail }) => {
    if (detail > 0 && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
  });
}
