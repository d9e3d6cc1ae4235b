// What each column of a sheet, and each value of a status, is taken for.
import { card, el, quiet, typed } from "../shared/dom.js";
import { choice, select } from "../shared/forms.js";
import { _ } from "../shared/words.js";
import { detailName } from "./event_line.js";
import { table } from "./parts.js";

const TARGETS = {
  first_name: _("First name"),
  last_name: _("Last name"),
  suspended: _("Status, where yes means suspended"),
  active: _("Status, where yes means active"),
  field: _("Keep it as a field"),
  ignore: _("Ignore it"),
};
const MEANINGS = [
  ["", _("Choose…")],
  ["active", _("Active")],
  ["suspended", _("Suspended")],
];

const targetName = (target) => TARGETS[target] ?? detailName(target);

/** `mapping` takes the answers, and `changed` is called after each. */
export function columnsPart({ columns, targets }, mapping, changed) {
  const unknown = columns.filter(({ column }) => !column);
  function line({ heading, column, examples }) {
    function onchange({ target }) {
      mapping.columns[heading] = target.value;
      changed();
    }
    const value = mapping.columns[heading] ?? column;
    const options = [...(value ? [] : [["", _("Choose…")]]), ...targets.map((target) => [target, targetName(target)])];
    const picker = select(options, { value, onchange, "aria-label": heading, "aria-invalid": !value && "true" });
    return [el("strong", {}, typed(heading)), quiet(typed(examples.slice(0, 4).join(" · "))), picker];
  }
  const lines = table(
    [_("Column"), _("Examples"), _("Taken for")],
    [...unknown, ...columns.filter(({ column }) => column)].map(line),
  );
  if (!unknown.length) return el("details", {}, el("summary", {}, _("How the columns were read")), lines);
  return [
    el(
      "p.note.warn",
      {},
      _("Say what these columns hold. One of them might limit somebody's access, so none is guessed."),
    ),
    lines,
  ];
}

export function valuesPart({ unknown_values: unknown }, mapping, changed) {
  return Object.entries(unknown).map(([heading, cells]) => {
    const answers = (mapping.values[heading] ??= {});
    const ask = (cell) =>
      choice(typed(cell), MEANINGS, {
        value: answers[cell],
        onchange({ target }) {
          answers[cell] = target.value;
          if (cells.every((one) => answers[one])) changed();
        },
      });
    return card(
      _("What does each value of {name} mean?", { name: heading }),
      el("div.filters.short", {}, cells.map(ask)),
    );
  });
}
