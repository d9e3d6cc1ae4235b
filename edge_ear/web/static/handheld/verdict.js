// What an answer means, and how it fills the screen.
import { el, typed } from "../shared/dom.js";
import { sentence } from "../shared/feedback.js";
import { icon } from "../shared/icons.js";
import { _, reasonWords, timeOfDay } from "../shared/words.js";

const TITLES = {
  granted: _("Match"),
  denied: _("No match"),
  barred: _("Not allowed"),
  try_again: _("Try again"),
  fault: _("Device fault"),
};
// Only these say that the ear is not theirs.
const SOMEONE_ELSE = ["no_match", "flat", "wrong_size", "empty_gallery"];
const INCONCLUSIVE = ["no_template", "no_depth", "stale", "person_changed", "cancelled", "ambiguous", "timeout"];

export function verdictOf({ accepted, state, reason, score, threshold }) {
  if (accepted) return { state: "granted" };
  const why = reasonWords(reason ?? "cancelled");
  if (state === "fault") return { state, why };
  if (state === "try_again" || INCONCLUSIVE.includes(reason)) return { state: "try_again", why };
  if (SOMEONE_ELSE.includes(reason)) return { state: "denied", why };
  const ear = threshold && score >= threshold ? _("The ear matched.") : _("This says nothing of whose ear it is.");
  return { state: "barred", why, ear };
}

export const verdictOfFailure = (error) => ({
  state: error.status >= 400 && error.status < 500 ? "try_again" : "fault",
  why: sentence(error),
});

export function verdictPanel({ state, why, ear }, name) {
  return el(
    "div.result",
    { role: "status", "data-state": state },
    icon(state, "mark"),
    el("strong", {}, TITLES[state]),
    name && el("div.clamped.who", {}, typed(name)),
    el("p", {}, why),
    el("p", {}, ear),
    el("time", {}, timeOfDay(Date.now())),
  );
}
