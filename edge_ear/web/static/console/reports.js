import { get, SLOW_MS, within } from "../shared/api.js";
import { card, el, fill, typed } from "../shared/dom.js";
import { empty, loaded } from "../shared/feedback.js";
import { choice, field, segments } from "../shared/forms.js";
import { _, day, isoDay, moment, number } from "../shared/words.js";
import {
  doorNames,
  downloadButton,
  EVERY_DOOR,
  filters,
  hoursInWords,
  pagedTable,
  remember,
  remembered,
} from "./parts.js";

const DAYS_AT_FIRST = 7;
const MOST_LABELLED_BARS = 14;
const REPORTS = {
  attendance: { title: _("Attendance"), measure: _("People present"), none: _("Nobody came in on those days") },
  inside: { title: _("Inside now"), measure: _("People inside"), none: _("Nobody is inside") },
  access: { title: _("Who may enter"), measure: _("People who may enter"), none: _("Nobody may enter there") },
};
const SET_WORDS = {
  [EVERY_DOOR]: _("Every door"),
  "No department": _("No department"),
  "no entry recorded": _("No entry recorded"),
  "no exit recorded": _("No exit recorded"),
  "first to last grant": _("From the first door to the last"),
};
const worded = (text) => typed(Object.hasOwn(SET_WORDS, text) ? SET_WORDS[text] : text);
const whole = (text) => el("span.whole", {}, text);
const dayOrTime = (text) => whole(text.length > 10 ? moment(text.replace(" ", "T")) : day(text));
const COLUMNS = {
  person: [_("Person"), typed],
  number: [_("Number"), typed],
  department: [_("Department"), typed],
  date: [_("Day"), dayOrTime],
  first_in: [_("First in"), String],
  last_out: [_("Last out"), String],
  hours: [_("Hours"), (value) => (typeof value === "number" ? number(value, 2) : hoursInWords(value))],
  note: [_("Note"), worded],
  since: [_("Came in"), dayOrTime],
  last_door: [_("Last door"), typed],
  last_seen: [_("Last seen"), String],
  door: [_("Door"), worded],
  group: [_("Group"), typed],
  holidays: [_("On holidays"), (value) => (value === "yes" ? _("Yes") : _("No"))],
  until: [_("Last day"), dayOrTime],
};

/** Days stand upright, side by side. Anything else lies in rows, where its name has room. */
function chart(bars, ofDays) {
  const most = Math.max(1, ...bars.map(([, value]) => value));
  const every = Math.ceil(bars.length / (innerWidth < 700 ? MOST_LABELLED_BARS / 3 : MOST_LABELLED_BARS));
  function part([label, value], index) {
    const name = ofDays ? day(label, { day: "numeric", month: "short" }) : worded(label);
    const bar = el("div.bar", { title: ofDays && `${name}: ${number(value)}` });
    bar.style[ofDays ? "height" : "width"] = `${(100 * value) / most}%`;
    if (!ofDays) return [name, bar, el("span", {}, number(value))];
    const look = index % every ? "span.unlabelled" : "span";
    return [el(look, {}, number(value)), bar, el(look, {}, name)];
  }
  return el(ofDays ? "div.chart.upright" : "div.chart", {}, bars.map(part));
}

function draw(name, { columns, rows, chart: bars }) {
  if (!rows.length) return empty(REPORTS[name].none);
  const shown = columns.filter((column) => COLUMNS[column] && rows.some((row) => row[column] !== null));
  const line = (row) => shown.map((column) => row[column] !== null && COLUMNS[column][1](row[column]));
  return [
    card(REPORTS[name].measure, chart(bars, name === "attendance")),
    pagedTable(
      shown.map((column) => COLUMNS[column][0]),
      rows,
      line,
    ),
  ];
}

export function reports({ me, signal, tools }) {
  const page = el("div.stack");
  let [current, name] = [null, remembered("reports").name ?? "attendance"];
  const start = new Date(me.now);
  start.setDate(start.getDate() - DAYS_AT_FIRST + 1);
  const usual = { attendance: { since: isoDay(start), until: isoDay(new Date()) } };
  const query = () => ({ ...usual[name], ...remembered(`reports/${name}`) });

  function fields({ doors }) {
    const { since, until, door } = query();
    if (name === "access")
      return choice(_("Door"), [["", _("All")], ...doorNames(doors).map((one) => [one, one])], {
        name: "door",
        value: door,
      });
    return (
      name === "attendance" && [
        field(_("From"), { name: "since", type: "date", value: since, required: true }),
        field(_("To"), { name: "until", type: "date", value: until, required: true }),
      ]
    );
  }

  function show(chosen) {
    remember("reports", { name: (name = chosen) });
    current?.abort();
    current = within(signal);
    const result = el("div");
    let asked;
    function load() {
      asked?.abort();
      asked = within(current.signal);
      fill(
        result,
        loaded(
          asked.signal,
          (options) => get(`/reports/${name}`, query(), { ...options, patience: SLOW_MS }),
          (report) => draw(name, report),
        ),
      );
    }
    function above(site) {
      const form = fields(site) && filters(`reports/${name}`, load, fields(site));
      if (form) form.classList.add("short");
      const unmarked =
        name !== "access" &&
        doorNames(site.doors).length > 0 &&
        !site.doors.some(({ direction }) => direction === "out");
      return [
        form,
        unmarked &&
          el(
            "p.note",
            {},
            _("No door is marked as a way out, so nobody is seen to leave. Mark one in Doors, under Settings."),
          ),
      ];
    }
    load();
    fill(
      page,
      loaded(current.signal, (options) => get("/doors", {}, options), above),
      result,
    );
  }

  show(name);
  fill(
    tools,
    downloadButton(_("Download CSV"), () => ({
      path: `/reports/${name}.csv`,
      query: query(),
      name: `${name}-${isoDay(new Date())}.csv`,
    })),
  );
  return [
    segments(
      _("Reports"),
      Object.entries(REPORTS).map(([key, { title }]) => [key, title]),
      name,
      show,
    ),
    page,
  ];
}
