// The second step: each ear in turn, while the head turns slowly. The terminal chooses the views to keep.
import { describeView } from "../camera/outline.js";
import { stage } from "../camera/stage.js";
import { attempt, discard } from "../shared/api.js";
import { button, el, fill, say, typed } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { play, speak } from "../shared/sound.js";
import { _, earName, reasonWords } from "../shared/words.js";

const SIDES = ["left", "right"];
const VIEWS = 5;
const SECONDS = 30;
const ASK = {
  left: _("Ask them to turn their left ear to the camera."),
  right: _("Ask them to turn their right ear to the camera."),
};
const WRONG = {
  left: _("That looks like their right ear: ask them to turn round."),
  right: _("That looks like their left ear: ask them to turn round."),
};

/** `done({attempts})` or `done({files, mirrored})` takes over the captures. Until then they go with `signal`. */
export function sweepStage({ me, signal, label, done, back }) {
  const taken = new Map();
  const [ask, ears] = [el("p"), el("ul.views", { "aria-label": _("Ears") })];
  const skip = button(".link", _("Skip this ear"), () => nextEar());
  let side = SIDES[0];
  let progress = null;
  let running = null;
  signal.addEventListener("abort", () => taken.forEach(({ id }) => discard(id)));

  function draw() {
    const chip = (one) => {
      const status = taken.get(one) ?? (one === side && progress);
      const text = status ? _("{ear}, views: {count}", { ear: earName(one), count: status.frames }) : earName(one);
      return el(
        `li.badge.${taken.has(one) ? "good" : ""}`,
        { "aria-current": one === side && "step" },
        taken.has(one) && icon("granted"),
        text,
      );
    };
    fill(ears, SIDES.map(chip));
    say(ask, [ASK[side], _("Press Capture, and they are told how to turn.")].join(" "));
    skip.hidden = side === SIDES.at(-1) && taken.size === 0;
  }

  function nextEar() {
    running?.abort();
    side = SIDES[SIDES.indexOf(side) + 1];
    if (side) return draw();
    const attempts = [...taken.values()].map(({ id }) => id);
    taken.clear();
    done({ attempts });
  }

  async function take({ camera, own, signal: shown }) {
    const [asked, start] = [
      side,
      { kind: "capture", sweep: true, samples: VIEWS, seconds: SECONDS, ...(own && { fed: true }) },
    ];
    running = new AbortController();
    shown.addEventListener("abort", () => running.abort());
    speak(`show_${side}`);
    let status;
    try {
      status = await attempt(start, running.signal, (now) => {
        [progress, camera.feeding] = [now, now.id];
        draw();
      });
    } finally {
      progress = camera.feeding = null;
      if (side) draw();
    }
    if (status.state !== "captured") throw new Error(reasonWords(status.reason ?? "cancelled"));
    if (!status.sides.includes(asked)) {
      discard(status.id);
      throw new Error(WRONG[asked]);
    }
    taken.set(asked, status);
    play("granted");
    nextEar();
  }

  /** What would keep the ear from being enrolled is a hint too, and so is the turn that is still missing. */
  function adjust(view) {
    node.camera.side = side;
    if (view.ear && view.ear.side !== side) view.hint = "other_ear";
    view.hint ??= view.ear?.flaw ?? progress?.missing?.[0];
  }

  const words = (view) => (view?.hint === "other_ear" ? WRONG[side] : describeView(view));
  const controls = [button(".plain", _("Back"), back)];
  draw();
  const live = [el("div.row.spread.wrap", {}, ears, skip), ask];
  const node = stage({
    me,
    signal,
    heading: el("h2.clamped", {}, typed(label)),
    live,
    controls,
    take,
    usePhotos: async (photos) => done(photos),
    adjust,
    words,
  });
  return node;
}
