// Someone standing side-on cannot see the screen, so guidance is spoken. Where no voice can be had, it is a tune.
import { get } from "./api.js";
import { wording } from "./words.js";

// Notes of [hertz, seconds]; 0 rests.
const RESULTS = {
  granted: [
    [784, 0.12],
    [1568, 0.35],
  ],
  denied: [
    [311, 0.25],
    [208, 0.55],
  ],
  try_again: [
    [659, 0.18],
    [523, 0.3],
  ],
  fault: [
    [208, 0.15],
    [0, 0.08],
    [208, 0.15],
    [0, 0.08],
    [208, 0.15],
  ],
  usable: [[1319, 0.05]],
};
const HINTS = {
  no_ear: [[523, 0.3]],
  too_far: [
    [440, 0.1],
    [554, 0.1],
    [659, 0.1],
    [880, 0.16],
  ],
  blurred: [[440, 0.7]],
  covered: [
    [784, 0.07],
    [659, 0.07],
    [784, 0.07],
    [659, 0.07],
    [784, 0.07],
    [659, 0.07],
  ],
  turned_away: [
    [659, 0.16],
    [440, 0.16],
    [659, 0.16],
  ],
  cut_off: [
    [523, 0.1],
    [0, 0.08],
    [523, 0.1],
    [0, 0.08],
    [523, 0.1],
  ],
  too_dark: [
    [294, 0.2],
    [0, 0.1],
    [294, 0.2],
  ],
  too_bright: [
    [1175, 0.2],
    [0, 0.1],
    [1175, 0.2],
  ],
};
const STEADY_MS = 350;
const AGAIN_MS = 4000;

export const audio = new AudioContext();
for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => audio.resume());

/** Returns when it will end, on the audio clock. */
export function play(name) {
  let time = audio.currentTime;
  if (audio.state !== "running") return time;
  for (const [frequency, seconds] of RESULTS[name] ?? HINTS[name] ?? []) {
    if (frequency) {
      const note = new OscillatorNode(audio, { frequency, type: "triangle" });
      const volume = new GainNode(audio, { gain: 0 });
      volume.gain.setTargetAtTime(0.4, time, 0.005).setTargetAtTime(0, time + seconds - 0.025, 0.006);
      note.connect(volume).connect(audio.destination);
      note.start(time);
      note.stop(time + seconds);
    }
    time += seconds;
  }
  return time;
}

const recordings = new Map();
let speaking = null;
let turn = 0;

/** Null if the terminal cannot speak. That is asked again only after a failure of the network. */
function recording(phrase) {
  if (!recordings.has(phrase)) {
    const asked = get("/speech", { phrase, language: wording.language }, { blob: true, background: true });
    const decoded = asked.then(async (file) => audio.decodeAudioData(await file.arrayBuffer()));
    recordings.set(
      phrase,
      decoded.catch((error) => void (error.status === 0 && recordings.delete(phrase))),
    );
  }
  return recordings.get(phrase);
}

/** A phone's own voices are the better ones. Those that need a network are never used. */
function ownVoice() {
  const language = wording.kiosk.language.split("-")[0];
  return window.speechSynthesis
    ?.getVoices()
    .find((voice) => voice.localService && voice.lang.split(/[-_]/)[0] === language);
}

export function hush() {
  turn++;
  speaking?.stop();
  speaking = null;
  window.speechSynthesis?.cancel();
}

/** Says one of the kiosk's phrases, in place of whatever was being said. */
export async function speak(phrase, time = 0) {
  hush();
  const [mine, voice] = [turn, ownVoice()];
  if (audio.state !== "running" || !wording.kiosk[phrase]) return;
  if (voice)
    return speechSynthesis.speak(
      Object.assign(new SpeechSynthesisUtterance(wording.kiosk[phrase]), { voice, lang: voice.lang }),
    );
  const buffer = await recording(phrase);
  if (mine !== turn) return;
  if (!buffer) return HINTS[phrase] && play(phrase);
  speaking = new AudioBufferSourceNode(audio, { buffer });
  speaking.connect(audio.destination);
  speaking.start(time);
}

let heard = null;
let due = 0;

/** Call it with every frame's hint. One that flickers stays silent; one that lasts is repeated. */
export function guide(hint) {
  const now = performance.now();
  if (hint !== heard) [heard, due] = [hint, now + STEADY_MS];
  if (!hint || now < due) return;
  due = now + AGAIN_MS;
  if (hint === "usable") play(hint);
  else speak(hint);
}
