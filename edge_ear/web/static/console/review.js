import { call, get } from "../shared/api.js";
import { confirmThen } from "../shared/dialog.js";
import { badge, buttons, el, facts, quiet, typed } from "../shared/dom.js";
import { action, empty, loaded } from "../shared/feedback.js";
import { otherFacts } from "../shared/identity.js";
import { _, capital, earName, listed, moment, wording } from "../shared/words.js";
import { detailName } from "./event_line.js";
import { earPicture, ownLimits, pager, table } from "./parts.js";

const PAGE = 5;
const MOST_EARS = 3;
// Each choice has its button's words and, if it cannot be taken back, what is said before it is carried out.
const REJECT = [_("Reject"), _("What the device sent is dropped. Someone who is new is erased there too.")];
const TWO_RECORDS = {
  merge: [
    _("Merge them"),
    _("They become one person, with both histories and every restriction. This cannot be undone."),
  ],
  keep_both: [_("Keep both")],
  reject: REJECT,
};
const KINDS = {
  duplicate: [_("Is this one person, enrolled twice?"), TWO_RECORDS],
  clash: [
    _("Two records claim the same number, name or card"),
    {
      ...TWO_RECORDS,
      keep_both: [
        _("Keep both"),
        _("They stay two people. A number or card that both claim stays with the one at the station."),
      ],
    },
  ],
  conflict: [
    _("Two devices changed this person differently"),
    { merge: [_("Keep the stricter")], accept: [_("Use the device's")], reject: [_("Use the station's")] },
  ],
  access: [_("This would give access, so it needs your approval"), { accept: [_("Accept")], reject: REJECT }],
  removal: [
    _("A device has removed this person"),
    {
      accept: [
        _("Remove for good"),
        _("Their ears, cards and details are erased for good, and no backup brings them back."),
      ],
      reject: [_("Keep them, and let them in again")],
    },
  ],
};

/** The same side first in both columns, since only those can be compared. */
function earsToShow(own, others) {
  const shared = ({ side }) => others.some((other) => other.side === side);
  const pictured = own.filter(({ picture }) => picture);
  const sorted = pictured.toSorted((a, b) => shared(b) - shared(a) || a.side.localeCompare(b.side));
  const firstOfEachSide = sorted.filter((ear, index) => sorted.findIndex(({ side }) => side === ear.side) === index);
  return [...new Set([...firstOfEachSide, ...sorted])].slice(0, MOST_EARS);
}

function column(title, person, ears, signal) {
  const figure = ({ side, picture }) =>
    el("figure", {}, earPicture(picture, earName(side), signal), el("figcaption.quiet", {}, earName(side)));
  return el(
    "div.stack.tight",
    {},
    quiet(title),
    el("h3", {}, typed(person.name), " ", person.suspended && badge(_("Suspended"), "bad")),
    el("div.ears", {}, ears.map(figure)),
    facts([
      ...otherFacts(person),
      [_("Groups"), typed(listed(person.groups))],
      [_("Cards"), listed(person.cards)],
      [_("Their own limits"), ownLimits(person).some(Boolean) && ownLimits(person)],
      [_("Gets in with card and PIN, with no ear"), person.card_and_pin && _("Yes")],
      [_("Enrolled"), moment(person.enrolled)],
    ]),
  );
}

export function review({ signal, lookAtReview }) {
  let offset = 0;

  function choiceButton(item, choice) {
    const [verb, warning] = KINDS[item.kind][1][choice];
    let answer;
    const settle = async () => (answer = await call("POST", `/review/${item.id}`, { choice }, { patience: 30000 }));
    return action("", verb, async () => {
      try {
        await (warning ? confirmThen(typed(item.person.name), warning, verb, settle) : settle());
      } finally {
        lookAtReview();
        await list.reload();
      }
      return (
        answer && (answer.next ? _("{name} needs one more decision.", item.person) : _("Settled {name}.", item.person))
      );
    });
  }

  function one(item) {
    const { arrived, here } = item.ears;
    const from = _("From {name}, {time}", { name: item.terminal, time: moment(item.time) });
    const change = ({ field, station, device }) => [detailName(field), typed(station ?? ""), typed(device ?? "")];
    return el(
      "section.card.stack",
      { "data-item": item.id },
      el("div", {}, el("h2", {}, KINDS[item.kind][0]), wording.language === "en" && quiet(capital(item.text))),
      el(
        "div.compared",
        {},
        column(from, item.person, earsToShow(item.other || arrived.length ? arrived : here, here), signal),
        item.other && column(_("At the station"), item.other, earsToShow(here, arrived), signal),
      ),
      ["conflict", "access"].includes(item.kind) &&
        item.other &&
        item.changes.length > 0 &&
        table([_("What"), _("At the station"), _("At the device")], item.changes.map(change)),
      buttons(item.choices.map((choice) => choiceButton(item, choice))),
    );
  }

  async function load(options) {
    const found = await get("/review", { offset, limit: PAGE }, options);
    if (found.items.length || !offset) return found;
    offset = 0;
    return load(options);
  }
  const turnTo = (to) => list.reload((offset = to));
  const draw = ({ items, total }) =>
    total
      ? [items.map(one), total > PAGE && pager(offset, PAGE, total, turnTo)]
      : empty(
          _("Nothing waits for review"),
          _("Likely duplicates, and changes from other devices that need a decision, appear here."),
        );
  const list = loaded(signal, load, draw);
  lookAtReview();
  return list;
}
