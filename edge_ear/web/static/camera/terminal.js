// The camera that is plugged into the terminal.
import { get, repeat, sleep } from "../shared/api.js";
import { el } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { drawOutline } from "./outline.js";

/** `onView` gets each picture's findings, and may change its hint. It gets null while the camera is down. */
export function terminalCamera(signal, onView, label = _("Live view")) {
  const canvas = el("canvas", { role: "img", "aria-label": label, width: 640, height: 480 });
  const pen = canvas.getContext("2d");
  const camera = { node: el("div.live", {}, canvas), side: null };
  let after;
  repeat(signal, 40, async () => {
    const picture = new Image();
    let view;
    try {
      view = await get("/preview", { after }, { signal, background: true, patience: 4000 });
      if (view.number === after) return;
      picture.src = `data:image/jpeg;base64,${view.jpeg}`;
      await picture.decode();
    } catch {
      if (signal?.aborted) return;
      pen.reset();
      onView(null);
      after = null;
      return sleep(1000);
    }
    if (signal?.aborted) return;
    after = view.number;
    onView(view);
    Object.assign(canvas, { width: picture.width, height: picture.height });
    pen.drawImage(picture, 0, 0);
    drawOutline(pen, view, camera.side);
  });
  return camera;
}
