import { button, el, fill } from "./dom.js";
import { notify } from "./feedback.js";
import { form, submitButton } from "./forms.js";
import { icon } from "./icons.js";
import { _ } from "./words.js";

let made = 0;

/** `build(close, signal)` makes its content. Resolves when it closes, with what `close` was given. */
export function openDialog(title, build, look = "") {
  const open = new AbortController();
  const heading = el("h2", { id: `dialog-${++made}` }, title);
  const dialog = el(`dialog.${look}`, { "aria-labelledby": heading.id });
  let outcome;
  function close(value) {
    outcome = value;
    dialog.close();
  }
  const cross = button(".plain.square", icon("close"), () => close(), { "aria-label": _("Close") });
  const body = el("div.body.stack", {}, build(close, open.signal));
  notify("");
  document.body.append(fill(dialog, el("div.title", {}, heading, cross), body));
  dialog.showModal();
  // Not a field that is filled in already: on a phone, the keyboard would hide what was opened to be read.
  const first = body.querySelector("[autofocus], input:not([type=checkbox])");
  if (!first?.value) first?.focus();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      open.abort();
      dialog.remove();
      resolve(outcome);
    });
  });
}

export const cancelButton = (close, more) => button("", _("Cancel"), () => close(), more);

/** Resolves with true once `work` has been done. If that fails, the question stays open with the reason. */
export function confirmThen(title, advice, verb, work = () => {}, look = ".dangerous") {
  return openDialog(title, (close) => {
    const submit = async (_data, once) => {
      await work(once);
      close(true);
    };
    const lines = [advice].flat().map((line) => el("p", {}, line));
    return form(submit, lines, submitButton(verb, look), cancelButton(close, { autofocus: true }));
  });
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
