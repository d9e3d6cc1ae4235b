import { el } from "./shared/dom.js";
import { mount } from "./shared/feedback.js";
import { icon } from "./shared/icons.js";
import { languagePicker } from "./shared/language.js";
import { linked } from "./shared/link.js";
import { keep } from "./shared/session.js";
import { _ } from "./shared/words.js";

const PAGES = [
  ["/console", "people", _("Console"), _("People, doors, events and reports.")],
  ["/handheld", "verify", _("Handheld"), _("Check, find and enrol people in the field.")],
  ["/kiosk", "doors", _("Kiosk"), _("The screen beside a door or counter.")],
  ["/v1/docs", "webhooks", _("API"), _("Every call, to read and to try.")],
];

// The demo's link carries a token. This tab offers it to each page, until somebody locks one or signs out.
if (linked.token) sessionStorage.offered = linked.token;
const onclick = () => sessionStorage.offered && keep({ token: sessionStorage.offered });

const link = ([href, picture, title, about]) =>
  el("a.card.choice", { href, onclick }, icon(picture), el("span", {}, el("strong", {}, title), el("span", {}, about)));
mount(el("main.gate", {}, el("h1.brand", {}, "edge-ear"), PAGES.map(link), languagePicker()));
