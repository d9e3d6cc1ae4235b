// The dialogs in which a person is added and changed.
import { call, get } from "../shared/api.js";
import { cancelButton, confirmThen, openDialog } from "../shared/dialog.js";
import { badge, button, el, fill, typed } from "../shared/dom.js";
import { action, notify } from "../shared/feedback.js";
import { form, segments, submitButton } from "../shared/forms.js";
import { siteChoices, withoutEmpty } from "../shared/identity.js";
import { _, isoDay, listed, reasonWords } from "../shared/words.js";
import { detailName } from "./event_line.js";
import { goTo } from "./parts.js";
import { earsOf } from "./person_ears.js";
import { checkCardAndPin, edited, edits, personFields, readPerson } from "./person_form.js";
import { warningNotes, why } from "./why.js";

const VISIT_HOURS = 8;
export const STATES = {
  active: [_("Active"), "good"],
  suspended: [_("Suspended"), "bad"],
  locked_out: [_("Locked out"), "bad"],
  expired: [_("Expired"), "warn"],
  not_yet_valid: [_("Not started"), "warn"],
};

export function stateBadge({ state, warnings }) {
  if (state === "active" && warnings.length) return null;
  return badge(...(STATES[state] ?? [reasonWords(state), "warn"]));
}

/** Resolves with whether to go on, having asked if the change brings a new reason why they can never get in. */
async function despiteWarnings(method, path, body, known = []) {
  const { warnings } = await call(method, path, body, { query: { dry_run: true } });
  const fresh = warnings.filter((warning) => !known.includes(warning)).map((warning) => _(warning));
  return (
    !fresh.length || confirmThen(_("This person cannot get in yet"), fresh, _("Save anyway"), undefined, ".primary")
  );
}

function visitFrom(now) {
  const end = new Date(new Date(now.slice(0, 16)).getTime() + VISIT_HOURS * 3600000);
  return { visit_from: now, visit_until: `${isoDay(end)}T${end.toTimeString().slice(0, 5)}` };
}

/** Nothing is stored before Save. Resolves, once it is open, with a promise `closed`. */
export async function addPerson(visitor, { signal }) {
  const [site, { now }] = await Promise.all([siteChoices({ signal }), get("/session")]);
  const blank = { cards: [], ...(visitor && visitFrom(now)) };
  function build(close) {
    let tried;
    async function submit(data, once) {
      const values = readPerson(data);
      const enrolNext = data.has("enrol");
      checkCardAndPin(blank, values);
      const body = withoutEmpty({ ...values, fields: withoutEmpty(values.fields) });
      // After a lost answer they may be there already, and only the repeat itself can tell.
      if (!enrolNext && tried !== once && !(await despiteWarnings("POST", "/people", body))) return;
      tried = once;
      const person = await call("POST", "/people", body, { once });
      close();
      if (enrolNext) return goTo("enrol", { id: person.id });
      return _("Added {name}.", { name: person.name });
    }
    const enrol = el("button", { name: "enrol" }, _("Save and enrol ears"));
    return form(submit, personFields(blank, site), submitButton(_("Save")), enrol, cancelButton(close));
  }
  return { closed: openDialog(visitor ? _("Add visitor") : _("Add person"), build, "wide") };
}

/** `start` is what the fields begin with, and `problem` what went wrong with the form before this one. */
function editor(person, site, close, start = person, problem = "") {
  const path = `/people/${person.id}`;
  let tried;
  async function submit(data, once) {
    const values = readPerson(data);
    const changes = edits(person, values);
    if (!Object.keys(changes).length) return close();
    checkCardAndPin(person, values);
    const body = { ...changes, version: person.version };
    try {
      if (tried !== once && !changes.suspended && !(await despiteWarnings("PATCH", path, body, person.warnings)))
        return;
      tried = once;
      await call("PATCH", path, body, { once });
    } catch (error) {
      if (error.reason !== "changed_meanwhile") throw error;
      return startAgain(await get(path), changes);
    }
    close();
    return _("Saved {name}.", { name: values.name });
  }
  /** Where both changed the same thing, the other operator's value is shown: it may be a restriction. */
  function startAgain(present, changes) {
    const untouched = Object.entries(changes).filter(
      ([name]) => JSON.stringify(present[name]) === JSON.stringify(person[name]),
    );
    const told = _(
      "Somebody else changed this person meanwhile, so nothing was saved. Their changes are shown now: check, then save again.",
    );
    const next = editor(present, site, close, edited(present, Object.fromEntries(untouched)), told);
    node.replaceWith(next);
    next.querySelector(".primary").focus();
  }
  async function remove() {
    const advice = _("Their ears, cards and details are erased for good, and no backup brings them back.");
    const erase = (once) => call("DELETE", path, null, { once });
    if (!(await confirmThen(_("Remove {name}?", { name: person.label }), advice, _("Remove for good"), erase))) return;
    close();
    notify(_("Removed {name}.", { name: person.name }));
  }
  const node = form(
    submit,
    personFields(start, site),
    submitButton(_("Save")),
    cancelButton(close),
    button(".plain.danger.end", _("Remove"), remove),
  );
  node.querySelector(".foot .problem").textContent = problem;
  return node;
}

function notes(person) {
  const clear = action(".link", _("Clear the lock-out"), async () => {
    await call("DELETE", `/people/${person.id}/lockout`);
    fill(clear.parentNode, _("The lock-out has been cleared.")).className = "note good";
  });
  const disputed = listed(person.conflicts.map(detailName));
  return [
    person.state === "locked_out" && el("p.note.bad.row.spread", {}, reasonWords("locked_out"), clear),
    warningNotes(person),
    disputed &&
      el(
        "p.note.warn",
        {},
        _("Two devices changed this differently, and the stricter value holds: {what}.", { what: disputed }),
      ),
  ];
}

/** Resolves, once it is open, with a promise `closed`. */
export async function openPerson(id, { may, signal }) {
  const [person, site] = await Promise.all([get(`/people/${id}`, {}, { signal }), siteChoices({ signal })]);
  function build(close, open) {
    // Hidden, not rebuilt, so that a look at their ears loses nothing that was typed.
    const details = el("div.stack", {}, notes(person), editor(person, site, close));
    const other = el("div.stack");
    function show(name) {
      details.hidden = name !== "details";
      fill(other, name === "ears" && earsOf(person, open), name === "why" && why(person, open));
    }
    const parts = [
      ["details", _("Details")],
      ["ears", _("Ears")],
      ["why", _("Check access")],
    ];
    const history =
      may("monitor") &&
      button(".link", _("Their events"), () =>
        goTo("events", { id, person: [person.name, person.number].filter(Boolean).join(" ") }),
      );
    return [el("div.row.spread.wrap", {}, segments(_("Show"), parts, "details", show), history), other, details];
  }
  return { closed: openDialog(typed(person.label), build, "wide") };
}
