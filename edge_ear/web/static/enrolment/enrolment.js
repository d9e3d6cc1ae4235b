// Enrolling someone, from their name to the stored ears. The console and the handheld share it.
import { call, discard, formData, get, SLOW_MS, within } from "../shared/api.js";
import { confirmThen } from "../shared/dialog.js";
import { button, buttons, el, fill, typed } from "../shared/dom.js";
import { loaded, problemLine, sentence } from "../shared/feedback.js";
import { siteChoices } from "../shared/identity.js";
import { speak } from "../shared/sound.js";
import { _, capital, reasonWords, wording } from "../shared/words.js";
import { knownPersonForm, newcomerForm } from "./details.js";
import { sweepStage } from "./sweep.js";

const OVERRIDABLE = ["duplicate", "mixed_people"];

function send({ fields }, ears, override, options) {
  if (ears.attempts) return call("POST", "/enroll/captured", { ...fields, ...ears, override }, options);
  return call(
    "POST",
    "/enroll",
    formData({ ...fields, fields: fields.fields && JSON.stringify(fields.fields), ...ears, override }),
    options,
  );
}

/** A file that could not be used, and why. */
export function whyUnused({ input, reason, message }) {
  if (wording.reasons[reason]) return [typed(input), ": ", reasonWords(reason)];
  return message.includes(input) ? message : `${input}: ${capital(message)}`;
}

function unused(skipped) {
  const line = (file) => el("li", {}, whyUnused(file));
  return skipped?.length > 0 && [el("h3", {}, _("Not used")), el("ul.quiet", {}, skipped.map(line))];
}

/**
 * `personId` is for someone who is already here. `after(result)` makes the buttons of the last step, and `controls`
 * stand beside Continue. The node's `back()` goes one step back, and returns false at the first.
 */
export function enrolment({ me, signal, personId, after, controls }) {
  const later = el("div");
  let step = within(signal);
  let held = [];
  const dropCaptures = () => held.splice(0).forEach((id) => discard(id));
  signal.addEventListener("abort", dropCaptures);

  // The form is only hidden while the ears are taken, so no refusal clears it.
  function show(build) {
    step.abort();
    step = within(signal);
    details.hidden = Boolean(build);
    fill(later, build?.(step.signal));
    node.closest("main")?.scrollTo(0, 0);
    (build ? later : details).querySelector(".primary")?.focus({ preventScroll: true });
  }
  const outcome = (title, ...content) =>
    show(() => el("section.card.stack.narrow", {}, el("h2", { role: "status" }, title), content));

  let goOn = pose;
  function pose(who) {
    goOn = pose;
    dropCaptures();
    show((here) =>
      sweepStage({ me, signal: here, label: who.label, back: () => show(), done: (ears) => save(who, ears) }),
    );
  }

  async function save(who, ears, override = false, once = crypto.randomUUID()) {
    held = [...(ears.attempts ?? [])];
    show(() => el("p.loading", {}, _("Saving…")));
    try {
      const result = await send(who, ears, override, { once, signal, patience: ears.attempts ? 30000 : SLOW_MS });
      held = [];
      succeeded(result);
    } catch (error) {
      if (!signal.aborted) failed(error, who, ears, () => save(who, ears, override, once));
    }
  }

  function succeeded(result) {
    const { person: name, created, added, skipped, missing } = result;
    node.finished = true;
    outcome(
      created ? _("Enrolled {name}", { name }) : _("Added ears to {name}", { name }),
      el("p.note.good", {}, _("Views stored: {count}.", { count: added })),
      missing?.length > 0 &&
        el(
          "div.note",
          {},
          _("More views would help. Enrol them again with these:"),
          el(
            "ul",
            {},
            missing.map((hint) => el("li", {}, reasonWords(hint))),
          ),
        ),
      unused(skipped),
      buttons(after(result)),
    );
    speak("captured");
  }

  function failed(error, who, ears, again) {
    if (error.status === 0 || error.reason === "too_slow") {
      const advice = _(
        "No answer came, so the ears may or may not have been stored. Trying again is safe: nothing is stored twice.",
      );
      return outcome(
        _("Not known yet"),
        el("p.note.warn", { role: "alert" }, advice),
        buttons(button(".primary", _("Try again"), again)),
      );
    }
    function changeDetails() {
      goOn = (changed) => save(changed, ears);
      show();
    }
    async function anyway() {
      const advice = _("This could let one person in as another. It is logged under your name.");
      if (await confirmThen(_("Enrol anyway?"), advice, _("Enrol anyway"))) save(who, ears, true);
    }
    const passing = [429, 503].includes(error.status);
    outcome(
      _("Not enrolled"),
      problemLine(sentence(error)),
      unused(error.skipped),
      buttons(
        passing && button(".primary", _("Try again"), again),
        button(passing ? "" : ".primary", _("Take the ears again"), () => pose(who)),
        button("", _("Change the details"), changeDetails),
        OVERRIDABLE.includes(error.reason) && button(".plain.danger", _("Enrol anyway"), anyway),
      ),
    );
  }

  const next = (who) => goOn(who);
  const details = personId
    ? loaded(
        signal,
        (options) => get(`/people/${personId}`, {}, options),
        (person) => el("section.card.narrow", {}, knownPersonForm(person, next, controls)),
      )
    : loaded(signal, siteChoices, (site) => el("section.card", {}, newcomerForm(site, next, controls)));
  const node = el("div.enrolment", {}, details, later);
  node.back = () => details.hidden && !node.finished && (show(), true);
  return node;
}
