import { call, get } from "../shared/api.js";
import { cancelButton, confirmThen, openDialog } from "../shared/dialog.js";
import { button, fill, quiet, typed } from "../shared/dom.js";
import { empty, loaded } from "../shared/feedback.js";
import { field, form, submitButton } from "../shared/forms.js";
import { _, day } from "../shared/words.js";
import { setAtTheStation } from "./groups.js";
import { table } from "./parts.js";

const inFull = (date) => day(date, { dateStyle: "full" });

function add() {
  return openDialog(_("Add holiday"), (close) => {
    async function submit(data, once) {
      await call("POST", "/holidays", Object.fromEntries(data), { once });
      close();
      return _("Added {name}.", { name: inFull(data.get("date")) });
    }
    const fields = [
      field(_("Day"), { name: "date", type: "date", required: true }),
      field(_("Name"), { name: "name" }),
    ];
    return form(submit, fields, submitButton(_("Save")), cancelButton(close));
  });
}

export function holidays({ me, signal, tools }) {
  const editable = me.role !== "terminal";
  async function remove(date) {
    const erase = (once) => call("DELETE", `/holidays/${date}`, null, { once });
    await confirmThen(
      _("Remove {name}?", { name: inFull(date) }),
      _("It becomes an ordinary day again."),
      _("Remove"),
      erase,
    );
    list.reload();
  }
  const line = ({ date, name }) => [
    inFull(date),
    name && typed(name),
    editable && button(".link.danger", _("Remove"), () => remove(date)),
  ];
  const draw = ({ holidays }) =>
    holidays.length ? table([_("Day"), _("Name"), null], holidays.map(line)) : empty(_("No holidays yet"));
  const list = loaded(signal, (options) => get("/holidays", {}, options), draw);
  fill(tools, editable && button(".primary", _("Add holiday"), () => add().then(list.reload)));
  const about = _("On a holiday no door stands open, and only groups that say so let their members in.");
  return [quiet(about), !editable && setAtTheStation(), list];
}
