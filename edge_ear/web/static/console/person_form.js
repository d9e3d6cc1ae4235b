// A person's form, and what its contents ask the server to change.
import { el, quiet } from "../shared/dom.js";
import { field, group, hoursField, input, refusal, rows, tick } from "../shared/forms.js";
import { groupTicks, identityFields, readIdentity } from "../shared/identity.js";
import { _ } from "../shared/words.js";

const FLAGS = ["suspended", "longer_unlock", "card_and_pin"];
const OPTIONAL = ["consent", "valid_from", "valid_until", "visit_from", "visit_until"];
const LISTS = ["cards", "groups"];

export function personFields(person, site) {
  const dated = (label, name, type) => field(label, { name, type, value: person[name]?.slice(0, 16) });
  const flag = (label, name) => tick(label, { name, checked: person[name] });
  // One box a card, so that no card is ever cut in two at a comma.
  const card = (value) => input({ name: "cards", value, dir: "ltr", "aria-label": _("Card number") });
  const pin = { type: "password", inputmode: "numeric", autocomplete: "new-password", help: _("4 to 12 digits.") };
  const who = [
    identityFields(person, site),
    group(_("Cards"), rows(person.cards.length ? person.cards : [""], card, _("Add a card"))),
    el(
      "div.pairs",
      {},
      field(person.has_pin ? _("New PIN") : _("PIN"), { name: "pin", value: person.pin, ...pin }),
      field(_("Note of consent"), { name: "consent", value: person.consent }),
    ),
    person.has_pin && tick(_("Take their PIN away"), { name: "no_pin", checked: person.pin === null }),
  ];
  const access = [
    person.id && flag(_("Suspended: let them in nowhere"), "suspended"),
    groupTicks(person, site),
    group(
      _("Their own limits"),
      el("div.pairs", {}, dated(_("First day"), "valid_from", "date"), dated(_("Last day"), "valid_until", "date")),
      hoursField(
        _("Hours"),
        "schedule",
        person.schedule,
        _("Leave it empty for all the hours that their groups give."),
      ),
    ),
    el(
      "details",
      { open: Boolean(person.visit_from || person.visit_until) },
      el("summary", {}, _("Times of a visit")),
      el(
        "div.pairs.times",
        {},
        dated(_("Arrives"), "visit_from", "datetime-local"),
        dated(_("Leaves"), "visit_until", "datetime-local"),
      ),
    ),
    el(
      "div.stack.tight",
      {},
      flag(_("Needs more time to get through"), "longer_unlock"),
      flag(_("Gets in with card and PIN, with no ear"), "card_and_pin"),
    ),
    !person.id && quiet(_("Anyone else gets in once their ears have been enrolled.")),
  ];
  return el("div.columns", {}, el("div.stack", {}, who), el("div.stack", {}, access));
}

export function readPerson(data) {
  return {
    ...readIdentity(data),
    cards: data
      .getAll("cards")
      .map((card) => card.trim())
      .filter(Boolean),
    groups: data.getAll("groups"),
    schedule: data.get("schedule").trim() || "always",
    ...Object.fromEntries(OPTIONAL.map((name) => [name, data.get(name) || null])),
    ...Object.fromEntries(FLAGS.map((name) => [name, data.has(name)])),
    ...((data.get("pin") || data.has("no_pin")) && { pin: data.get("pin") || null }),
  };
}

/** Card and PIN without both would let them in nowhere. A suspension is never held up by that. */
export function checkCardAndPin(person, values) {
  if (!values.card_and_pin || values.suspended || person.samples > 0) return;
  const needsBoth = _("To get in with no ear, they need both a card and a PIN.");
  if (!values.cards.length && !person.cards.length) throw refusal(needsBoth, "cards");
  if (!values.pin && !person.has_pin) throw refusal(needsBoth, "pin");
}

/** Only what was edited, so that an open form does not undo what someone else has changed. */
export function edits(person, values) {
  const { fields, cards: _cards, groups: _groups, ...plain } = values;
  const stored = (name) => (name.startsWith("visit_") ? (person[name]?.slice(0, 16) ?? null) : person[name]);
  const changes = Object.entries(plain).filter(([name, value]) => name === "pin" || value !== stored(name));
  for (const name of LISTS) {
    const missing = (these, from) => these.filter((item) => !from.includes(item));
    changes.push(
      [`add_${name}`, missing(values[name], person[name])],
      [`remove_${name}`, missing(person[name], values[name])],
    );
  }
  const own = Object.entries(fields).filter(([name, value]) => value !== (person.fields[name] ?? null));
  if (own.length) changes.push(["fields", Object.fromEntries(own)]);
  return Object.fromEntries(changes.filter(([, value]) => !Array.isArray(value) || value.length));
}

/** `person` as they would be after `changes`. */
export function edited(person, changes) {
  const list = (name) =>
    [...new Set([...person[name], ...(changes[`add_${name}`] ?? [])])].filter(
      (item) => !changes[`remove_${name}`]?.includes(item),
    );
  return {
    ...person,
    ...changes,
    cards: list("cards"),
    groups: list("groups"),
    fields: { ...person.fields, ...changes.fields },
  };
}
