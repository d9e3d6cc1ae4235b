import { get } from "../shared/api.js";
import { badge, el, typed } from "../shared/dom.js";
import { loaded } from "../shared/feedback.js";
import { afterTyping, field } from "../shared/forms.js";
import { _, reasonWords } from "../shared/words.js";
import { doorName, table } from "./parts.js";

/** A lockdown refuses them now, and says nothing of another time. */
const verdict = ({ door, granted, reason, group, lockdown }, now) => [
  typed(door === null ? _("Any door") : doorName(door)),
  granted && !(now && lockdown) ? badge(_("Let in"), "good") : badge(_("Refused"), "bad"),
  [
    granted ? _("Their group {name} has this door then.", { name: group }) : reasonWords(reason),
    lockdown && el("p.wrong", {}, reasonWords("lockdown")),
  ],
];

export const warningNotes = (person) => person.warnings.map((warning) => el("p.note.warn", {}, _(warning)));

/** Whether and why someone's rights admit them at each door, now or at a chosen time. */
export function why(person, signal) {
  const oninput = afterTyping(() => at.checkValidity() && answers.reload());
  const when = field(_("When"), { type: "datetime-local", help: _("Leave it empty for now."), oninput });
  const at = when.querySelector("input");
  async function load(options) {
    const { doors } = await get("/doors", {}, options);
    return Promise.all(
      (doors.length ? doors : [{}]).map(({ name }) =>
        get(`/people/${person.id}/why`, { door: name, at: at.value }, options),
      ),
    );
  }
  const line = (answer) => verdict(answer, !at.value);
  const draw = (all) => table([_("Door"), _("Answer"), _("Why")], all.map(line));
  const answers = loaded(signal, load, draw);
  return el("div.stack.padded", {}, warningNotes(person), el("div.narrowest", {}, when), answers);
}
