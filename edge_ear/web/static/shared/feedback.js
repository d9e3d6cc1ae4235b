// What a page shows of its requests: that they are pending, what came of them, and for how long.
import { ApiError, connection, repeat } from "./api.js";
import { button, el, fill, refill, say } from "./dom.js";
import { icon } from "./icons.js";
import { _, capital, reasonWords, wording } from "./words.js";

const NOTICE_MS = 6000;
const SENTENCES = {
  offline: _("The terminal does not answer."),
  unexplained: _("The terminal has a fault. Try again in a moment."),
  too_slow: _("The terminal took too long. Try again in a moment."),
  stale: _("That took too long to arrive, so it was not carried out."),
  busy: _("The camera is in use. Try again in a moment."),
  forbidden: _("Your account does not have the right to do that."),
  changed_meanwhile: _("Somebody else has changed this since you opened it, so nothing was saved."),
};

/** The server's own sentences are in English, so in another language they follow a heading that is not. */
export function sentence(error) {
  if (!(error instanceof ApiError)) return error.message;
  if (SENTENCES[error.reason]) return SENTENCES[error.reason];
  const said = capital(error.message);
  if (wording.language === "en") return said;
  if (wording.reasons[error.reason]) return reasonWords(error.reason);
  return Object.hasOwn(wording.messages, said)
    ? wording.messages[said]
    : _("That was refused: {reason}", { reason: said });
}

export const problemLine = (text) => el("p.problem", { role: "alert" }, text);

/** Shows a failure of `work` in `problem`, in sight, until the next try. Resolves with whether it worked. */
export async function reporting(problem, work) {
  say(problem, "");
  try {
    await work();
    return true;
  } catch (error) {
    if (error.name === "AbortError") return false;
    say(problem, sentence(error));
    problem.scrollIntoView({ block: "nearest" });
    if (error instanceof TypeError || error instanceof ReferenceError) reportError(error);
    return false;
  }
}

const notices = el("div.notices", { role: "status" });
const offline = el("p.offline", { role: "alert" });
const progress = el("div.pending", { hidden: true });
let noticeTimer;

/** One at a time, so that good news never stands beside a later failure. Bad news stays until the next step. */
export function notify(text, tone = "good") {
  clearTimeout(noticeTimer);
  const dismiss = button(".plain.square", icon("close"), () => notify(""), { "aria-label": _("Close") });
  fill(notices, text && el(`div.notice.${tone}`, {}, el("span", {}, text), dismiss));
  if (tone === "good") noticeTimer = setTimeout(() => fill(notices), NOTICE_MS);
}

connection.addEventListener("change", () => {
  progress.hidden = connection.pending === 0;
  say(offline, connection.answering ? "" : _("The terminal does not answer. What you see may be out of date."));
  if (!connection.answering) return;
  for (const stale of document.querySelectorAll(".problem, .notice")) {
    if (stale.textContent === SENTENCES.offline) fill(stale);
  }
});

/** Puts a page in the window, with the places where its requests are reported. */
export function mount(...content) {
  notify("");
  fill(document.body, offline, content, notices, progress);
}

/** Marks `control` as waiting, and ignores it until `work` has ended. It keeps the keyboard's focus. */
export async function whileBusy(control, work) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  notify("");
  try {
    await work();
  } finally {
    control.ariaBusy = null;
  }
}

/** A button that makes a request. `work` may resolve with a sentence that says what was done. */
export function action(look, text, work, more = {}) {
  const control = button(look, text, () => whileBusy(control, run), more);
  async function run() {
    const problem = control.closest("form, dialog")?.querySelector(".foot .problem") ?? problemLine();
    let done;
    if (await reporting(problem, async () => (done = await work()))) typeof done === "string" && notify(done);
    else if (!problem.isConnected) notify(problem.textContent, "bad");
  }
  return control;
}

/**
 * A part of a page that is drawn from an answer, now, on `.reload()` and, with `every`, that often in milliseconds.
 * It is emptied while `load` fails, since old state would mislead. `load` is given the options for its requests.
 */
export function loaded(signal, load, draw, { every, look = "stack" } = {}) {
  const content = el(`div.${look}`, {}, el("p.loading", {}, _("Loading…")));
  const problem = problemLine();
  let latest = 0;
  let failed = false;
  async function reload(background = false) {
    const mine = ++latest;
    let answer, trouble;
    try {
      answer = await load({ signal, background });
    } catch (error) {
      trouble = error;
    }
    if (mine !== latest || signal.aborted) return;
    failed = trouble?.status === 0 || trouble?.status >= 500;
    say(problem, trouble ? sentence(trouble) : "");
    refill(content, !trouble && draw(answer));
  }
  reload().then(() => {
    let first = true;
    repeat(signal, every ?? 2000, async () => (first ? (first = false) : (every || failed) && reload(true)));
  });
  return Object.assign(el("div.stack", {}, problem, content), { reload: () => reload() });
}

export const empty = (title, ...advice) =>
  el("div.card.empty", {}, el("h2", {}, title), advice.length > 0 && el("p", {}, advice));
