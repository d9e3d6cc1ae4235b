import { get, repeat, within } from "../shared/api.js";
import { closeDialogs } from "../shared/dialog.js";
import { button, el, fill, say, typed } from "../shared/dom.js";
import { notify } from "../shared/feedback.js";
import { behindGate } from "../shared/gate.js";
import { icon } from "../shared/icons.js";
import { languagePicker } from "../shared/language.js";
import { _, number } from "../shared/words.js";
import { accounts } from "./accounts.js";
import { camera } from "./camera.js";
import { doors } from "./doors.js";
import { enrol } from "./enrol.js";
import { events } from "./events.js";
import { groups } from "./groups.js";
import { health } from "./health.js";
import { holidays } from "./holidays.js";
import { people } from "./people.js";
import { reports } from "./reports.js";
import { review } from "./review.js";
import { sheets } from "./sheets.js";
import { webhooks } from "./webhooks.js";

const [LOCKDOWN_MS, REVIEW_MS] = [2000, 20000];

/** In three blocks, each page with whether this operator sees it. The API checks their rights again. */
const pagesFor = ({ me, may }) => [
  [
    ["people", _("People"), people, may("enroll")],
    ["enrol", _("Enrol"), enrol, may("enroll")],
    ["import", _("Import"), sheets, may("enroll")],
    ["review", _("Review"), review, may("enroll") && me.role === "station"],
    ["groups", _("Groups"), groups, may("enroll")],
    ["holidays", _("Holidays"), holidays, may("enroll")],
  ],
  [
    ["doors", _("Doors"), doors, may("unlock", "monitor")],
    ["events", _("Events"), events, may("monitor")],
    ["reports", _("Reports"), reports, may("monitor")],
  ],
  [
    ["health", _("Health"), health, may("monitor")],
    ["camera", _("Camera"), camera, me.camera && may("enroll", "verify", "kiosk")],
    ["webhooks", _("Webhooks"), webhooks, may("admin")],
    ["accounts", _("Accounts"), accounts, true],
  ],
];

/** What an operator should know on every page: a lockdown, and how much waits for review. */
function watchTheSite({ may, signal }, banner, reviewLink) {
  const waiting = el("span.badge.warn", { hidden: true });
  const options = { signal, background: true };
  reviewLink?.append(waiting);
  async function lookAtDoors() {
    const site = may("enroll", "monitor", "unlock") && (await get("/doors", {}, options).catch(() => null));
    const some = site && site.doors.some((door) => door.lockdown || door.door?.lockdown);
    // With no answer it stays as it was: a lockdown does not end because the network does.
    if (site)
      say(banner, site.lockdown ? _("The whole site is in lockdown.") : some ? _("A door is in lockdown.") : "");
  }
  async function lookAtReview() {
    const total = reviewLink && (await get("/review", { limit: 1 }, options).catch(() => null))?.total;
    Object.assign(waiting, { hidden: !total, textContent: number(total ?? 0) });
  }
  repeat(signal, LOCKDOWN_MS, lookAtDoors);
  repeat(signal, REVIEW_MS, lookAtReview);
  return { lookAtDoors, lookAtReview };
}

function shell(context) {
  const { me, signal, lock } = context;
  const blocks = pagesFor(context).map((block) =>
    block
      .filter(([, , , shown]) => shown)
      .map(([name, title, view]) => ({ name, title, view, link: el("a", { href: `#${name}` }, icon(name), title) })),
  );
  const pages = blocks.flat();
  const main = el("main", { tabindex: -1 });
  const banner = el("p.lockdown", { role: "status" });
  const watching = watchTheSite(context, banner, pages.find(({ name }) => name === "review")?.link);
  const menu = button(".plain.menu", [icon("menu"), _("Menu")], () => showMenu(menu.ariaExpanded !== "true"));
  const showMenu = (open) => (menu.ariaExpanded = String(open));
  let shown = within(signal);

  function route() {
    const chosen = pages.find(({ link }) => link.hash === location.hash) ?? pages[0];
    for (const page of pages) page.link.ariaCurrent = page === chosen ? "page" : null;
    closeDialogs();
    notify("");
    showMenu(false);
    shown.abort();
    shown = within(signal);
    const tools = el("div.buttons");
    const content = chosen.view({ ...context, signal: shown.signal, tools, ...watching });
    fill(main, el("div.heading", {}, el("h1", {}, chosen.title), tools), content).scrollTo(0, 0);
    document.title = `${chosen.title} · edge-ear`;
    main.focus();
  }

  addEventListener("hashchange", route, { signal });
  route();
  const links = blocks
    .filter((block) => block.length)
    .map((block) =>
      el(
        "div",
        {},
        block.map(({ link }) => link),
      ),
    );
  const who = el(
    "div.me",
    {},
    el("div.row.spread", {}, typed(me.name), button(".plain", _("Sign out"), lock)),
    languagePicker(),
  );
  const nav = el("nav", { onclick: ({ target }) => target.closest("a") && showMenu(false) }, links);
  const header = el("header", {}, el("span.brand", {}, "edge-ear"), menu, nav, who);
  return el("div.shell", {}, header, el("div.page", {}, banner, main));
}

behindGate("console", null, shell);
