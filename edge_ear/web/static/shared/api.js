// Every request goes through here, so each has a time limit and is seen to be pending.

const QUICK_MS = 8000;
export const SLOW_MS = 305000;

export const session = { token: null, onRefused() {} };

/** Fires "change" when the terminal stops or starts answering, and when `pending` changes. */
export const connection = Object.assign(new EventTarget(), { answering: true, pending: 0 });

/** `status` is 0 if no answer came, in which case the request may or may not have been carried out. */
export class ApiError extends Error {
  constructor(status, { error, ...details }) {
    super(error);
    Object.assign(this, details, { status });
  }
}

let clockOffset = null;

function note(changes) {
  if (Object.entries(changes).every(([name, value]) => connection[name] === value)) return;
  Object.assign(connection, changes).dispatchEvent(new Event("change"));
}

/** Leaves out what is empty, and repeats the name of a list. */
function entries(values) {
  const all = Object.entries(values).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
  return all.filter(([, value]) => value != null && value !== "");
}

export function formData(values) {
  const data = new FormData();
  for (const [name, value] of entries(values)) data.append(name, value);
  return data;
}

/**
 * Options: `query`; `patience`; `signal`; `background` for polling, which is not shown as pending; `once`, a key
 * under which a repeat does nothing; `urgent` for a command that must be dropped if it arrives late; `blob`; `token`.
 */
export async function call(method, path, body = null, options = {}) {
  const { query = {}, patience = body instanceof FormData ? SLOW_MS : QUICK_MS, signal, background } = options;
  const { token = session.token } = options;
  const json = body && !(body instanceof FormData);
  const headers = entries({
    Authorization: token && `Bearer ${token}`,
    "Content-Type": json ? "application/json" : null,
    "Idempotency-Key": options.once,
    "Given-At": options.urgent && clockOffset !== null ? clockOffset + performance.now() / 1000 : null,
  });
  const limit = new AbortController();
  const giveUp = () => limit.abort();
  const timer = setTimeout(giveUp, patience);
  signal?.throwIfAborted();
  signal?.addEventListener("abort", giveUp);
  if (!background) note({ pending: connection.pending + 1 });
  let response, answer;
  try {
    const url = `/v1${path}?${new URLSearchParams(entries(query))}`;
    response = await fetch(url, { method, headers, body: json ? JSON.stringify(body) : body, signal: limit.signal });
    const readable = !(options.blob && response.ok) && response.headers.get("Content-Type")?.includes("json");
    answer = await (readable && response.status !== 204 ? response.json() : response.blob());
  } catch {
    signal?.throwIfAborted();
    note({ answering: false });
    throw new ApiError(0, { error: "no answer", reason: "offline" });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
    if (!background) note({ pending: connection.pending - 1 });
  }
  note({ answering: true });
  if (response.headers.has("Server-Clock"))
    clockOffset = response.headers.get("Server-Clock") - performance.now() / 1000;
  if (response.ok) return answer;
  const error = new ApiError(
    response.status,
    answer.error ? answer : { error: "no reason given", reason: "unexplained" },
  );
  if (error.status === 401 && token && token === session.token) session.onRefused(error);
  throw error;
}

export const get = (path, query = {}, options = {}) => call("GET", path, null, { query, ...options });

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export async function repeat(signal, ms, work) {
  while (!signal?.aborted) {
    if (!document.hidden) await work();
    await sleep(document.hidden ? 500 : ms);
  }
}

/** Runs one attempt to its end. If `signal` aborts, it is cancelled and no result comes back. */
export async function attempt(start, signal, onProgress = () => {}) {
  const { token } = session; // a lock forgets it, and the attempt must still be cancelled
  // Not aborted with `signal`: without its id, the attempt could not be cancelled.
  let status = await call("POST", "/attempts", start, { urgent: true });
  try {
    while (!status.finished) {
      signal.throwIfAborted();
      onProgress(status);
      status = await get(`/attempts/${status.id}`, { wait: 0.25 }, { signal, background: true });
    }
    signal.throwIfAborted();
    return status;
  } catch (error) {
    discard(status.id, token);
    throw error;
  }
}

export const discard = (id, token = session.token) =>
  call("DELETE", `/attempts/${id}`, null, { token, background: true }).catch(() => {});

/** An `AbortController` that also aborts with its parent. */
export function within(parent) {
  const own = new AbortController();
  if (parent.aborted) own.abort();
  parent.addEventListener("abort", () => own.abort(), { signal: own.signal });
  return own;
}
