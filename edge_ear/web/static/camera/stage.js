// Where ears are taken from: the terminal's camera, this device's own, or photos.
import { within } from "../shared/api.js";
import { button, el, fill, say } from "../shared/dom.js";
import { problemLine } from "../shared/feedback.js";
import { field, form, segments, submitButton, tick } from "../shared/forms.js";
import { guide, hush } from "../shared/sound.js";
import { _ } from "../shared/words.js";
import { describeView } from "./outline.js";
import { ownCamera } from "./own.js";
import { terminalCamera } from "./terminal.js";

function firstSource(sources) {
  const usual = sources.length === 3 ? "terminal" : matchMedia("(pointer: coarse)").matches ? "own" : "photo";
  return sources.some(([name]) => name === localStorage.earSource) ? localStorage.earSource : usual;
}

/**
 * `take({camera, own, signal})` is called on Capture, and `usePhotos({files, mirrored})` on photos; what they throw is
 * shown. `adjust(view)` may change a view's hint, and `words(view)` how it reads. `live` stands beside a live picture.
 */
export function stage({
  me,
  signal,
  heading,
  live,
  controls,
  take,
  usePhotos,
  adjust = () => {},
  words = describeView,
}) {
  const sources = [me.camera && ["terminal", _("Terminal")], ["own", _("This device")], ["photo", _("Photo")]].filter(
    Boolean,
  );
  const node = el("div");
  const picker = segments(_("Camera"), sources, firstSource(sources), (source) =>
    show((localStorage.earSource = source)),
  );
  let shown = within(signal);
  signal.addEventListener("abort", hush);

  function photos() {
    const submit = (data) => usePhotos({ files: data.getAll("files"), mirrored: data.has("mirrored") || null });
    const fields = [
      field(_("Photos of the ear"), { name: "files", type: "file", multiple: true, required: true }),
      tick(_("They are mirror images, as some front cameras save them"), { name: "mirrored" }),
    ];
    return el(
      "section.card.stack.narrow",
      {},
      heading,
      picker,
      form(submit, fields, submitButton(_("Use the photos")), controls),
    );
  }

  function cameraOptions(facing, mirrorKey) {
    const restartWith = (key, value) => {
      localStorage[key] = value;
      show("own");
    };
    const onchange = ({ target }) => restartWith(mirrorKey, target.checked ? "yes" : "");
    return el(
      "div.row.spread.wrap",
      {},
      button(".link", _("Switch camera"), () => restartWith("facing", facing === "user" ? "environment" : "user")),
      tick(_("It swaps left and right"), { checked: Boolean(localStorage[mirrorKey]), onchange }),
    );
  }

  function watching(own, until) {
    const [hint, trouble] = [el("p.advice", { "aria-live": "polite" }, _("Loading…")), problemLine()];
    const facing = localStorage.facing ?? "environment";
    const mirrorKey = `mirrored/${facing}`;
    const capture = submitButton(_("Capture"));
    function onView(view) {
      if (view) adjust(view);
      say(hint, words(view));
      hint.dataset.usable = Boolean(view && !view.hint);
      guide(capture.ariaBusy ? view?.hint : null);
    }
    function onTrouble(text) {
      say(hint, "");
      say(trouble, text);
      capture.disabled = true;
    }
    const options = { facing, mirrored: Boolean(localStorage[mirrorKey]), onTrouble };
    const camera = (node.camera = own ? ownCamera(until, onView, options) : terminalCamera(until, onView));
    const fields = [heading, live, hint, trouble, picker, own && cameraOptions(facing, mirrorKey)];
    const panel = el(
      "section.card",
      {},
      form(() => take({ camera, own, signal: until }), fields, capture, controls),
    );
    return el("div.capture", {}, camera.node, panel);
  }

  function show(source) {
    const focused = picker.contains(document.activeElement) && document.activeElement;
    shown.abort();
    shown = within(signal);
    fill(node, source === "photo" ? photos() : watching(source === "own", shown.signal));
    if (focused) focused.focus();
  }

  show(firstSource(sources));
  return node;
}
