// Small helpers for the document. A user's text reaches it only as a text node.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @param {string} id */
export const part = (id) => byId(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * Shows or hides a control's label, or a list's section.
 * @param {string} id
 * @param {boolean} isShown
 */
export function showParent(id, isShown) {
  part(id).parentElement?.toggleAttribute("hidden", !isShown);
}

/**
 * Clears a canvas, sizes it for the screen, and gives a pen that draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function freshPen(canvas, width, height) {
  const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down)
    Object.assign(canvas, {width: across, height: down});
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width + 1, height + 1);
  pen.lineJoin = "round";
  return pen;
}

const rootStyle = getComputedStyle(document.documentElement);

/** The pictures' colours, as `#rrggbb`. */
export const theme = Object.fromEntries(
  ["ground", "paper", "grid", "rule", "text", "muted", "wall", "player", "alarm", "slot", "lock",
    "intent", "expected", "actual"]
    .map((name) => [name, rootStyle.getPropertyValue(`--${name}`).trim()]));

/** @type {(value: number, min: number, max: number) => number} */
export const clamp = (value, min, max) => Math.max(min, Math.min(max, value));

const commas = new Intl.NumberFormat("en-US");

/** @param {number} count */
export const withCommas = (count) => commas.format(count);

/**
 * The least of 1, 2 or 5 times a power of ten that is at least `rough`.
 * @param {number} rough
 */
export function roundStep(rough) {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
}

/**
 * How many items, in order of tick, are at or before `tick`.
 * @param {{tick: number}[]} items
 * @param {number} tick
 */
export function countUpTo(items, tick) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle].tick <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}
