import { get } from "./api.js";
import { el } from "./dom.js";
import { notify, sentence } from "./feedback.js";
import { select } from "./forms.js";
import { _, wording } from "./words.js";

/** The choice is kept in this browser. */
export function languagePicker() {
  async function onchange({ target }) {
    try {
      await get("/wording"); // a reload with no terminal would end on the browser's error page
      localStorage.language = target.value;
      history.replaceState(history.state, "", location.pathname + location.hash);
      location.reload();
    } catch (error) {
      target.value = wording.language;
      notify(sentence(error), "bad");
    }
  }
  const options = wording.languages.map(({ code, name }) => [code, name]);
  const byAModel = wording.languages.some((one) => one.code === wording.language && one.model_translated);
  return el(
    "div.language",
    {},
    select(options, { value: wording.language, "aria-label": _("Language"), onchange }),
    byAModel && el("small", {}, _("Translated by a language model")),
  );
}
