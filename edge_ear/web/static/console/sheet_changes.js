// What a sheet would do, or did, to each person.
import { badge, el, quiet, typed } from "../shared/dom.js";
import { _, listed, number } from "../shared/words.js";
import { detailName } from "./event_line.js";
import { pagedTable, tile } from "./parts.js";

const ACTIONS = {
  add: [_("New"), "good"],
  change: [_("Changed"), ""],
  same: [_("Unchanged"), ""],
  missing: [_("Missing, so suspended"), "bad"],
  removed: [_("Removed earlier, so left out"), "warn"],
};

function valueInWords(value) {
  if (typeof value === "boolean") return value ? _("Yes") : _("No");
  if (Array.isArray(value)) return listed(value.map(String));
  if (value && typeof value === "object")
    return listed(Object.entries(value).map(([name, text]) => `${name}: ${text}`));
  return value === "always" ? _("Any time") : String(value ?? "");
}

function difference([name, { from, to }], action) {
  const [was, is] = name === "pin" ? [from && "••••", to && "••••"] : [valueInWords(from), valueInWords(to)];
  if (action === "add")
    return (
      !["name", "number"].includes(name) && to && el("span", {}, el("span.hint", {}, detailName(name), ": "), typed(is))
    );
  return el(
    "span",
    {},
    el("span.hint", {}, detailName(name), ": "),
    was && [el("del", {}, typed(was)), " "],
    el("ins", {}, typed(is || _("None"))),
  );
}

const line = ({ action, line: at, person, changes, kept }) => [
  [typed(person), at && quiet(_("Line {number}", { number: at }))],
  badge(...ACTIONS[action]),
  [
    el(
      "div.differences",
      {},
      Object.entries(changes).map((change) => difference(change, action)),
    ),
    kept.length > 0 && quiet(_("Not lifted unless you allow it: {what}", { what: listed(kept.map(detailName)) })),
  ],
];

export function changesPart({ columns, counts, rows }) {
  const counted = Object.entries(ACTIONS).filter(
    ([action]) => counts[action] || ["add", "change", "same"].includes(action),
  );
  const unlisted = counts.add + counts.change + counts.missing + counts.removed > rows.length;
  return [
    el(
      "div.tiles",
      {},
      counted.map(([action, [words, tone]]) => tile(words, number(counts[action]), counts[action] ? tone : "")),
    ),
    counts.add > 0 &&
      !columns.some(({ column }) => column === "groups") &&
      el("p.note.warn", {}, _("The sheet gives no groups, so new people are in Everyone, which has every door.")),
    rows.length > 0 && pagedTable([_("Person"), _("What"), _("Details")], rows, line),
    unlisted && quiet(_("Only the first {count} are listed.", { count: rows.length })),
  ];
}
