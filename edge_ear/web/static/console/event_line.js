// One event in words. A detail that has no words here is for programs, and stays in the CSV.
import { badge, el, typed } from "../shared/dom.js";
import { _, capital, kindWords, listed, moment, plainly, reasonWords } from "../shared/words.js";
import { EVERY_DOOR } from "./parts.js";

const TONES = {
  granted: "good",
  recovered: "good",
  denied: "bad",
  alarm: "bad",
  damaged_record: "bad",
  fault: "warn",
  lockdown: "warn",
  sign_in_failed: "warn",
};
const VIA = {
  ear: _("Ear"),
  card_and_ear: _("Card and ear"),
  pin_and_ear: _("PIN and ear"),
  card_and_pin: _("Card and PIN"),
  request: _("Checked by an operator"),
};
const PARTS = {
  camera: _("Camera"),
  storage: _("Storage"),
  door: _("Door"),
  clock: _("Clock"),
  fleet: _("Link to the station"),
  reader: _("Card reader"),
  webhooks: _("Webhooks"),
};
const DETAILS = {
  name: _("Name"),
  number: _("Number"),
  department: _("Department"),
  consent: _("Note of consent"),
  card: _("Card"),
  cards: _("Cards"),
  group: _("Group"),
  groups: _("Groups"),
  field: _("Field"),
  fields: _("Fields"),
  pin: _("PIN"),
  samples: _("Ears"),
  ears: _("Ears"),
  schedule: _("Hours"),
  valid_from: _("First day"),
  valid_until: _("Last day"),
  visit_from: _("Arrives"),
  visit_until: _("Leaves"),
  suspended: _("Suspended"),
  longer_unlock: _("Needs more time to get through"),
  card_and_pin: _("Card and PIN"),
  holiday: _("Holiday"),
  door: _("Door"),
  direction: _("For attendance"),
  open_hours: _("Stands open"),
  lockdown: _("Lockdown"),
};

export const detailName = (code) => DETAILS[code.split("/")[0]] ?? plainly(code);
export const partName = (code) => PARTS[code] ?? plainly(code);
export const viaName = (code) => VIA[code] ?? plainly(code);

/** The bare word would call someone suspended who has just been let back in. */
const changeName = (name, { suspended }) =>
  name === "suspended" && suspended === false ? _("Suspension lifted") : detailName(String(name));

const WORDED = {
  via: viaName,
  score: (score, { threshold }) =>
    score > 0 && typeof threshold === "number" && _("Score {score}, needs {threshold}", { score, threshold }),
  changed: (names, event) =>
    !["lockdown", "released"].includes(event.event) &&
    listed([...new Set([names].flat().map((name) => changeName(name, event)))]),
  card: (number) => _("Card {number}", { number: String(number) }),
  part: partName,
  override: (check) => _("Enrolled despite: {reason}", { reason: typeof check === "string" ? reasonWords(check) : "" }),
  account: String,
  webhook: String,
  address: String,
  other: String,
  at_door: (name) => (name === EVERY_DOOR ? _("Every door") : name),
  group: String,
  holiday: String,
  terminal: (name, { door }) => name !== door && name,
  operator: (name) => _("By {name}", { name }),
};

/** A check of a photo is named by its answer, so that a refusal never reads as a success. */
function what(event) {
  const kind = kindWords(event.event);
  if (!["verified", "identified"].includes(event.event)) return badge(kind, TONES[event.event]);
  return event.accepted ? badge(_("{kind}: matched", { kind }), "good") : badge(_("{kind}: refused", { kind }), "bad");
}

export function eventCells(event) {
  const details = Object.entries(WORDED)
    .map(([key, words]) => event[key] != null && words(event[key], event))
    .filter(Boolean);
  const why = event.message ? capital(event.message) : event.reason && reasonWords(event.reason);
  const who = event.person ?? event.claimed ?? (event.person_id && _("(removed)"));
  return [
    el("time", { datetime: event.time }, moment(event.time, "medium")),
    what(event),
    who && [typed(who), event.number && el("div.quiet", {}, typed(event.number))],
    event.door && typed(event.door),
    [why, details.length > 0 && el(why ? "div.quiet" : "div", {}, details.join(" · "))],
  ];
}
