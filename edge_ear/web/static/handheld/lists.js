// The handheld's lists: names to choose from, candidates, and what waits to be sent.
import { get } from "../shared/api.js";
import { button, el, facts, quiet, typed } from "../shared/dom.js";
import { empty, loaded } from "../shared/feedback.js";
import { afterTyping, input } from "../shared/forms.js";
import { otherFacts } from "../shared/identity.js";
import { _ } from "../shared/words.js";

const NAMES = 50;
const FIRST_READ_MS = 60000;

const aside = ({ number, samples }) => [number && typed(number), !samples && el("div", {}, _("No ear yet"))];

export function namePicker(signal, choose) {
  const label = _("Name or number");
  const search = input({
    type: "search",
    placeholder: label,
    "aria-label": label,
    oninput: afterTyping(() => list.reload()),
  });
  const row = (person) =>
    el(
      "li",
      { "data-person": person.id },
      button("", [el("span.clamped", {}, typed(person.name)), el("small", {}, aside(person))], () => choose(person)),
    );
  function draw({ total, people }) {
    if (!total) return el("p.hint", {}, search.value ? _("Nobody fits that search") : _("Nobody is here yet"));
    return [
      el("ul.names", {}, people.map(row)),
      total > NAMES && quiet(_("The first {count} of {total}. Type to narrow them.", { count: NAMES, total })),
    ];
  }
  const list = loaded(
    signal,
    (options) => get("/names", { q: search.value, limit: NAMES }, { ...options, patience: FIRST_READ_MS }),
    draw,
  );
  return [search, list];
}

/** With no colour and no score, so that nobody takes the first of them for a match. */
export function candidateList(candidates, check) {
  if (!candidates.length) return empty(_("Nobody is likely"), _("This ear resembles nobody who is enrolled here."));
  const one = (candidate) =>
    el(
      "li.card.stack.tight",
      {},
      el("h2.clamped", {}, typed(candidate.person)),
      facts(otherFacts(candidate)),
      check &&
        el(
          "div",
          {},
          button(".link", _("Verify this person"), () => check({ id: candidate.person_id, label: candidate.label })),
        ),
    );
  const caution = _(
    "This is not a match. Ask for other facts, such as a number or date of birth, before you rely on it.",
  );
  return [el("p.note.warn", {}, caution), el("ol.candidates.stack", {}, candidates.map(one))];
}

export function waitingToBeSent(signal) {
  function draw({ people, removals, events, in_review: inReview }) {
    const waiting = people.length + removals;
    const names = el(
      "ul.quiet",
      { tabindex: 0 },
      people.map((person) => el("li", {}, typed([person.name, person.number].filter(Boolean).join(" · ")))),
    );
    return [
      waiting
        ? el(
            "details.note.warn",
            {},
            el("summary", {}, _("Waiting to be sent to the station: {count}", { count: waiting })),
            names,
          )
        : el("p.note.good", {}, _("Everyone has reached the station.")),
      events > 0 && quiet(_("Events not yet sent: {count}", { count: events })),
      inReview > 0 && el("p.note", {}, _("Waiting for review at the station: {count}", { count: inReview })),
    ];
  }
  return loaded(signal, (options) => get("/pending", {}, options), draw, { every: 5000 });
}
