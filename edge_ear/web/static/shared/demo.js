import { call, get } from "./api.js";
import { el } from "./dom.js";
import { select } from "./forms.js";
import { _ } from "./words.js";

/** Under `demo --web`, a bar that says so, and chooses who stands at the simulated camera. */
export async function offerDemo(me) {
  const stage = me.demo && (await get("/demo").catch(() => null));
  if (!stage) return;
  const onchange = (event) => call("PUT", "/demo", { visitor: event.target.value }).catch(() => {});
  const visitors = select(
    stage.visitors.map((name) => [name, name]),
    { value: stage.visitor, onchange },
  );
  document.body.append(el("aside", {}, el("label.demo", {}, _("Simulated. At the camera:"), visitors)));
}
