// What several pages of the console are made of.
import { get, SLOW_MS } from "../shared/api.js";
import { button, el, quiet, refill } from "../shared/dom.js";
import { action } from "../shared/feedback.js";
import { afterTyping } from "../shared/forms.js";
import { _, day, moment } from "../shared/words.js";

export const EVERY_DOOR = "*";

/** A door that is in no fleet may have no name. */
export const doorName = (name) => name || _("This door");
export const doorNames = (doors) => doors.map(({ name }) => name).filter(Boolean);

export const tile = (label, value, tone = "") =>
  el(`div.card.tile.${tone}`, {}, el("span", {}, label), el("strong", {}, value));

/** On a phone each row becomes a block, and its cells are named by `data-label`. */
export const row = (headings, cells) =>
  el(
    "tr",
    {},
    cells.map((cell, index) => el("td", { "data-label": headings[index] }, cell)),
  );

/** A column of buttons has the heading null. */
export function table(headings, lines, look = "") {
  const heading = (text) => el("th", { scope: "col" }, text ?? el("span.unseen", {}, _("Actions")));
  const body =
    lines instanceof Element
      ? lines
      : el(
          "tbody",
          {},
          lines.map((cells) => row(headings, cells)),
        );
  return el(`div.card.table.${look}`, {}, el("table", {}, el("thead", {}, el("tr", {}, headings.map(heading))), body));
}

export function pager(offset, size, total, go) {
  const range = { first: offset + 1, last: Math.min(offset + size, total), total };
  const turn = (text, to) => button("", text, () => go(to), { disabled: to < 0 || to >= total });
  return el(
    "div.row.spread",
    {},
    quiet(_("{first} to {last} of {total}", range)),
    total > size && el("div.buttons", {}, turn(_("Previous"), offset - size), turn(_("Next"), offset + size)),
  );
}

/** What a page was narrowed to. It outlasts a reload, and goes with the sign-in. */
export const remembered = (page) => JSON.parse(sessionStorage[`filters/${page}`] ?? "{}");

export function remember(page, values) {
  sessionStorage[`filters/${page}`] = JSON.stringify(values);
}

export function goTo(page, values) {
  remember(page, values);
  location.hash = page;
}

/** `onChange` is called once what the fields hold has been remembered. */
export function filters(page, onChange, ...fields) {
  const node = el("form.filters", { role: "search", onsubmit: (event) => event.preventDefault() }, fields);
  function changed() {
    if (!node.isConnected || !node.checkValidity()) return;
    remember(page, Object.fromEntries(new FormData(node)));
    onChange();
  }
  const soon = afterTyping(changed);
  node.addEventListener("input", ({ target }) => (target.matches("select") ? changed() : soon()));
  return node;
}

/** A button that saves an answer as a file. A plain link could not carry the token. */
export const downloadButton = (text, wanted) =>
  action("", text, async () => {
    const { path, query, name } = wanted();
    const href = URL.createObjectURL(await get(path, query, { blob: true, patience: SLOW_MS }));
    el("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  });

export function earPicture(path, alt, signal) {
  const picture = el("img.ear", { alt });
  function show(file) {
    picture.src = URL.createObjectURL(file);
    signal.addEventListener("abort", () => URL.revokeObjectURL(picture.src));
  }
  const missing = () => picture.replaceWith(el("div.ear", {}, _("No picture")));
  get(path, {}, { blob: true, signal }).then(show, missing);
  return picture;
}

/** A secret that is shown once. */
export function secret(about, text) {
  const copy = action("", _("Copy"), async () => {
    await navigator.clipboard.writeText(text);
    copy.textContent = _("Copied");
  });
  return [el("p", {}, about), el("div.row.secret", {}, el("code", {}, text), copy)];
}

export const hoursInWords = (schedule) =>
  ({ always: _("Any time"), never: _("Never") })[schedule] ?? el("span", { dir: "ltr" }, schedule);

/** What narrows their groups. */
export function ownLimits(person) {
  return [
    person.schedule !== "always" && hoursInWords(person.schedule),
    person.valid_from && _("From {time}", { time: day(person.valid_from) }),
    person.valid_until && _("Until {time}", { time: day(person.valid_until) }),
    person.visit_from && _("From {time}", { time: moment(person.visit_from) }),
    person.visit_until && _("Until {time}", { time: moment(person.visit_until) }),
  ].map((limit) => limit && el("div.quiet", {}, limit));
}

/** For rows that are all here already. `line(item)` makes the cells of one. */
export function pagedTable(headings, items, line, size = 50) {
  const node = el("div.stack");
  function show(offset) {
    refill(
      node,
      table(headings, items.slice(offset, offset + size).map(line)),
      pager(offset, size, items.length, show),
    );
    if (node.isConnected) node.scrollIntoView({ block: "start" });
  }
  show(0);
  return node;
}
