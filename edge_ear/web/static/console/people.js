import { get } from "../shared/api.js";
import { badge, button, el, fill, typed } from "../shared/dom.js";
import { action, empty, loaded } from "../shared/feedback.js";
import { choice, field } from "../shared/forms.js";
import { _, listed } from "../shared/words.js";
import { downloadButton, filters, goTo, ownLimits, pager, remember, remembered, table } from "./parts.js";
import { addPerson, openPerson, stateBadge, STATES } from "./person.js";

const PAGE = 50;
const FIRST_READ_MS = 60000;

function line(person, open) {
  const needsEars = !person.samples && !person.card_and_pin;
  const enrol = () => goTo("enrol", { id: person.id });
  const about = [person.number, person.department].filter(Boolean);
  return [
    [
      action(".link", typed(person.name), () => open(person.id)),
      about.length > 0 && el("div.quiet", {}, typed(about.join(" · "))),
    ],
    el(
      "div.badges",
      {},
      stateBadge(person),
      (person.visit_from || person.visit_until) && badge(_("Visitor")),
      person.warnings.length > 0 && badge(needsEars ? _("No ear yet") : _("Cannot get in yet"), "warn"),
    ),
    [typed(listed(person.groups) || _("No group")), ownLimits(person)],
    el(
      "div.badges",
      {},
      person.samples > 0 && badge(_("Ear")),
      person.cards.map((card) => badge(_("Card {number}", { number: card }))),
      person.has_pin && badge(_("PIN")),
    ),
    needsEars &&
      button(".link", _("Enrol ears"), enrol, { "aria-label": _("Enrol ears: {name}", { name: person.label }) }),
  ];
}

export function people(context) {
  const { signal, tools } = context;
  const andReload = (work) => async (value) =>
    void (await work(value)).closed.then(() => signal.aborted || list.reload());
  const open = andReload((id) => openPerson(id, context));
  const add = andReload((visitor) => addPerson(visitor, context));

  async function load(options) {
    const { q, group, state, offset = 0 } = remembered("people");
    const found = await get(
      "/people",
      { q, group, state, offset, limit: PAGE },
      { ...options, patience: FIRST_READ_MS },
    );
    if (found.people.length || !offset) return { ...found, offset, narrowed: Boolean(q || group || state) };
    remember("people", { q, group, state }); // the last page has gone
    return load(options);
  }

  async function turnTo(offset) {
    remember("people", { ...remembered("people"), offset });
    await list.reload();
    search.scrollIntoView({ block: "end" });
  }

  const list = loaded(signal, load, ({ total, people, offset, narrowed }) => {
    if (total === 0 && narrowed) return empty(_("Nobody fits that search"));
    if (total === 0) {
      const start = el("a", { href: "#import" }, _("Import a staff sheet"));
      return empty(_("Nobody is here yet"), _("Enrol one person at a time, or bring everyone in at once."), " ", start);
    }
    const headings = [_("Name"), _("State"), _("May enter"), _("Gets in with"), null];
    return [
      table(
        headings,
        people.map((person) => line(person, open)),
      ),
      pager(offset, PAGE, total, turnTo),
    ];
  });

  function searchFields({ groups }) {
    const { q, group, state } = remembered("people");
    const names = new Set([...groups.map(({ name }) => name), ...(group ? [group] : [])]);
    return filters(
      "people",
      list.reload,
      field(_("Search"), { type: "search", name: "q", value: q, placeholder: _("Name, number, department or card") }),
      choice(_("Group"), [["", _("All")], ...[...names].map((name) => [name, name])], { name: "group", value: group }),
      choice(_("State"), [["", _("All")], ...Object.entries(STATES).map(([code, [words]]) => [code, words])], {
        name: "state",
        value: state,
      }),
    );
  }
  const search = loaded(signal, (options) => get("/groups", {}, options), searchFields);

  fill(
    tools,
    el("a.button.primary", { href: "#enrol" }, _("Enrol someone")),
    action("", _("Add person"), () => add(false)),
    action("", _("Add visitor"), () => add(true)),
    downloadButton(_("Download CSV"), () => ({ path: "/people.csv", name: "people.csv" })),
  );
  return [search, list];
}
