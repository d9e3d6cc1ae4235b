// The catalogue of the chosen language. Importing this waits for it, so _() works anywhere.
import { get, sleep } from "./api.js";
import "./link.js";

const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;

/** A kiosk speaks the site's language, and an operator's page their own. */
function wanted() {
  const asked = new URLSearchParams(location.search).get("language");
  if (document.body.classList.contains("kiosk")) return asked;
  return asked ?? localStorage.language ?? navigator.languages.slice(0, 10).join();
}

async function load() {
  for (;;) {
    const found = await get("/wording", { language: wanted()?.slice(0, 200) }).catch(() => sleep(2000));
    if (found) return found;
  }
}

export const wording = await load();
Object.assign(document.documentElement, { lang: wording.language, dir: wording.direction });

/** The browser's own variant of the language, if it has one, so that British dates stay British. */
const locale = navigator.languages.find((tag) => tag.split("-")[0] === wording.language) ?? wording.language;

export const number = (value, digits = 0) => value.toLocaleString(locale, { maximumFractionDigits: digits });

/** A name in the other direction is fenced off, or it would reorder the sentence round it. */
function inserted(value) {
  if (typeof value === "number") return number(value, 1);
  return wording.direction === "rtl" || RIGHT_TO_LEFT.test(value) ? `\u2068${value}\u2069` : value;
}

export function _(english, values = {}) {
  const text = Object.hasOwn(wording.messages, english) ? wording.messages[english] : english;
  return text.replace(/\{(\w+)\}/g, (whole, name) => (name in values ? inserted(values[name] ?? "") : whole));
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** For a code that a later version logged. */
export const plainly = (code) => capital(String(code).replaceAll("_", " "));
export const kindWords = (code) => wording.kinds[code] ?? plainly(code);
export const reasonWords = (code) => wording.reasons[code] ?? plainly(code);

export const listed = (items) => new Intl.ListFormat(locale, { style: "narrow" }).format(items);
export const percent = (share) => share.toLocaleString(locale, { style: "percent", maximumSignificantDigits: 2 });
export const day = (iso, style = { dateStyle: "medium" }) => new Date(`${iso}T00:00`).toLocaleDateString(locale, style);
export const moment = (iso, timeStyle = "short") =>
  new Date(iso).toLocaleString(locale, { dateStyle: "medium", timeStyle });
export const timeOfDay = (iso) => new Date(iso).toLocaleTimeString(locale, { timeStyle: "short" });
export const isoDay = (date) => date.toLocaleDateString("sv");

export function duration(seconds) {
  const [unit, length] = [
    ["day", 86400],
    ["hour", 3600],
  ].find(([, length]) => seconds >= 2 * length) ?? ["minute", 60];
  return Math.floor(seconds / length).toLocaleString(locale, { style: "unit", unit, unitDisplay: "long" });
}

export const earName = (side) => (side === "left" ? _("Left ear") : _("Right ear"));
