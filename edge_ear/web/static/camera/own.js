// The camera of the phone or computer that shows the page. Its pictures are uploads, which never open a door.
import { call, formData, repeat, sleep } from "../shared/api.js";
import { el } from "../shared/dom.js";
import { _, reasonWords } from "../shared/words.js";
import { drawOutline } from "./outline.js";

const LONGEST_SIDE = 960;
const BETWEEN_FRAMES_MS = 120;
const BETWEEN_KEPT_MS = 400;
const LOOK_MS = 12000;

function whyNoCamera(error) {
  if (error.name === "NotAllowedError")
    return _("The browser may not use the camera. Allow that in its settings, or use a photo.");
  if (error.name === "NotFoundError") return _("This device has no camera. Use a photo.");
  return _("The camera would not start. Close other apps that use it, or use a photo.");
}

/**
 * `onView` is as for the terminal's camera. `facing` is "user" for a front camera, which is shown as a mirror would
 * show it but sent as it is. `mirrored` is for one that really sends a mirror image, with left and right swapped.
 */
export function ownCamera(signal, onView, { facing, mirrored, onTrouble }) {
  const video = Object.assign(el("video", { playsinline: true, "aria-hidden": "true" }), { muted: true });
  const overlay = el("canvas", { role: "img", "aria-label": _("Live view") });
  const still = el("canvas");
  const camera = { node: el("div.live", {}, video, overlay), side: null, feeding: null, pictures };
  let latest = null;
  if (mirrored) video.style.scale = "-1 1";

  function grab() {
    const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
    Object.assign(still, { width: video.videoWidth * scale, height: video.videoHeight * scale });
    const pen = still.getContext("2d");
    if (mirrored) pen.setTransform(-1, 0, 0, 1, still.width, 0);
    pen.drawImage(video, 0, 0, still.width, still.height);
    return new Promise((resolve) => still.toBlob(resolve, "image/jpeg", 0.9));
  }

  async function look(track) {
    // A stopped camera keeps showing its last picture, which may be of the last person.
    if (track.readyState !== "live" || track.muted || video.paused) return onView(null);
    const [taken, attempt, file] = [performance.now(), camera.feeding, await grab()];
    let view;
    try {
      view = await call("POST", "/guide", formData({ file, attempt }), { signal, background: true, patience: 6000 });
    } catch (error) {
      if (signal.aborted || attempt !== camera.feeding) return;
      latest = { error, taken };
      overlay.getContext("2d").reset();
      onView(null);
      return sleep(1000);
    }
    if (view.hint === "no_ear" && (view.dark || view.washed_out)) view.hint = view.dark ? "too_dark" : "too_bright";
    onView(view);
    latest = { view, file, taken };
    Object.assign(overlay, { width: view.width, height: view.height });
    drawOutline(overlay.getContext("2d"), view, camera.side);
  }

  async function start() {
    const stream = await navigator.mediaDevices.getUserMedia({
      video: { facingMode: facing, width: 1280, height: 960 },
    });
    const [track] = stream.getVideoTracks();
    if (signal.aborted) return track.stop();
    signal.addEventListener("abort", () => track.stop());
    camera.node.classList.toggle("facing", track.getSettings().facingMode === "user");
    video.srcObject = stream;
    await video.play();
    document.addEventListener("visibilitychange", () => video.play().catch(() => {}), { signal });
    repeat(signal, BETWEEN_FRAMES_MS, () => look(track));
  }

  /** Up to `count` usable pictures, all taken from now on. */
  async function pictures(count, until) {
    const files = [];
    let from = performance.now();
    let problem = "no_ear";
    for (const end = from + LOOK_MS; files.length < count && performance.now() < end; await sleep(40)) {
      until.throwIfAborted();
      if (!(latest?.taken > from)) continue;
      if (latest.error) throw latest.error;
      if (latest.view.hint) problem = latest.view.hint;
      else [files[files.length], from] = [latest.file, latest.taken + BETWEEN_KEPT_MS];
    }
    if (!files.length) throw Object.assign(new Error(reasonWords(problem)), { status: 422 });
    return files;
  }

  start().catch((error) => signal.aborted || onTrouble(whyNoCamera(error)));
  return camera;
}
