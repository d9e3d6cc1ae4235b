import { get, repeat, within } from "../shared/api.js";
import { buttons, el, fill, say } from "../shared/dom.js";
import { action, empty, loaded, problemLine, sentence } from "../shared/feedback.js";
import { choice, field } from "../shared/forms.js";
import { _, isoDay, wording } from "../shared/words.js";
import { eventCells } from "./event_line.js";
import { doorNames, downloadButton, filters, remembered, row, table } from "./parts.js";

const PAGE = 50;
const MOST_SHOWN = 1000;
const HEADINGS = [_("When"), _("What"), _("Who"), _("Door"), _("Details")];

function midnight(day, daysLater) {
  if (!day) return null;
  const moment = new Date(`${day}T00:00`);
  moment.setDate(moment.getDate() + daysLater);
  return moment.toISOString();
}

/** Denied takes in refused photo checks too. */
function query() {
  const { event, id, person, door, operator, from, to } = remembered("events");
  const kind = event === "denied" ? { refused: true } : { event };
  return {
    ...kind,
    ...(id ? { person: id } : { q: person?.trim() }),
    door,
    operator: operator?.trim(),
    since: midnight(from, 0),
    until: midnight(to, 1),
  };
}

/** Newest first by when they happened, so a door's events from an outage fall into place when they arrive. */
function liveList(signal) {
  const [wanted, shown] = [query(), new Map()];
  const [body, problem] = [el("tbody"), problemLine()];
  const rows = table(HEADINGS, body, "log");
  const none = empty(_("No events fit"));
  const waiting = el("p.loading", {}, _("Loading…"));
  const older = action("", _("Show older"), () => pageOn());
  let newest, oldest;
  rows.hidden = none.hidden = older.hidden = true;

  function add(events) {
    for (const event of events.filter(({ seq }) => !shown.has(seq))) {
      const line = Object.assign(row(HEADINGS, eventCells(event)), { event });
      const later = (other) =>
        other.event.time > event.time || (other.event.time === event.time && other.event.seq > event.seq);
      body.insertBefore(line, [...body.children].find((other) => !later(other)) ?? null);
      shown.set(event.seq, line);
    }
    rows.hidden = shown.size === 0;
    none.hidden = shown.size > 0;
  }

  async function pageOn(options) {
    const page = await get(
      "/events",
      { ...wanted, offset: shown.size, limit: PAGE, newest_first: true, by_time: true },
      { signal, ...options },
    );
    newest ??= page.last_seq;
    oldest = page.events.at(-1) ?? oldest;
    older.hidden = page.events.length < PAGE;
    add(page.events);
  }

  async function catchUp() {
    const page = await get(
      "/events",
      { ...wanted, after: newest, limit: PAGE, newest_first: true },
      { signal, background: true },
    );
    if (page.events.length === PAGE || (page.events.length && shown.size > MOST_SHOWN)) {
      [newest, oldest] = [];
      shown.clear();
      fill(body);
      return pageOn({ background: true });
    }
    newest = Math.max(page.last_seq, page.events[0]?.seq ?? 0);
    add(page.events.filter((event) => older.hidden || event.time >= oldest.time));
  }

  repeat(signal, 1000, async () => {
    try {
      await (newest === undefined ? pageOn({ background: waiting.hidden }) : catchUp());
      say(problem, "");
    } catch (error) {
      if (!signal.aborted) say(problem, sentence(error));
    }
    waiting.hidden = true;
  });
  return [problem, waiting, rows, none, buttons(older)];
}

export function events({ signal, tools }) {
  const list = el("div.stack");
  let current;
  function restart() {
    current?.abort();
    current = within(signal);
    fill(list, liveList(current.signal));
  }
  function fields({ doors }) {
    const now = remembered("events");
    const kinds = Object.entries(wording.kinds).sort(([, a], [, b]) => a.localeCompare(b));
    const names = new Set([...doorNames(doors), ...(now.door ? [now.door] : [])]);
    return filters(
      "events",
      restart,
      field(_("Person"), { name: "person", value: now.person, type: "search", placeholder: _("Name or number") }),
      choice(_("Event"), [["", _("All")], ...kinds], { name: "event", value: now.event }),
      choice(_("Door"), [["", _("All")], ...[...names].map((name) => [name, name])], { name: "door", value: now.door }),
      field(_("Operator"), { name: "operator", value: now.operator, type: "search" }),
      field(_("From"), { name: "from", value: now.from, type: "date" }),
      field(_("To"), { name: "to", value: now.to, type: "date" }),
    );
  }
  restart();
  fill(
    tools,
    downloadButton(_("Download CSV"), () => ({
      path: "/events.csv",
      query: query(),
      name: `events-${isoDay(new Date())}.csv`,
    })),
  );
  return [loaded(signal, (options) => get("/doors", {}, options), fields), list];
}
