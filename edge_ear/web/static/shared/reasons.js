// For operators. The kiosk has words of its own, and gives no reasons.
const REASONS = {
  no_ear: "No ear in view",
  too_far: "Too far away: come closer",
  blurred: "Blurred: hold still",
  too_dark: "Too dark: add light",
  too_bright: "Washed out: use less light",
  covered: "Covered: move hair, a hat or an earbud",
  turned_away: "Turned away: face the ear to the camera",
  crowded: "Two people: show one",
  cut_off: "Cut off: move to the middle",
  match: "The ear matched",
  pin: "Card and PIN",
  no_match: "The ear did not match",
  no_template: "No ear is enrolled for that side",
  empty_gallery: "Nobody is enrolled",
  ambiguous: "Two people fit the ear",
  person_changed: "The person changed during the attempt",
  flat: "The ear is flat, like a photo",
  wrong_size: "The ear is not life-size",
  no_depth: "No 3D scan of the ear",
  unknown_card: "Unknown card",
  wrong_pin: "Wrong PIN",
  wrong_credential: "This door does not take that credential",
  locked_out: "Locked out after too many failures",
  suspended: "Suspended",
  not_yet_valid: "Before their first day",
  expired: "After their last day",
  outside_schedule: "Outside their hours",
  clock_untrusted: "The clock is not set, and their rights are timed",
  lockdown: "The door is in lockdown",
  removed: "They have been removed",
  timeout: "No usable ear in time",
  cancelled: "Cancelled",
  stale: "The decision took too long",
  no_card: "They have no card to send to the panel",
  panel_offline: "The access panel is offline",
  fault: "Device fault: see Health",
};

export const inWords = (code) => code[0].toUpperCase() + code.slice(1).replaceAll("_", " ");

export const explain = (reason) => REASONS[reason] ?? inWords(reason);

export function describeView(view) {
  if (!view) return "The camera is sending no pictures";
  return view.hint ? explain(view.hint) : `${inWords(view.ear.side)} ear, usable`;
}
