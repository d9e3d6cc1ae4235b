import { call, get } from "../shared/api.js";
import { cancelButton, confirmThen, openDialog } from "../shared/dialog.js";
import { badge, button, el, fill, quiet, typed } from "../shared/dom.js";
import { loaded, notify } from "../shared/feedback.js";
import { field, form, group, refusal, submitButton, tick } from "../shared/forms.js";
import { newPassword, newPasswordFields, passwordField } from "../shared/gate.js";
import { keep } from "../shared/session.js";
import { _ } from "../shared/words.js";
import { secret, table } from "./parts.js";

const RIGHTS = {
  enroll: [_("Manage people"), _("enrol, change, import and remove them")],
  monitor: [_("Monitor"), _("read events, reports and health")],
  unlock: [_("Run the doors"), _("unlock and lock down")],
  verify: [_("Verify"), _("check who someone is")],
  candidates: [_("List candidates"), _("see whom an ear resembles")],
  kiosk: [_("Kiosk"), _("be the screen and keypad at a door")],
  depth: [_("Match 3D scans"), _("for another terminal")],
  admin: [_("Administrator"), _("everything, and these accounts")],
};

function changePassword() {
  return openDialog(_("Change your password"), (close) => {
    async function submit(data, once) {
      keep(await call("POST", "/password", { old: data.get("old"), new: newPassword(data) }, { once }));
      close();
      return _("Your password has been changed.");
    }
    return form(
      submit,
      [passwordField(_("Old password"), "old"), newPasswordFields()],
      submitButton(_("Save")),
      cancelButton(close),
    );
  });
}

/** It stays on the screen until it is closed. */
export function showOnce(title, ...content) {
  return openDialog(title, (close) => [
    content,
    el(
      "div.foot",
      {},
      el(
        "div.buttons",
        {},
        button(".primary", _("I have copied it"), () => close()),
      ),
    ),
  ]);
}

function showToken({ token, account }) {
  const link = `${location.origin}/kiosk#token=${token}`;
  return showOnce(
    typed(account.name),
    secret(_("Copy this token now. It is not shown again."), token),
    account.rights.includes("kiosk") && secret(_("Open this link once on the kiosk."), link),
  );
}

async function add(operator) {
  const made = await openDialog(operator ? _("Add operator") : _("Add token"), (close) => {
    async function submit(data, once) {
      const rights = data.getAll("rights");
      if (!rights.length) throw refusal(_("Tick at least one right."), "rights");
      close(
        await call(
          "POST",
          "/accounts",
          { name: data.get("name"), rights, password: operator ? newPassword(data) : null },
          { once },
        ),
      );
    }
    const right = ([value, [name, meaning]]) =>
      tick([el("b", {}, name), " ", el("span.hint", {}, meaning)], { name: "rights", value });
    const fields = [
      field(_("Name"), { name: "name", required: true }),
      operator && el("div.pairs", {}, newPasswordFields()),
      group(_("Rights"), el("div.stack.tight", {}, Object.entries(RIGHTS).map(right))),
    ];
    return form(submit, fields, submitButton(_("Save")), cancelButton(close));
  });
  if (made?.token) showToken(made);
  else if (made) notify(_("Added {name}.", made.account));
}

export function accounts({ me, may, signal, tools }) {
  const own = me.kind === "operator" && button("", _("Change your password"), changePassword);
  if (!may("admin")) {
    fill(tools, own);
    return quiet(_("Only an administrator can see the other accounts."));
  }
  async function remove({ id, name }) {
    const erase = (once) => call("DELETE", `/accounts/${id}`, null, { once });
    if (await confirmThen(_("Remove {name}?", { name }), _("It stops working at once."), _("Remove for good"), erase))
      notify(_("Removed {name}.", { name }));
    list.reload();
  }
  const line = (account) => [
    el("strong", { "data-account": account.id }, typed(account.name)),
    account.kind === "operator" ? _("Operator") : _("Token"),
    el(
      "div.badges",
      {},
      account.rights.map((right) => badge(RIGHTS[right]?.[0] ?? right)),
    ),
    account.name !== me.name && button(".link.danger", _("Remove"), () => remove(account)),
  ];
  const list = loaded(
    signal,
    (options) => get("/accounts", {}, options),
    (all) => table([_("Name"), _("Kind"), _("Rights"), null], all.map(line)),
  );
  const adding = (look, text, operator) => button(look, text, () => add(operator).then(list.reload));
  fill(tools, adding(".primary", _("Add operator"), true), adding("", _("Add token"), false), own);
  return [
    quiet(_("An operator is a person who signs in with a password. A token is for a kiosk or another program.")),
    list,
  ];
}
