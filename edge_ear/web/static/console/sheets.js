import { call, formData } from "../shared/api.js";
import { button, buttons, el, fill, quiet, typed } from "../shared/dom.js";
import { action, problemLine, sentence } from "../shared/feedback.js";
import { choice, field, tick } from "../shared/forms.js";
import { _ } from "../shared/words.js";
import { photos } from "./photos.js";
import { changesPart } from "./sheet_changes.js";
import { columnsPart, valuesPart } from "./sheet_columns.js";

const ORDERS = [
  ["", _("As the sheet shows")],
  ["dmy", _("Day first: 31/01/2027")],
  ["mdy", _("Month first: 01/31/2027")],
];
const ENCODINGS = [
  ["", "Unicode"],
  ["cp1252", _("Western European")],
  ["cp1250", _("Central European")],
  ["cp1251", _("Cyrillic")],
  ["cp1256", _("Arabic")],
];
// The server's advice names options of the command line. Here each is a field instead.
const OPTIONS = {
  "--date-order": ["date_order", _("Choose the order of its dates below.")],
  "--encoding": ["encoding", _("Choose its alphabet below.")],
  "--sheet": ["worksheet", _("Name the worksheet below.")],
  "--map": ["name_heading", _("Type the heading of its column of names below.")],
  "--ignore": ["ignored_heading", _("Type the heading of the column to ignore below.")],
};

function optionFields() {
  const more = el(
    "div.pairs",
    {},
    choice(_("Dates"), ORDERS, { name: "date_order" }),
    choice(_("Alphabet of a CSV file"), ENCODINGS, { name: "encoding" }),
    field(_("Worksheet"), { name: "worksheet" }),
    field(_("Heading of the names"), { name: "name_heading" }),
    field(_("Heading to ignore"), { name: "ignored_heading" }),
    field(_("Note of consent"), { name: "consent" }),
  );
  return el(
    "form.stack.tight",
    { onsubmit: (event) => event.preventDefault() },
    tick(_("Suspend everyone who is not on this sheet"), { name: "sync" }),
    el(
      "details",
      {},
      el("summary", {}, _("More options")),
      el(
        "div.stack",
        {},
        more,
        tick(_("Let the sheet lift suspensions, and limits that were set by hand"), { name: "lift" }),
      ),
    ),
  );
}

/** One sheet, from its preview to its import. Every answer and option makes a new preview. */
function importing(file, signal, startAgain) {
  const mapping = { columns: Object.create(null), values: Object.create(null) };
  const [options, trouble, preview] = [optionFields(), el("div.stack"), el("div.stack")];
  const heading = el(
    "div.row.spread",
    {},
    el("h2", {}, typed(file.name)),
    button(".link", _("Choose another sheet"), startAgain),
  );
  const page = el("div.stack.import", {}, el("section.card.stack.tight", {}, heading, trouble, options), preview);
  let [latest, known, allowedMissing] = [0, null, null];

  function send(path, more) {
    const {
      name_heading: names,
      ignored_heading: ignored,
      sync,
      lift,
      ...chosen
    } = Object.fromEntries(new FormData(options));
    const columns = { ...(names && { [names]: "name" }), ...(ignored && { [ignored]: "ignore" }), ...mapping.columns };
    const fields = { ...chosen, sync: Boolean(sync), lift: Boolean(lift), max_missing: sync && allowedMissing };
    return call("POST", path, formData({ file, ...fields, mapping: JSON.stringify({ ...mapping, columns }) }), {
      signal,
      ...more,
    });
  }

  function explain(error) {
    if (error.reason === "too_many_missing") {
      const text = _("This sheet lacks many people, so it may not be the whole list. Missing: {count}.", {
        count: error.missing,
      });
      const allow = () => look((allowedMissing = error.missing));
      return [problemLine(text), buttons(button(".danger", _("They have all left: show who"), allow))];
    }
    if (error.message.includes("--number")) {
      const advice = _("Give the one who is already here a number, in People, and put the same number in the row.");
      error.message = error.message.split(/: [^:]*--number/)[0];
      return problemLine(`${sentence(error)}. ${advice}`);
    }
    const [name, advice] = Object.entries(OPTIONS).find(([option]) => error.message.includes(option))?.[1] ?? [];
    if (!name) return [problemLine(sentence(error)), error.status !== 400 && buttons(button("", _("Try again"), look))];
    options.querySelector("details").open = true;
    options.elements[name].focus();
    error.message = error.message.split(/[:;,.] [^:;,.]*--[a-z]/)[0];
    return problemLine(`${sentence(error)}. ${advice}`);
  }

  function importButton({ counts }) {
    const once = crypto.randomUUID();
    const run = action(".primary", _("Import"), async () => {
      const done = await send("/sheets/import", { once });
      const next = buttons(
        el("a.button.primary", { href: "#people" }, _("See the people")),
        button("", _("Choose another sheet"), startAgain),
      );
      fill(
        page,
        el("p.note.good", { role: "status" }, _("Imported {name}.", { name: file.name })),
        next,
        changesPart(done),
      ).scrollIntoView();
    });
    const anything = counts.add + counts.change + counts.missing > 0;
    return el(
      "div.foot",
      {},
      el("div.row", {}, run, quiet(anything ? _("Nothing has been changed yet.") : _("This sheet changes nothing."))),
    );
  }

  async function look() {
    const mine = ++latest;
    const [focused, wasOpen] = [
      preview.contains(document.activeElement) && document.activeElement.ariaLabel,
      preview.querySelector("details")?.open,
    ];
    preview.querySelector(".foot")?.remove(); // what is imported must be what was shown
    fill(trouble, el("p.loading", {}, _("Reading the sheet…")));
    const answer = await send("/sheets/preview").catch((error) => error);
    if (mine !== latest || signal.aborted) return;
    const failed = answer instanceof Error;
    known = failed ? known : answer;
    fill(trouble, failed && explain(answer));
    fill(
      preview,
      !failed && valuesPart(answer, mapping, look),
      known && columnsPart(known, mapping, look),
      !failed && answer.ready && [changesPart(answer), importButton(answer)],
    );
    if (wasOpen) preview.querySelector("details")?.setAttribute("open", "");
    [...preview.querySelectorAll("select")].find((one) => focused && one.ariaLabel === focused)?.focus();
    if (failed) trouble.scrollIntoView({ block: "nearest" });
  }

  options.addEventListener("change", look);
  look();
  return page;
}

export function sheets({ signal }) {
  const page = el("div.stack");
  async function onchange({ target: { files } }) {
    // A copy, so that the sheet can stay open in a spreadsheet program without changing under us.
    if (files.length) fill(page, importing(new File([await files[0].arrayBuffer()], files[0].name), signal, choose));
  }
  function choose() {
    const about = _(
      "The sheet needs a row of headings, with a column of names. Numbers, departments, groups, cards and dates are read too. You see every change before it is made.",
    );
    const sheet = field(_("Staff sheet, as CSV or .xlsx"), { type: "file", accept: ".csv,.tsv,.txt,.xlsx", onchange });
    fill(page, el("section.card.stack.narrow", {}, el("p", {}, about), sheet), photos(signal));
  }
  choose();
  return page;
}
