// Signing in, and locking again, for the handheld and the console. Neither needs a reload.
import { call, connection, get, repeat, session, sleep } from "./api.js";
import { offerDemo } from "./demo.js";
import { closeDialogs } from "./dialog.js";
import { button, card, el } from "./dom.js";
import { mount } from "./feedback.js";
import { field, form, refusal, submitButton } from "./forms.js";
import { languagePicker } from "./language.js";
import { linked } from "./link.js";
import { forget, keep, sendSignOuts, watchForIdleness } from "./session.js";
import { _ } from "./words.js";

const HEARTBEAT_MS = 2000;
const WHY_LOCKED = {
  asked: _("You have signed out."),
  idle: _("Nothing was touched for a while, so you were signed out."),
  session_ended: _("A sign-in lasts 12 hours, and yours has ended."),
  revoked: _("Your account was removed, or its password was changed."),
  unauthorised: _("The terminal no longer knows your sign-in. It may have been restarted."),
};

function gate(title, ...content) {
  mount(el("main.gate", {}, el("h1.brand", {}, "edge-ear"), card(title, content), languagePicker()));
  document.querySelector(".gate input:not([value])")?.focus();
}

const nameField = (value) =>
  field(_("Your name"), { name: "name", value, required: true, autocomplete: "username", autocapitalize: "none" });

export const passwordField = (label, name) =>
  field(label, { name, type: "password", required: true, autocomplete: "current-password" });

export function newPasswordFields() {
  const fresh = { type: "password", required: true, minlength: 10, autocomplete: "new-password" };
  return [
    field(_("New password"), { name: "password", help: _("10 characters or more."), ...fresh }),
    field(_("The same again"), { name: "again", ...fresh }),
  ];
}

export function newPassword(data) {
  if (data.get("password") !== data.get("again")) throw refusal(_("The two passwords differ."), "again");
  return data.get("password");
}

function setUp({ setup: code, name }, page) {
  return new Promise((resolve) => {
    const submit = async (data) =>
      resolve(keep(await call("POST", "/setup", { code, page, name: data.get("name"), password: newPassword(data) })));
    const instead = button(".plain", _("Sign in instead"), () => resolve());
    gate(
      _("Choose your password"),
      form(submit, [nameField(name), newPasswordFields()], submitButton(_("Continue")), instead),
    );
  });
}

function signIn(page, why) {
  return new Promise((resolve) => {
    async function submit(data) {
      try {
        resolve(keep(await call("POST", "/login", { ...Object.fromEntries(data), page })));
      } catch (error) {
        throw error.status === 401 ? refusal(_("The name or password is wrong.")) : error;
      }
    }
    const fields = [nameField(), passwordField(_("Password"), "password")];
    gate(
      _("Sign in"),
      el("p.hint", { role: "status" }, WHY_LOCKED[why]),
      form(submit, fields, submitButton(_("Sign in"))),
    );
  });
}

/** A terminal that does not answer is waited for: that is no reason to lose a sign-in. */
async function whoAmI() {
  for (;;) {
    try {
      return await get("/session");
    } catch (error) {
      if (error.status === 401) return { refused: error.reason };
      mount(el("main.gate", {}, el("h1.brand", {}, "edge-ear"), el("p.loading", {}, _("Loading…"))));
      await sleep(HEARTBEAT_MS);
    }
  }
}

/** Shows the page until something locks it, and resolves with what that was. */
function stay(me, page, rights, build) {
  return new Promise((resolve) => {
    const open = new AbortController();
    function lock(why = "asked") {
      closeDialogs();
      open.abort();
      resolve(why);
    }
    const may = (...any) => any.some((right) => me.rights.includes(right));
    session.onRefused = (error) => lock(error.reason);
    watchForIdleness(me[`${page}_idle_seconds`], open.signal, () => lock("idle"));
    if (open.signal.aborted) return;
    if (rights && !may(...rights)) {
      gate(
        _("Not allowed"),
        el("p", {}, _("Your account has no right to use this page.")),
        button("", _("Sign out"), () => lock()),
      );
    } else {
      mount(build({ me, may, signal: open.signal, lock: () => lock() }));
      offerDemo(me);
    }
  });
}

/** `build({me, may, signal, lock})` makes the page for each operator who has one of `rights`. */
export async function behindGate(page, rights, build) {
  // It keeps the session of someone who is typing alive, and notices a terminal that has gone or come back.
  repeat(null, HEARTBEAT_MS, async () => {
    await sendSignOuts();
    if (session.token) await get("/session", {}, { background: true, patience: 4000 }).catch(() => {});
    else if (!connection.answering) await get("/kiosk/wording", {}, { background: true }).catch(() => {});
  });
  if (linked.token) keep(linked);
  // Kept until it is used, since choosing a language loads the page again.
  if (linked.setup) sessionStorage.setup = JSON.stringify(linked);
  if (linked.name) localStorage.earSource ??= "own"; // the link of a phone
  if (sessionStorage.setup) await setUp(JSON.parse(sessionStorage.setup), page);
  sessionStorage.removeItem("setup");
  session.token = sessionStorage.token;
  for (let why; ; forget()) {
    if (!session.token) await signIn(page, why);
    const me = await whoAmI();
    why = me.refused ?? (await stay(me, page, rights, build));
  }
}
