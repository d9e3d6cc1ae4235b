// The first step: who this is, and their consent. All of it is checked before anyone is asked to pose.
import { call, get } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { button, el, facts, quiet, typed } from "../shared/dom.js";
import { field, form, refusal, submitButton, tick } from "../shared/forms.js";
import { groupTicks, identityFields, otherFacts, readIdentity, withoutEmpty } from "../shared/identity.js";
import { _, capital, isoDay } from "../shared/words.js";

function consentFields() {
  return [
    quiet(
      _(
        "Small grey pictures of the ear are kept, encrypted, until the person is removed. Offer a card and PIN to anyone who would rather not.",
      ),
    ),
    tick(_("They have been told what is stored and why, and they agree"), { name: "agreed", required: true }),
    field(_("Note of consent"), {
      name: "note",
      maxlength: 400,
      help: _("Optional, such as the number of a signed form."),
    }),
  ];
}

const readConsent = (data) =>
  [_("Agreed on {day}.").replace("{day}", isoDay(new Date())), data.get("note")].join(" ").trim();

/** Resolves with the id of one of `people`, or with "new". */
function whichOf(people) {
  return openDialog(_("Is this someone who is already here?"), (close) => [
    people.map((person) =>
      el(
        "div.row.spread",
        {},
        el("strong", {}, typed(person.label)),
        button("", _("Add ears to them"), () => close(person.id)),
      ),
    ),
    el(
      "div.foot",
      {},
      el(
        "div.buttons",
        {},
        button("", _("No, it is someone else"), () => close("new"), { autofocus: true }),
      ),
    ),
  ]);
}

/** A note of consent that is there already stays as it is. */
const existing = (person, data) => ({
  label: person.label,
  fields: { person_id: person.id, ...(!person.consent && { consent: readConsent(data) }) },
});

/** `next({label, fields})` gets the fields that say to the server whose ears these are. */
export function newcomerForm(site, next, ...controls) {
  async function submit(data) {
    const identity = readIdentity(data);
    const { name, free, message, people } = await get("/name-check", { name: identity.name, number: identity.number });
    const chosen = people.length ? await whichOf(people) : "new";
    if (!chosen) return;
    if (chosen !== "new") return next(existing(await get(`/people/${chosen}`), data));
    if (!free) throw refusal(capital(message), "number");
    const groups = data.getAll("groups");
    if (!groups.length) throw refusal(_("Choose at least one group."), "groups");
    const fields = withoutEmpty({
      ...identity,
      name,
      fields: withoutEmpty(identity.fields),
      groups,
      consent: readConsent(data),
    });
    await call("POST", "/people", fields, { query: { dry_run: true } });
    next({ label: name, fields: { ...fields, create_only: true } });
  }
  const who = el("div.stack", {}, identityFields({}, site));
  const rest = el("div.stack", {}, groupTicks({}, site), consentFields());
  return form(submit, el("div.columns", {}, who, rest), submitButton(_("Continue")), controls);
}

export function knownPersonForm(person, next, ...controls) {
  const fields = [
    el("h2", {}, typed(person.name)),
    facts([...otherFacts(person), [_("Note of consent"), person.consent]]),
    !person.consent && consentFields(),
  ];
  return form(async (data) => next(existing(person, data)), fields, submitButton(_("Continue")), controls);
}
