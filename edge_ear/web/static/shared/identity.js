// The fields that say who someone is, for every form that makes or changes a person.
import { get } from "./api.js";
import { el, typed } from "./dom.js";
import { field, group, input, refusal, rows, tick } from "./forms.js";
import { _ } from "./words.js";

const EVERYONE = "everyone";

/** The site's groups, and the departments and field names that are in use. */
export async function siteChoices(options) {
  const [{ groups }, inUse] = await Promise.all([get("/groups", {}, options), get("/fields", {}, options)]);
  return { groups, ...inUse };
}

export function identityFields(person, site) {
  const own = person.fields ?? {};
  const known = [...new Set([...site.fields, ...Object.keys(own)])];
  const another = () => [
    input({ name: "new_field", maxlength: 40, placeholder: _("Field"), "aria-label": _("Field") }),
    input({ name: "new_value", maxlength: 200, placeholder: _("Value"), "aria-label": _("Value") }),
  ];
  return [
    field(_("Name"), { name: "name", value: person.name, required: true, maxlength: 100 }),
    el(
      "div.pairs",
      {},
      field(_("Number"), { name: "number", value: person.number }),
      field(_("Department"), { name: "department", value: person.department, suggestions: site.departments }),
      known.map((name) =>
        field(typed(name), { name: `field/${name}`, value: Object.hasOwn(own, name) && own[name], maxlength: 200 }),
      ),
    ),
    rows([], another, _("Add a field")),
  ];
}

/** An emptied field is null, which deletes it. */
export function readIdentity(data) {
  const text = (name) => data.get(name).trim() || null;
  const known = [...data.keys()]
    .filter((key) => key.startsWith("field/"))
    .map((key) => [key.slice("field/".length), text(key)]);
  const added = data.getAll("new_field").map((name, index) => [name.trim(), data.getAll("new_value")[index].trim()]);
  if (added.some(([name, value]) => value && !name)) throw refusal(_("Give each field a name."), "new_field");
  const fields = Object.fromEntries([...known, ...added.filter(([, value]) => value)]);
  return { name: data.get("name"), number: text("number"), department: text("department"), fields };
}

/** Someone new is in Everyone. */
export function groupTicks(person, site) {
  const one = ({ id, name }) =>
    tick(typed(name), { name: "groups", value: name, checked: person.groups?.includes(name) ?? id === EVERYONE });
  const ticks = el("div.ticks", { onchange: warn }, site.groups.map(one));
  const warning = el("p.note.warn", {}, _("Everyone has every door at all times. Untick it to limit this person."));
  function warn() {
    const ticked = site.groups.filter((_group, index) => ticks.children[index].control.checked);
    warning.hidden = !(ticked.length > 1 && ticked.some(({ id }) => id === EVERYONE));
  }
  warn();
  return group(_("Groups"), ticks, warning);
}

export const withoutEmpty = (values) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));

/** What tells a person from a namesake. */
export const otherFacts = (person) => [
  [_("Number"), person.number && typed(person.number)],
  [_("Department"), person.department && typed(person.department)],
  ...Object.entries(person.fields ?? {}).map(([name, value]) => [typed(name), typed(value)]),
];
