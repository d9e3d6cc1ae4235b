// The sign-in that this tab holds, and its end.
import { call, session } from "./api.js";

export function keep({ token, sign_out_code: code }) {
  session.token = sessionStorage.token = token;
  sessionStorage.signOutCode = code ?? "";
  sessionStorage.touched = Date.now();
}

const unheard = () => JSON.parse(localStorage.unheardSignOuts ?? "[]");

/** Forgets the token at once. Its sign-out code, which is good for nothing else, is kept until the terminal hears it. */
export function forget() {
  const { signOutCode } = sessionStorage;
  if (signOutCode) localStorage.unheardSignOuts = JSON.stringify([...unheard(), signOutCode]);
  session.token = null;
  sessionStorage.clear();
  return sendSignOuts();
}

export async function sendSignOuts() {
  for (const code of unheard()) {
    const failure = await call("POST", "/logout", { code }, { background: true }).then(
      () => null,
      (error) => error,
    );
    if (failure && (failure.status === 0 || failure.status === 429 || failure.status >= 500)) return;
    localStorage.unheardSignOuts = JSON.stringify(unheard().filter((other) => other !== code));
  }
}

/** Calls `onIdle` by the wall clock, since timers stand still while a phone sleeps. */
export function watchForIdleness(seconds, signal, onIdle) {
  const idle = () => !(Math.abs(Date.now() - sessionStorage.touched) < seconds * 1000);
  const check = () => !signal.aborted && idle() && onIdle();
  const touch = () => (idle() ? check() : (sessionStorage.touched = Date.now()));
  // Not "scroll", which a list that grows by itself also fires.
  for (const event of ["pointerdown", "keydown", "input", "wheel", "touchmove"]) {
    addEventListener(event, touch, { capture: true, passive: true, signal });
  }
  document.addEventListener("visibilitychange", check, { signal });
  const timer = setInterval(check, 500);
  signal.addEventListener("abort", () => clearInterval(timer));
  check();
}
