import { stage } from "../camera/stage.js";
import { enrolment } from "../enrolment/enrolment.js";
import { connection, within } from "../shared/api.js";
import { closeDialogs } from "../shared/dialog.js";
import { button, el, fill, typed } from "../shared/dom.js";
import { notify } from "../shared/feedback.js";
import { behindGate } from "../shared/gate.js";
import { icon } from "../shared/icons.js";
import { languagePicker } from "../shared/language.js";
import { play } from "../shared/sound.js";
import { _ } from "../shared/words.js";
import { compare, listCandidates, picturesFrom } from "./checks.js";
import { candidateList, namePicker, waitingToBeSent } from "./lists.js";
import { verdictOf, verdictOfFailure, verdictPanel } from "./verdict.js";

function handheld({ me, may, signal, lock }) {
  const main = el("main", { tabindex: -1 });
  let screen = within(signal);
  let goBack = null;

  /** One entry of the browser's history stands for every screen but the first, so its Back does what ours does. */
  function show(look, back, build) {
    screen.abort();
    screen = within(signal);
    goBack = back;
    if (back && history.state !== "inside") history.pushState("inside", "");
    notify("");
    main.className = look;
    fill(main, build(screen.signal)).scrollTo(0, 0);
    if (!main.contains(document.activeElement)) main.focus();
  }
  function onBack() {
    if (goBack) history.pushState("inside", "");
    if (document.querySelector("dialog")) closeDialogs();
    else goBack?.();
  }
  const backButton = () => button("", _("Back"), () => goBack());
  const bar = (...controls) => el("div.foot", {}, el("div.buttons", {}, controls));

  function home() {
    const job = (picture, title, about, onclick) =>
      button(".card.choice", [icon(picture), el("span", {}, el("strong", {}, title), el("span", {}, about))], onclick);
    show("home", null, (here) => [
      el("h1", {}, _("What would you like to do?")),
      may("verify") && job("verify", _("Verify"), _("Check that someone is who they say."), pick),
      may("verify") && job("identify", _("Identify"), _("Find someone by their ear alone."), () => aim(null)),
      may("candidates") && job("events", _("List candidates"), _("See whom an ear resembles."), aimForCandidates),
      may("enroll") && job("enrol", _("Enrol"), _("Add someone new."), enrol),
      me.role === "terminal" && may("verify", "enroll") && waitingToBeSent(here),
      languagePicker(),
    ]);
  }

  function pick() {
    show("pick", home, (here) => [
      el("div.row.spread", {}, el("h1", {}, _("Who do they say they are?")), backButton()),
      namePicker(here, aim),
    ]);
  }

  /** `ask(pictures, signal, onProgress)` makes the request and shows its answer, and `fail(error)` shows that none came. */
  function look(title, back, ask, fail) {
    let wanted = null;
    async function run(pictures, until) {
      try {
        await ask(await pictures, until, ({ hint }) => (wanted = hint));
      } catch (error) {
        if (!until.aborted) fail(error);
      }
    }
    show("aim", back, (here) =>
      stage({
        me,
        signal: here,
        heading: el("h1.clamped", {}, typed(title)),
        controls: backButton(),
        adjust: (view) => wanted === "other_ear" && (view.hint = wanted),
        take: (from) => run(from.own ? picturesFrom(from) : null, from.signal),
        usePhotos: (photos) => run(photos, here),
      }),
    );
  }

  function aim(person) {
    const [again, next] = [() => aim(person), person ? pick : () => aim(null)];
    async function ask(pictures, until, onProgress) {
      const answer = await compare(person, pictures, until, onProgress);
      const verdict = verdictOf(answer);
      const unnamed = !person && (verdict.state === "denied" || answer.reason === "ambiguous");
      const more = unnamed && may("candidates") && button("", _("List candidates"), () => candidatesFor(pictures));
      conclude(verdict, person?.label ?? answer.person, { again, next, more });
    }
    look(person?.label ?? _("Identify"), person ? pick : home, ask, (error) =>
      conclude(verdictOfFailure(error), person?.label, { again, next }),
    );
  }

  function conclude(verdict, name, { again, next, more }) {
    play(verdict.state === "barred" ? "try_again" : verdict.state);
    show("verdict", next === pick ? pick : home, (here) => {
      // An answer must not stay green on a terminal that has gone.
      const gone = () =>
        connection.answering ||
        conclude({ state: "fault", why: _("The terminal does not answer.") }, name, { again, next });
      if (verdict.state !== "fault") connection.addEventListener("change", gone, { signal: here });
      const retry = verdict.state !== "granted" && button("", _("Capture again"), again);
      return [
        el("h1.unseen", {}, _("Answer")),
        verdictPanel(verdict, name),
        bar(more, retry, button(".primary", _("Next person"), next)),
      ];
    });
  }

  const noCandidates = (verdict) => conclude(verdict, null, { again: aimForCandidates, next: home });

  async function showCandidates(pictures, until) {
    const answer = await listCandidates(pictures, until);
    if (!answer.candidates) return noCandidates(verdictOf(answer));
    show("list", home, () => [
      el("h1", {}, _("Candidates")),
      candidateList(answer.candidates, may("verify") && aim),
      bar(button("", _("Capture again"), aimForCandidates), button(".primary", _("Done"), home)),
    ]);
  }

  function aimForCandidates() {
    look(_("List candidates"), home, showCandidates, (error) => noCandidates(verdictOfFailure(error)));
  }

  /** The terminal keeps no pictures of an attempt, so its camera has to look again. */
  function candidatesFor(pictures) {
    if (!pictures) return aimForCandidates();
    show("list", home, (here) => {
      showCandidates(pictures, here).catch((error) => here.aborted || noCandidates(verdictOfFailure(error)));
      return el("p.loading", {}, _("Loading…"));
    });
  }

  function enrol() {
    let steps;
    const after = () => [button(".primary", _("Enrol another"), enrol), button("", _("Done"), home)];
    show(
      "enrol",
      () => steps.back() || home(),
      (here) => {
        steps = enrolment({ me, signal: here, after, controls: backButton() });
        return [el("h1", {}, _("Enrol")), steps];
      },
    );
  }

  addEventListener("popstate", onBack, { signal });
  home();
  const brand = button(".plain.brand", "edge-ear", home, { "aria-label": _("edge-ear: first screen") });
  return [el("header.top", {}, brand, button("", _("Lock now"), lock)), main];
}

behindGate("handheld", ["verify", "enroll", "candidates"], handheld);
