import { enrolment } from "../enrolment/enrolment.js";
import { within } from "../shared/api.js";
import { button, el, fill } from "../shared/dom.js";
import { action } from "../shared/feedback.js";
import { _ } from "../shared/words.js";
import { remember, remembered } from "./parts.js";
import { openPerson } from "./person.js";

export function enrol(context) {
  const { me, signal } = context;
  const page = el("div");
  let current;
  const after = (result) => [
    button(".primary", _("Enrol another"), () => begin()),
    action("", _("Give a card or hours"), () => openPerson(result.person_id, context)),
  ];
  function begin(personId) {
    current?.abort();
    current = within(signal);
    const controls = personId && button("", _("Enrol someone else"), () => begin());
    fill(page, enrolment({ me, signal: current.signal, personId, after, controls }));
  }
  begin(remembered("enrol").id);
  remember("enrol", {});
  return page;
}
