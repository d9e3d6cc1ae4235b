import { call, get } from "../shared/api.js";
import { cancelButton, confirmThen, openDialog } from "../shared/dialog.js";
import { button, el, quiet, refill, typed } from "../shared/dom.js";
import { loaded, notify } from "../shared/feedback.js";
import {
  field,
  form,
  group as fieldGroup,
  hoursField,
  input,
  refusal,
  rows,
  submitButton,
  tick,
} from "../shared/forms.js";
import { _, listed, number } from "../shared/words.js";
import { doorNames, EVERY_DOOR, goTo, hoursInWords, table } from "./parts.js";

export const setAtTheStation = () =>
  el("p.note", {}, _("This device is a terminal, so these are changed at its station."));

function doorTicks(group, doors) {
  const names = [...new Set([...doorNames(doors), ...group.doors])].filter((name) => name !== EVERY_DOOR);
  const all = group.doors.includes(EVERY_DOOR);
  const some = el(
    "div.stack.tight",
    { hidden: all },
    el(
      "div.ticks",
      {},
      names.map((name) => tick(typed(name), { name: "doors", value: name, checked: group.doors.includes(name) })),
    ),
    rows(
      [],
      () => input({ name: "doors", "aria-label": _("Name of the door") }),
      _("A door that is not installed yet"),
    ),
  );
  const onchange = ({ target }) => (some.hidden = target.checked);
  return fieldGroup(_("Doors"), tick(_("Every door, now and later"), { name: "every", checked: all, onchange }), some);
}

/** A misspelt door looks like any other, and opens for nobody. */
function missingDoors(group, { doors }) {
  const absent = doorNames(doors.filter(({ state }) => state === "not_invited"));
  const names = group.doors.filter((name) => absent.includes(name));
  return names.length > 0 && el("p.wrong", {}, _("No terminal has this name yet: {name}", { name: listed(names) }));
}

function edit(group, { doors, version }) {
  const path = group.id ? `/groups/${group.id}` : "/groups";
  return openDialog(group.id ? typed(group.name) : _("Add group"), (close) => {
    async function submit(data, once) {
      const chosen = data.has("every")
        ? [EVERY_DOOR]
        : data
            .getAll("doors")
            .map((name) => name.trim())
            .filter(Boolean);
      if (!chosen.length) throw refusal(_("Choose at least one door."), "doors");
      const body = {
        name: data.get("name"),
        doors: chosen,
        schedule: data.get("schedule") || "always",
        on_holidays: data.has("on_holidays"),
      };
      await call(group.id ? "PATCH" : "POST", path, group.id ? { ...body, version } : body, { once });
      close();
      return _("Saved {name}.", { name: body.name });
    }
    async function remove() {
      const advice = _("Its members lose the doors that only this group gave them. Members: {count}.", {
        count: group.members,
      });
      const erase = (once) => call("DELETE", path, null, { once });
      if (!(await confirmThen(_("Remove {name}?", { name: group.name }), advice, _("Remove for good"), erase))) return;
      close();
      notify(_("Removed {name}.", { name: group.name }));
    }
    const fields = [
      field(_("Name"), { name: "name", value: group.name, required: true }),
      doorTicks(group, doors),
      hoursField(_("Hours"), "schedule", group.schedule, _("Leave it empty for any time.")),
      tick(_("Also on holidays"), { name: "on_holidays", checked: group.on_holidays }),
    ];
    return form(
      submit,
      fields,
      submitButton(_("Save")),
      cancelButton(close),
      group.id && button(".plain.danger.end", _("Remove"), remove),
    );
  });
}

export function groups({ signal, tools }) {
  let site;
  async function load(options) {
    const [found, { doors, editable }] = await Promise.all([get("/groups", {}, options), get("/doors", {}, options)]);
    return (site = { ...found, doors, editable });
  }
  const open = (id) => edit(site.groups.find((group) => group.id === id) ?? { doors: [] }, site).then(list.reload);
  const line = (group) => [
    site.editable && !group.built_in
      ? button(".link", typed(group.name), () => open(group.id))
      : el("strong", {}, typed(group.name)),
    group.doors.includes(EVERY_DOOR) ? _("Every door") : [typed(listed(group.doors)), missingDoors(group, site)],
    hoursInWords(group.schedule),
    group.on_holidays ? _("Yes") : _("No"),
    button(".link", number(group.members), () => goTo("people", { group: group.name }), {
      "aria-label": _("Members of {name}: {count}", { name: group.name, count: group.members }),
    }),
  ];
  const add = button(".primary", _("Add group"), () => open());
  const list = loaded(signal, load, ({ groups, editable }) => {
    refill(tools, editable && add);
    return [
      !editable && setAtTheStation(),
      table([_("Name"), _("Doors"), _("Hours"), _("On holidays"), _("Members")], groups.map(line)),
    ];
  });
  const about = _(
    "A group gives its members some doors during some hours. Everyone has every door at all times, so take a person out of it to limit them.",
  );
  return [quiet(about), list];
}
