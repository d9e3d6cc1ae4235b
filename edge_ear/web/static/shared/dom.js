// Building elements.

const SVG = new Set(["svg", "path"]);
const DOUBLE_CLICK = { ms: 500, pixels: 30 };

/** Children that are strings become text nodes, so nothing a user typed is ever read as HTML. */
export function el(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = SVG.has(name)
    ? document.createElementNS("http://www.w3.org/2000/svg", name)
    : document.createElement(name);
  node.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(key, value === true ? "" : value);
  }
  return fill(node, ...children);
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export function fill(node, ...children) {
  node.replaceChildren(...present(children));
  return node;
}

const asDrawn = new WeakMap();
const controlName = (control) => control.getAttribute("aria-label") ?? control.textContent;

/** Like `fill` for elements, but leaves alone those that would look the same, and keeps the keyboard's place. */
export function refill(node, ...children) {
  const [old, fresh] = [[...node.children], present(children)];
  const focused = node.contains(document.activeElement) && document.activeElement;
  fresh.forEach((child, index) => {
    asDrawn.set(child, child.outerHTML);
    if (!old[index]) node.append(child);
    else if (asDrawn.get(old[index]) !== asDrawn.get(child)) old[index].replaceWith(child);
  });
  for (const child of old.slice(fresh.length)) child.remove();
  if (focused && !focused.isConnected) {
    [...node.querySelectorAll("button, a")].find((control) => controlName(control) === controlName(focused))?.focus();
  }
}

/** Sets text only if it differs, since a screen reader reads out every change. */
export function say(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export const button = (look, text, onclick, more = {}) =>
  el(`button${look}`, { type: "button", onclick, ...more }, text);

/** Text that a user typed, which may run in the other direction. */
export const typed = (text) => el("bdi", {}, text);

export const quiet = (...content) => el("p.quiet", {}, content);
export const badge = (text, tone = "") => el(`span.badge.${tone}`, {}, text);
export const buttons = (...content) => el("div.buttons", {}, content);
export const card = (title, ...content) => el("section.card.stack", {}, title && el("h2", {}, title), content);

/** Pairs of a name and a value. Those with no value are left out. */
export function facts(pairs) {
  const given = pairs.filter(([, value]) => value || value === 0);
  return (
    given.length > 0 &&
    el(
      "dl.facts",
      {},
      given.map(([name, value]) => [el("dt", {}, name), el("dd", {}, value)]),
    )
  );
}

// The second half of a double click must not land on whatever the first half put under the finger.
let last = null;
addEventListener(
  "click",
  (event) => {
    const control = event.detail > 0 && event.target.closest("button, a");
    if (!control) return;
    const { clientX: x, clientY: y, timeStamp: time } = event;
    const again =
      last && time - last.time < DOUBLE_CLICK.ms && Math.hypot(x - last.x, y - last.y) < DOUBLE_CLICK.pixels;
    if (
      again &&
      control !== last.control &&
      x >= last.box.left &&
      x <= last.box.right &&
      y >= last.box.top &&
      y <= last.box.bottom
    ) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { control, x, y, time, box: control.getBoundingClientRect() };
  },
  true,
);
