import { call, get } from "../shared/api.js";
import { confirmThen } from "../shared/dialog.js";
import { button, el, quiet } from "../shared/dom.js";
import { loaded } from "../shared/feedback.js";
import { _, earName, percent } from "../shared/words.js";
import { earPicture, goTo } from "./parts.js";

/** A person's samples, each of which can be deleted. */
export function earsOf(person, signal) {
  const path = `/people/${person.id}/samples`;

  async function remove(sample, last) {
    const advice = last
      ? _("It is their last, so their ear will no longer let them in.")
      : _("Their other samples stay.");
    const erase = (once) => call("DELETE", `${path}/${sample.id}`, null, { once });
    if (await confirmThen(_("Delete this sample?"), advice, _("Delete"), erase)) list.reload();
  }

  const figure = (sample, _index, all) =>
    el(
      "figure",
      { "data-sample": sample.id },
      sample.has_picture
        ? earPicture(`${path}/${sample.id}/picture`, earName(sample.side), signal)
        : el("div.ear", {}, _("3D scan")),
      el("figcaption", {}, earName(sample.side), quiet(_("Quality {share}", { share: percent(sample.quality) }))),
      button(".link.danger", _("Delete"), () => remove(sample, all.length === 1)),
    );
  const draw = ({ samples }) =>
    samples.length ? el("div.ears", {}, samples.map(figure)) : el("p.hint", {}, _("No ear is enrolled."));
  const list = loaded(signal, (options) => get(path, {}, options), draw);
  const enrol = button(".primary", _("Enrol ears"), () => goTo("enrol", { id: person.id }));
  return [list, el("div.foot", {}, el("div.buttons", {}, enrol))];
}
