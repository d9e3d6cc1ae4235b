import { call, get } from "../shared/api.js";
import { cancelButton, confirmThen, openDialog } from "../shared/dialog.js";
import { badge, button, el, fill, quiet, typed } from "../shared/dom.js";
import { empty, loaded } from "../shared/feedback.js";
import { field, form, group, submitButton, tick } from "../shared/forms.js";
import { _, capital, kindWords, listed, wording } from "../shared/words.js";
import { showOnce } from "./accounts.js";
import { secret, table } from "./parts.js";

async function add() {
  const made = await openDialog(_("Add webhook"), (close) => {
    async function submit(data, once) {
      const events = data.getAll("events");
      close(
        await call(
          "POST",
          "/webhooks",
          { name: data.get("name"), url: data.get("url"), ...(events.length && { events }) },
          { once },
        ),
      );
    }
    const kinds = Object.entries(wording.kinds).map(([value, words]) => tick(words, { name: "events", value }));
    const fields = [
      field(_("Name"), { name: "name", required: true }),
      field(_("Address"), { name: "url", type: "url", dir: "ltr", required: true, placeholder: "https://" }),
      group(_("Events"), quiet(_("Tick none to send them all.")), el("div.ticks.grid", {}, kinds)),
    ];
    return form(submit, fields, submitButton(_("Save")), cancelButton(close));
  });
  if (made)
    showOnce(
      typed(made.webhook.name),
      secret(_("Each delivery is signed with this secret. Copy it now: it is not shown again."), made.secret),
    );
}

function delivery({ failing, waiting }) {
  const queue = _("Waiting: {count}", { count: waiting });
  if (failing) return [badge(_("Failing"), "bad"), el("div.quiet", {}, capital(failing), " · ", queue)];
  return waiting ? badge(queue, "warn") : badge(_("Up to date"), "good");
}

export function webhooks({ signal, tools }) {
  async function remove({ id, name }) {
    const erase = (once) => call("DELETE", `/webhooks/${id}`, null, { once });
    await confirmThen(_("Remove {name}?", { name }), _("It stops working at once."), _("Remove for good"), erase);
    list.reload();
  }
  const line = (hook) => [
    [el("strong", { "data-webhook": hook.id }, typed(hook.name)), el("div.quiet.address", {}, typed(hook.url))],
    hook.events?.length ? listed(hook.events.map(kindWords)) : _("All"),
    delivery(hook),
    button(".link.danger", _("Remove"), () => remove(hook)),
  ];
  const draw = ({ webhooks }) =>
    webhooks.length
      ? table([_("Name"), _("Events"), _("State"), null], webhooks.map(line))
      : empty(_("No webhooks yet"));
  const list = loaded(signal, (options) => get("/webhooks", {}, options), draw, { every: 3000 });
  fill(
    tools,
    button(".primary", _("Add webhook"), () => add().then(list.reload)),
  );
  return [
    quiet(_("A webhook sends each event to another program, such as payroll, and keeps trying until it arrives.")),
    list,
  ];
}
