import { terminalCamera } from "./camera/terminal.js";
import { attempt, get, repeat, session, sleep } from "./shared/api.js";
import { offerDemo } from "./shared/demo.js";
import { button, el, fill, say } from "./shared/dom.js";
import { icon } from "./shared/icons.js";
import { linked } from "./shared/link.js";
import { audio, guide, play, speak } from "./shared/sound.js";
import { wording } from "./shared/words.js";

const RESULT_MS = 2500;
const FORGET_PIN_MS = 10000;
const [SMALLEST_WHOLE_PIXELS, SMALLEST_PIXELS] = [12, 8];
const ASK = { ear: "ask_pin", pin_and_ear: "ask_pin", card_and_ear: "ask_card" };
// The picture cannot show these, so they come from the attempt and overrule it.
const FROM_THE_ATTEMPT = ["wait", "other_ear"];

if (linked.token) localStorage.kioskToken = linked.token;
session.token = sessionStorage.offered ?? localStorage.kioskToken;

const words = wording.kiosk;
Object.assign(document.documentElement, { lang: words.language, dir: words.direction });

const now = { screen: undefined, trouble: null, view: undefined, own: null, ownHint: null, result: null, pin: "" };
let seenOutcome, resultTimer, pinTimer;
let lastOwn = { ended: -Infinity };

const prompt = el("h1.prompt", { "aria-live": "polite" });
const dots = el("div.dots");
// Two buttons, not one that changes, so that the second half of a double tap on Start is dropped.
const start = button(".primary.action", words.start, () => now.own || run({ kind: "identify" }));
const cancel = button(".action", words.cancel, () => now.own?.abort());
const overlay = el("div.result", { role: "status", hidden: true });
const sound = button(".sound", words.sound, () => {});
const key = (name, text = name, look = "") => button(look, text, () => press(name));
const keypad = el(
  "fieldset.keypad",
  { dir: "ltr" },
  [..."123456789"].map((digit) => key(digit)),
  key("Escape", words.clear, ".word"),
  key("0"),
  key("Enter", words.enter, ".word.enter"),
);

/** Makes the letters smaller until the longest word fits. One that would be too small to read is broken instead. */
function fit(node) {
  node.style.fontSize = node.style.overflowWrap = "";
  const inner = document.createRange();
  inner.selectNodeContents(node);
  const spills = () => {
    const { width, height } = inner.getBoundingClientRect();
    return width > node.clientWidth - 4 || height > node.clientHeight;
  };
  for (
    let size = parseFloat(getComputedStyle(node).fontSize);
    node.clientWidth && size > SMALLEST_PIXELS && spills();
    size *= 0.93
  ) {
    node.style.fontSize = `${size}px`;
    if (size < SMALLEST_WHOLE_PIXELS) node.style.overflowWrap = "anywhere";
  }
}

/** A key that is pressed during a result ends the result, and counts. */
function press(name) {
  if (keypad.disabled || !/^(\d|Enter|Escape|Backspace)$/.test(name)) return;
  const { pin } = now;
  if (name === "Enter" && pin.length >= 4) run({ kind: "pin", pin });
  else if (name === "Escape") now.pin = "";
  else if (name === "Backspace") now.pin = pin.slice(0, -1);
  else if (name !== "Enter") now.pin = (pin + name).slice(0, 12);
  clearTimeout(pinTimer);
  pinTimer = setTimeout(() => update({ pin: "" }), FORGET_PIN_MS);
  update({ result: null });
}

async function run(request) {
  const own = new AbortController();
  let result;
  update({ own, ownHint: null, pin: "", result: null });
  try {
    result = await attempt(request, own.signal, ({ hint }) => update({ ownHint: hint }));
  } catch (error) {
    // With 404 the attempt is another token's, which began it with a card: the door's outcome will tell.
    const state = [408, 409, 429].includes(error.status) ? "try_again" : "fault";
    if (!own.signal.aborted && error.status !== 404) result = { state };
  }
  lastOwn = { state: result?.state, ended: performance.now() };
  update({ own: null, screen: now.screen && { ...now.screen, waiting: null } });
  if (result && result.state !== "cancelled") announce(result);
}

function announce({ state, person }) {
  speak(state, play(state));
  clearTimeout(resultTimer);
  resultTimer = setTimeout(() => update({ result: null }), RESULT_MS);
  update({ result: { state, person } });
}

function cover(state, person, beside) {
  overlay.hidden = !state;
  overlay.classList.toggle("beside", beside);
  if (overlay.dataset.state === (state ?? "") && overlay.dataset.person === (person ?? "")) return;
  Object.assign(overlay.dataset, { state: state ?? "", person: person ?? "" });
  fit(
    fill(
      overlay,
      state && [icon(state, "mark"), el("strong", {}, words[state]), person && el("bdi.clamped", {}, person)],
    ),
  );
}

function guidance({ screen, view, own, ownHint, pin }, asked) {
  const told = [own && ownHint, screen?.hint, screen?.waiting].find((hint) => FROM_THE_ATTEMPT.includes(hint));
  const hint = told ?? (view && (view.hint ?? "usable"));
  const walkingUp = screen?.walk_up && !pin && screen.waiting !== "need_pin" && hint !== "no_ear";
  return asked || walkingUp ? hint : null;
}

function update(changes) {
  const { screen, trouble, view, own, result, pin } = Object.assign(now, changes);
  const needsPin = screen?.waiting === "need_pin";
  const asked = Boolean(!needsPin && (own || screen?.waiting));
  const hint = guidance(now, asked);
  const idle =
    needsPin || pin ? "ask_pin" : screen?.walk_up ? "ask_ear" : screen?.may_identify ? "ask_start" : ASK[screen?.mode];
  // Card and PIN still work with no camera, so only a door of ears alone is out of service then.
  const blind = view === null && screen?.mode !== "card_and_ear" && !needsPin && "fault";
  const closed = trouble || (screen?.lockdown && "lockdown") || blind || null;
  keypad.disabled = asked || !screen || Boolean(closed) || (screen.mode === "card_and_ear" && !needsPin);
  cover(result?.state ?? closed, result?.person, Boolean(result) && !keypad.disabled);
  // After a walk-up, someone who lingers needs no more telling that their ear is fine.
  guide(!overlay.hidden ? null : needsPin && !pin ? "ask_pin" : asked || hint !== "usable" ? hint : null);
  say(prompt, words[hint ?? idle] ?? words.no_ear);
  say(dots, "●".repeat(pin.length));
  cancel.hidden = !own;
  start.hidden = Boolean(own || pin) || !screen?.may_identify || screen.walk_up;
  dots.hidden = !start.hidden || !cancel.hidden;
  sound.hidden = audio.state === "running";
}

async function watchTheDoor() {
  const asked = performance.now();
  try {
    const screen = await get("/kiosk", {}, { background: true, patience: 4000 });
    if (asked < lastOwn.ended) return; // it may still speak of the attempt that has just ended
    const { outcome } = screen;
    const first = !now.screen;
    update({ screen, trouble: null });
    if (now.own || outcome?.number === seenOutcome) return;
    seenOutcome = outcome?.number;
    const announced = outcome?.state === lastOwn.state && asked - lastOwn.ended < RESULT_MS;
    if (announced) lastOwn.state = null;
    else if (outcome && !first) announce(outcome);
  } catch (error) {
    update({ trouble: [401, 403].includes(error.status) ? "unpaired" : "fault" });
    await sleep(1500);
  }
}

addEventListener("keydown", (event) => {
  if (event.key === "Enter" && now.pin) event.preventDefault(); // or it also clicks the last key
  press(event.key);
});
const live = terminalCamera(null, (view) => update({ view }), words.live_view);
const panel = el("section.panel", {}, prompt, el("div.entry", {}, dots, start, cancel), keypad);
fill(document.body, el("main", {}, el("section.camera", {}, live.node, sound), panel, overlay));
const resized = new ResizeObserver((changed) => changed.forEach(({ target }) => fit(target)));
for (const node of [start, cancel, overlay, ...keypad.querySelectorAll(".word")])
  resized.observe(node, { box: "border-box" });
update();
repeat(null, 200, watchTheDoor);
get("/session").then(offerDemo, () => {});
