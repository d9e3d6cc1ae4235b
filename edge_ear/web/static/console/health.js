import { get, SLOW_MS } from "../shared/api.js";
import { card, el, fill, quiet, typed } from "../shared/dom.js";
import { action, loaded } from "../shared/feedback.js";
import { _, capital, duration, number, reasonWords } from "../shared/words.js";
import { partName, viaName } from "./event_line.js";
import { table, tile } from "./parts.js";

/** Everything that needs attention, here and at the other doors, as sentences. */
function troubles(now, site) {
  const elsewhere = site.doors.filter((door) => door.state !== "here");
  const at = (door, text) => _("{name}: {what}", { name: door.name, what: text });
  return [
    ...Object.entries(now.faults).map(([part, { message }]) =>
      _("{name}: {what}", { name: partName(part), what: capital(message) }),
    ),
    ...now.door.alarms.map(reasonWords),
    ...(now.door.configured && now.door.unlocked === null ? [_("It is not known whether the door is locked.")] : []),
    ...elsewhere.filter((door) => door.state === "offline").map((door) => at(door, _("Offline"))),
    ...elsewhere.filter((door) => door.ok === false).map((door) => at(door, _("Needs attention"))),
  ];
}

function overall(now, site, found) {
  const lockdown =
    site.lockdown || now.door.lockdown || site.doors.some((door) => door.lockdown || door.door?.lockdown);
  if (lockdown) return [_("In lockdown"), "bad"];
  return now.ok && !found.length ? [_("All well"), "good"] : [_("Needs attention"), "bad"];
}

function draw([now, site], me) {
  const found = troubles(now, site);
  const count = (label, name) => tile(label, number(now.counters[name] ?? 0));
  return [
    el(
      "div.tiles",
      {},
      tile(_("State"), ...overall(now, site, found)),
      tile(_("Clock"), now.clock_trusted ? _("Trusted") : _("Not trusted"), now.clock_trusted ? "" : "warn"),
      tile(_("People"), now.people === null ? _("Unknown") : number(now.people)),
      tile(_("Running for"), duration(now.uptime)),
    ),
    found.map((text) => el("p.note.bad", {}, text)),
    !now.clock_trusted &&
      el("p.note.warn", {}, _("Until the clock is set, anyone whose access depends on the time is refused.")),
    me.camera &&
      el(
        "div.tiles",
        {},
        tile(_("Asks for"), viaName(now.mode)),
        count(_("Pictures looked at"), "frames"),
        count(_("Let in"), "granted"),
        count(_("Refused"), "denied"),
      ),
  ];
}

const oneIn = (rate) => _("1 in {count}", { count: Math.round(1 / rate) });

function siteCheck({ people, comparisons, accepted, rate, promised, raised_by: raised, lookalikes }) {
  if (rate === null) return el("p.note", {}, _("Too few people have enrolled ears to measure this."));
  const pair = ({ people: [first, second], score }) => [typed(first), typed(second), number(score, 1)];
  return [
    el(
      "div.tiles",
      {},
      tile(
        _("Measured here"),
        accepted ? oneIn(rate) : _("None in {count}", { count: comparisons }),
        rate > promised ? "warn" : "good",
      ),
      tile(_("Set to allow at most"), oneIn(promised)),
      tile(_("People compared"), number(people)),
    ),
    raised > 0.05 &&
      el(
        "p.note.warn",
        {},
        _("People here are more alike than usual, so the score that is needed has been raised by {score}.", {
          score: raised,
        }),
      ),
    el("h3", {}, _("Lookalikes")),
    lookalikes.length
      ? [
          quiet(
            _(
              "These could pass for each other. If a pair is one person, remove one record. Otherwise enrol both again.",
            ),
          ),
          table([_("Person"), _("Looks like"), _("Score")], lookalikes.map(pair)),
        ]
      : quiet(_("No two people could pass for each other.")),
  ];
}

export function health({ me, may, signal }) {
  const load = (options) => Promise.all([get("/health", {}, options), get("/doors", {}, options)]);
  const measured = el("div.stack", { role: "status" });
  const measure = action("", _("Measure it"), async () => {
    fill(measured);
    fill(measured, siteCheck(await get("/site-check", {}, { signal, patience: SLOW_MS }))).scrollIntoView({
      block: "nearest",
    });
  });
  const about = quiet(
    _("The people who are enrolled here are compared with each other, as if each were a stranger to the rest."),
  );
  return [
    loaded(signal, load, (both) => draw(both, me), { every: 2000 }),
    may("admin") && card(_("How often would a stranger pass?"), about, el("div", {}, measure), measured),
  ];
}
