// Labelled fields, and forms that keep what was typed whatever goes wrong.
import { get } from "./api.js";
import { button, el, fill, say } from "./dom.js";
import { notify, problemLine, reporting, sentence, whileBusy } from "./feedback.js";
import { icon } from "./icons.js";
import { _ } from "./words.js";

// A year typed as 27 would otherwise be taken for the year 27.
const YEARS = {
  date: { min: "1900-01-01", max: "2199-12-31" },
  "datetime-local": { min: "1900-01-01T00:00", max: "2199-12-31T23:59" },
};
const TYPING_MS = 250;
let made = 0;

function labelled(label, control, help) {
  control.id = `field-${++made}`;
  const note = help && el("small", { id: `${control.id}-help` }, help);
  if (note) control.setAttribute("aria-describedby", note.id);
  return el("div.field", {}, el("label", { for: control.id }, label), control, note);
}

/** `suggestions` are offered while typing. */
export function input({ suggestions, ...attributes }) {
  const dir = (attributes.type ?? "text") === "text" && !attributes.placeholder && "auto";
  const node = el("input", { autocomplete: "off", dir, ...YEARS[attributes.type], ...attributes });
  if (suggestions?.length) {
    node.append(
      el(
        "datalist",
        { id: `list-${++made}` },
        suggestions.map((value) => el("option", { value })),
      ),
    );
    node.setAttribute("list", node.firstChild.id);
  }
  return node;
}

export const field = (label, { help, ...attributes }) => labelled(label, input(attributes), help);

/** `options` are pairs of a value and its words. */
export const select = (options, { value: chosen, ...attributes }) =>
  el(
    "select",
    attributes,
    options.map(([value, words]) => el("option", { value, selected: value === chosen }, words)),
  );

export const choice = (label, options, { help, ...attributes }) => labelled(label, select(options, attributes), help);

export const tick = (label, attributes) =>
  el("label.tick", {}, el("input", { type: "checkbox", ...attributes }), el("span", {}, label));

export const group = (legend, ...content) => el("fieldset.stack", {}, el("legend", {}, legend), content);

export function afterTyping(work) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, TYPING_MS);
  };
}

/** A schedule, with the server's reading of it underneath. `ifEmpty` says what no hours mean. */
export function hoursField(label, name, value, ifEmpty) {
  const reading = el("span", { "aria-live": "polite" });
  const box = input({ name, value: value === "always" ? "" : value, dir: "ltr", placeholder: "Mon-Fri 08:00-18:00" });
  async function read() {
    const text = box.value.trim();
    let [words, wrong] = [ifEmpty, false];
    try {
      if (text) words = _("Read as: {hours}", { hours: (await get("/schedule", { text })).schedule });
    } catch (error) {
      [words, wrong] = [sentence(error), true];
    }
    if (text !== box.value.trim()) return;
    say(reading, words);
    reading.className = wrong ? "wrong" : "";
  }
  box.addEventListener("input", afterTyping(read));
  read();
  return labelled(label, box, reading);
}

/** Rows that can be added and taken away. `row(value)` makes the inputs of one. */
export function rows(values, row, addText) {
  const list = el("div.stack.tight");
  const add = button(".link", addText, () => append().querySelector("input").focus());
  function append(value) {
    const remove = () => {
      line.dispatchEvent(new Event("input", { bubbles: true }));
      line.remove();
      add.focus();
    };
    const line = el(
      "div.row",
      {},
      row(value),
      button(".plain.square", icon("close"), remove, { "aria-label": _("Remove this line") }),
    );
    return list.appendChild(line);
  }
  values.forEach((value) => append(value));
  return [list, el("div", {}, add)];
}

/**
 * `submit(data, once)` gets a key that stays the same until something is edited, so a repeat after a lost answer
 * does nothing twice. A failure shows beside the buttons, which stay in sight, and goes with the next edit.
 */
export function form(submit, fields, ...controls) {
  const problem = problemLine();
  const node = el("form.stack", {}, fields, el("div.foot", {}, problem, el("div.buttons", {}, controls)));
  let once = crypto.randomUUID();
  function forgetFailure() {
    fill(problem);
    for (const marked of node.querySelectorAll("[aria-invalid]")) marked.ariaInvalid = null;
  }
  function pointAt(name) {
    const control = name && node.querySelector(`[name="${CSS.escape(name)}"]`);
    if (!control) return;
    control.closest("details")?.setAttribute("open", "");
    control.ariaInvalid = "true";
    control.focus();
    control.scrollIntoView({ block: "center" }); // or the buttons and the message would cover it
  }
  async function send(data) {
    forgetFailure();
    try {
      const done = await submit(data, once);
      once = crypto.randomUUID();
      if (typeof done === "string") notify(done);
    } catch (error) {
      pointAt(error.field);
      throw error;
    }
  }
  node.addEventListener("input", () => {
    once = crypto.randomUUID();
    forgetFailure();
  });
  node.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    const data = new FormData(node, event.submitter);
    whileBusy(event.submitter ?? node, () => reporting(problem, () => send(data)));
  });
  return node;
}

export const submitButton = (text, look = ".primary") => el(`button${look}`, {}, text);

/** A failure that the page found by itself, about the field called `name`. */
export const refusal = (message, name) => Object.assign(new Error(message), { field: name });

/** Buttons of which one is pressed. `options` are pairs of a value and its words. */
export function segments(label, options, chosen, onChoose) {
  const node = el("div.segments", { role: "group", "aria-label": label });
  function choose(value, { currentTarget }) {
    for (const one of node.children) one.ariaPressed = one === currentTarget;
    onChoose(value);
  }
  const one = ([value, words]) =>
    button("", words, (event) => choose(value, event), { "aria-pressed": String(value === chosen) });
  return fill(node, options.map(one));
}
