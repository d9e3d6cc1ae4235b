import { describeView } from "../camera/outline.js";
import { terminalCamera } from "../camera/terminal.js";
import { get } from "../shared/api.js";
import { el, quiet, say } from "../shared/dom.js";
import { loaded } from "../shared/feedback.js";
import { _, number, percent } from "../shared/words.js";
import { tile } from "./parts.js";

function measures(aim) {
  const light = aim.dark ? _("Too dark") : aim.washed_out ? _("Too bright") : _("Good");
  const sharpness = aim.sharpness === null ? _("No detail") : number(aim.sharpness * 100);
  return [
    tile(_("Sharpness"), sharpness, aim.soft || aim.sharpness === null ? "warn" : ""),
    tile(_("Light"), light, aim.dark || aim.washed_out ? "warn" : ""),
    tile(_("Picture"), el("span", { dir: "ltr" }, aim.size.join(" × "))),
    tile(_("Depth"), aim.depth ? _("Yes") : _("No")),
  ];
}

export function camera({ signal }) {
  const hint = el("h2", { "aria-live": "polite" }, _("Loading…"));
  const size = quiet();
  const live = terminalCamera(signal, (view) => {
    say(hint, describeView(view));
    say(
      size,
      view?.ear
        ? _("{pixels} pixels tall, quality {share}", { pixels: view.ear.box[3], share: percent(view.ear.quality) })
        : "",
    );
  });
  const aim = loaded(signal, (options) => get("/preview/aim", {}, options), measures, { every: 700, look: "tiles" });
  const advice = _(
    "Have someone stand side-on where people will. Move the camera until their ear is outlined in green in the middle, then turn the focus until Sharpness is at its highest.",
  );
  return el(
    "div.capture",
    {},
    live.node,
    el("div.stack", {}, aim, el("section.card.stack.tight", {}, hint, size, el("p", {}, advice))),
  );
}
