// Asking whose ear this is, with either camera or with photos.
import { attempt, call, discard, formData } from "../shared/api.js";

const PICTURES = 3;
const CANDIDATES = 3;

/** What an attempt at the terminal's camera leaves out: whether it was accepted. */
async function atTheTerminal(start, signal, onProgress) {
  const status = await attempt(start, signal, onProgress);
  return { ...status, accepted: status.state === "granted" };
}

export const picturesFrom = async ({ camera, signal }) => ({ files: await camera.pictures(PICTURES, signal) });

/** Verifies `person`, or identifies if there is none. `pictures` are null for the terminal's camera. */
export function compare(person, pictures, signal, onProgress) {
  const [kind, claim] = person ? ["verify", { name: person.id }] : ["identify", {}];
  if (!pictures) return atTheTerminal({ kind, ...claim }, signal, onProgress);
  return call("POST", `/${kind}`, formData({ ...claim, ...pictures }), { signal, patience: 30000, urgent: true });
}

/** Resolves with `{candidates}`, or with the status of a capture that came to nothing. */
export async function listCandidates(pictures, signal) {
  const options = { signal, patience: 30000 };
  if (pictures) return call("POST", "/candidates", formData({ ...pictures, count: CANDIDATES }), options);
  const status = await attempt({ kind: "capture", samples: PICTURES, to_enrol: false }, signal);
  if (status.state !== "captured") return status;
  return call("POST", "/candidates/captured", { attempts: [status.id], count: CANDIDATES }, options).finally(() =>
    discard(status.id),
  );
}
