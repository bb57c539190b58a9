// A control's field reaches the text when it is left, which a shortcut does not do.

/** Hands what has been typed into the focused control to the text, and keeps the focus there. */
export function commitField() {
  const field = document.activeElement;
  if (!(field instanceof HTMLElement) || !field.matches(".write :is(input, textarea)")) return;
  field.blur();
  field.focus();
}
