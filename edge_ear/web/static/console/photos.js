// Many people's photos at once, each in a folder or a file that bears their number or name.
import { whyUnused } from "../enrolment/enrolment.js";
import { call, formData, get } from "../shared/api.js";
import { el, fill, quiet, say, typed } from "../shared/dom.js";
import { sentence } from "../shared/feedback.js";
import { field, form, refusal, submitButton } from "../shared/forms.js";
import { _, number } from "../shared/words.js";
import { pagedTable, tile } from "./parts.js";

// As `edge-ear import` reads a folder.
const CLUTTER = /^(\..*|thumbs\.db|desktop\.ini|__macosx|@eadir|\$recycle\.bin)$/i;
const SERIES = /([ _-]+(\d\d?|l|r|left|right)| ?\(\d+\))$/i;
const ABOUT_ONE_PERSON = [400, 404, 409, 413, 415, 422];

/** Longest first, since the end of a number such as 12-1 looks like a photo's count. */
function readingsOf(stem) {
  const shorter = stem.replace(SERIES, "");
  return shorter && shorter !== stem ? [stem, ...readingsOf(shorter)] : [stem];
}

/** Each sub-folder and each loose file, with the names that may say whose it is. */
function sourcesOf(files) {
  const sources = new Map();
  for (const file of files) {
    const path = file.webkitRelativePath ? file.webkitRelativePath.split("/").slice(1) : [file.name];
    if (path.some((part) => CLUTTER.test(part))) continue;
    const [name, stem] = [path[0], path[0].replace(/\.[^.]*$/, "")];
    const readings = path.length > 1 ? [name] : readingsOf(stem);
    if (!sources.has(name)) sources.set(name, { name, readings, files: [] });
    sources.get(name).files.push(file);
  }
  return [...sources.values()].sort((a, b) => a.name.localeCompare(b.name));
}

async function ownerOf({ readings }, signal) {
  for (const who of readings) {
    try {
      return await get(`/people/${encodeURIComponent(who)}`, {}, { signal });
    } catch (error) {
      if (error.status !== 404) throw error;
    }
  }
  return null;
}

/** In one person's own folder, 1.jpg would go to whoever has the number 1. */
async function checkIsNobodys(files, signal) {
  const folder = files.find((file) => file.webkitRelativePath)?.webkitRelativePath.split("/")[0];
  const owner = folder && (await ownerOf({ readings: [folder] }, signal));
  if (!owner?.label) return;
  throw refusal(_("This is the folder of {name}. Choose the folder that holds it.", { name: owner.label }), "files");
}

/** Only adds to people who are here: a slip in a folder's name must not make someone who has every door. */
async function enrolOne(source, consent, signal) {
  const unused = (skipped = []) => skipped.map((one) => quiet(whyUnused(one)));
  let person;
  try {
    person = await ownerOf(source, signal);
    if (!person) return { source, trouble: [_("Nobody here has this number or name.")] };
    const fields = { person_id: person.id, consent: person.consent ? null : consent, files: source.files };
    const { skipped } = await call("POST", "/enroll", formData(fields), { signal });
    return { source, person, stored: true, trouble: unused(skipped) };
  } catch (error) {
    if (!ABOUT_ONE_PERSON.includes(error.status)) throw error;
    return { source, person, trouble: [sentence(error), unused(error.skipped)] };
  }
}

function outcome(results) {
  const enrolled = new Set(results.filter(({ stored }) => stored).map(({ person }) => person.id));
  const troubled = results.filter(({ trouble }) => trouble.length);
  const line = ({ source, person, trouble }) => [typed(source.name), person && typed(person.label), trouble];
  return [
    el(
      "div.tiles",
      {},
      tile(_("People enrolled"), number(enrolled.size), enrolled.size ? "good" : ""),
      tile(_("Need attention"), number(troubled.length), troubled.length ? "warn" : ""),
    ),
    troubled.length > 0 && pagedTable([_("Folder or file"), _("Person"), _("Why")], troubled, line),
  ];
}

export function photos(signal) {
  const [progress, report] = [el("p.quiet", { role: "status" }), el("div.stack")];
  // After a fault, the next press goes on from where this one stopped.
  let results = [];
  async function submit(data) {
    const files = data.getAll("files").filter(({ name }) => name);
    const sources = sourcesOf(files);
    if (!sources.length) throw refusal(_("Choose a folder, or some photos."), "files");
    await checkIsNobodys(files, signal);
    const done = results;
    fill(report);
    for (const source of sources.slice(done.length)) {
      say(progress, _("Done: {count} of {total}.", { count: done.length, total: sources.length }));
      done.push(await enrolOne(source, data.get("consent"), signal));
    }
    say(progress, "");
    results = [];
    fill(report, outcome(done)).scrollIntoView({ block: "nearest" });
  }
  const onchange = () => (results = []);
  const fields = [
    el(
      "div.pairs",
      {},
      field(_("A folder of photos"), { name: "files", type: "file", webkitdirectory: true, onchange }),
      field(_("Or single photos"), { name: "files", type: "file", multiple: true, onchange }),
    ),
    field(_("Note of consent"), { name: "consent", maxlength: 400 }),
  ];
  const about = _(
    "Then enrol their ears. Name each photo, or each person's folder, by their number, like E1006.jpg or E1006. The people must be here already.",
  );
  const chooser = form(submit, fields, submitButton(_("Enrol the photos"), ""), progress);
  return [el("section.card.stack.narrow", {}, el("p", {}, about), chooser), report];
}
