import { call, get } from "../shared/api.js";
import { cancelButton, confirmThen, openDialog } from "../shared/dialog.js";
import { badge, button, buttons, el, facts, quiet, refill, typed } from "../shared/dom.js";
import { action, empty, loaded } from "../shared/feedback.js";
import { choice, form, hoursField, submitButton } from "../shared/forms.js";
import { _, kindWords, moment, reasonWords } from "../shared/words.js";
import { partName } from "./event_line.js";
import { doorName, hoursInWords } from "./parts.js";

const DIRECTIONS = { "": _("Not counted"), in: _("Way in"), out: _("Way out") };
const LINKS = {
  here: [_("This device")],
  online: [_("Online"), "good"],
  offline: [_("Offline"), "bad"],
  never_seen: [_("Not heard from yet"), "warn"],
  not_invited: [_("Not installed yet")],
  revoked: [_("Revoked"), "bad"],
};
const isHeard = ({ state }) => ["here", "online"].includes(state);
const pathOf = ({ name }) => `/doors/${encodeURIComponent(name)}`;

/** Only a door that is heard from now, and says so, is shown as locked. */
function lockState({ state, door, ok }) {
  if (!isHeard({ state })) return badge(_("Unknown"), "warn");
  if (door ? !door.configured : ok !== null) return badge(_("No relay"));
  if (typeof door?.unlocked !== "boolean") return badge(_("Unknown"), "warn");
  return door.unlocked
    ? badge(door.standing_open ? kindWords("standing_open") : _("Unlocked"), "warn")
    : badge(_("Locked"), "good");
}

function lockdownNote({ lockdown, confirmed, door }) {
  const note = (tone, text) => el(`p.note.${tone}`, {}, text);
  if (lockdown && !confirmed) return note("warn", _("Lockdown ordered, but this door has not confirmed it."));
  if (lockdown) return note("bad", _("In lockdown: the door has confirmed it."));
  if (door?.site_lockdown) return note("warn", _("This door has not confirmed the end of the lockdown."));
  return door?.lockdown && note("bad", _("In lockdown, ordered at the door itself."));
}

function settings(door) {
  return openDialog(typed(door.name), (close) => {
    async function submit(data, once) {
      await call(
        "PATCH",
        pathOf(door),
        { direction: data.get("direction") || null, open_hours: data.get("open_hours").trim() || null },
        { once },
      );
      close();
      return _("Saved {name}.", { name: door.name });
    }
    const fields = [
      choice(_("For attendance"), Object.entries(DIRECTIONS), { name: "direction", value: door.direction }),
      hoursField(_("Stands open"), "open_hours", door.open_hours, _("Leave it empty to keep the door locked.")),
      quiet(_("During these hours the door stays unlocked, once the first person has been let in.")),
    ];
    return form(submit, fields, submitButton(_("Save")), cancelButton(close));
  });
}

export function doors({ me, may, signal, tools, lookAtDoors }) {
  async function command(path, options) {
    await call("POST", path, null, options);
    lookAtDoors();
    await list.reload();
  }
  // A lockdown begins at one press. Ending it takes a second, on another button.
  const lockDown = (look, text, path) => action(look, text, () => command(`${path}/lockdown`));
  const release = (text, question, path) =>
    button("", text, () =>
      confirmThen(
        question,
        _("People will be let in again."),
        _("Let people in"),
        () => command(`${path}/release`, { urgent: true }),
        ".primary",
      ),
    );

  function controls(door, site) {
    const here = door.state === "here";
    const path = here && !door.lockdown ? "/door" : pathOf(door);
    const locked = door.lockdown || (here && door.door.lockdown);
    const mine = may("unlock") && (site.editable || (here && !door.lockdown));
    const name = doorName(door.name);
    const unlock = async () => {
      await command("/door/unlock", { urgent: true });
      return _("Unlocked {name}.", { name });
    };
    return buttons(
      here && may("unlock") && me.door && action(".primary", _("Unlock"), unlock, { disabled: Boolean(locked) }),
      mine && !locked && lockDown(".danger", _("Lock down"), path),
      mine && locked && !site.lockdown && release(_("End lockdown"), _("End the lockdown of {name}?", { name }), path),
      may("admin") &&
        site.editable &&
        door.name &&
        button(".plain.end", _("Settings"), () => settings(door).then(list.reload)),
    );
  }

  function card(door, site) {
    const now = door.door;
    const troubles = [
      ...(now?.alarms ?? []).map(reasonWords),
      ...Object.keys(door.faults).map((part) => _("Fault: {part}", { part: partName(part) })),
      ...(door.too_old ? [_("This terminal runs an old version: upgrade it.")] : []),
    ];
    return el(
      "section.card.door",
      { "aria-label": doorName(door.name) },
      el("div.row.spread", {}, el("h2", {}, typed(doorName(door.name))), badge(...LINKS[door.state])),
      lockdownNote(door),
      troubles.map((text) => el("p.note.bad", {}, text)),
      facts([
        [_("Lock"), lockState(door)],
        [_("Door"), typeof now?.open === "boolean" && kindWords(now.open ? "opened" : "closed")],
        [_("People"), door.state === "online" && (door.up_to_date ? _("Up to date") : _("Changes are on their way"))],
        [_("Last heard"), door.state === "offline" && door.seen && moment(door.seen)],
        [_("Last file"), door.last_file && moment(door.last_file)],
        [_("Stands open"), door.open_hours && hoursInWords(door.open_hours)],
        [_("For attendance"), door.direction && DIRECTIONS[door.direction]],
      ]),
      controls(door, site),
    );
  }

  function draw(site) {
    const whole = site.lockdown
      ? release(_("End the site's lockdown"), _("End the lockdown of the whole site?"), "/site")
      : lockDown(".dangerous", _("Lock down the site"), "/site");
    refill(
      tools,
      may("unlock") && site.editable && (me.role === "station" || site.lockdown || !site.doors.length) && whole,
    );
    if (!site.doors.length)
      return empty(_("There are no doors yet"), _("Each terminal that joins this station appears here."));
    const installed = site.doors.filter(({ state }) => !["not_invited", "revoked"].includes(state));
    const confirmed = installed.filter((door) => door.confirmed).length;
    const tally = _("Doors that have confirmed the lockdown: {count} of {total}.", {
      count: confirmed,
      total: installed.length,
    });
    return [
      site.lockdown && el(`p.note.whole.${confirmed < installed.length ? "warn" : "good"}`, {}, tally),
      site.doors.map((door) => card(door, site)),
    ];
  }

  const list = loaded(signal, (options) => get("/doors", {}, options), draw, { every: 700, look: "doors" });
  return [list, quiet(_("A lockdown lasts through a restart. The exit button always works."))];
}
