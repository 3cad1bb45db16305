// Bullets that are drawn once, and then copied.
import {bullet, glowRadius} from "./shapes.js";

/** @import {Family} from "./reel.js" */
/** @import {Pen} from "./shapes.js" */

/** A copy to whole pixels is quick and sharp, so there is a sprite for each quarter of one. */
const PHASES = 4;
/** Pixels. A larger bullet is drawn afresh each time. */
const LARGEST_SPRITE = 24;

/** Good while each family keeps its radius and its colour. */
export class Sprites {
  /** @type {Map<string, ImageBitmap[]>} */
  #byLook = new Map();
  /** @type {Map<Family, ImageBitmap[]>} */
  #byFamily = new Map();

  /** @param {number} markerScale */
  constructor(markerScale) {
    this.markerScale = markerScale;
    this.density = devicePixelRatio;
  }

  /**
   * @type {(pen: Pen, family: Family, x: number, y: number, radius: number, color: string) => void}
   */
  draw(pen, family, x, y, radius, color) {
    const {density, markerScale} = this;
    if (radius > LARGEST_SPRITE) return bullet(pen, family.shape, x, y, radius, markerScale, color);
    let sprites = this.#byFamily.get(family);
    if (!sprites) {
      const look = family.shape + color + radius;
      sprites = this.#byLook.get(look) ?? [];
      this.#byLook.set(look, sprites);
      this.#byFamily.set(family, sprites);
    }
    const half = Math.ceil(glowRadius(radius, markerScale) * density);
    const side = 2 * half + 1;
    const across = Math.round(x * density * PHASES) / PHASES;
    const down = Math.round(y * density * PHASES) / PHASES;
    const left = Math.floor(across);
    const top = Math.floor(down);
    const phase = (across - left + (down - top) * PHASES) * PHASES;
    if (!sprites[phase]) {
      const sheet = new OffscreenCanvas(side, side);
      const own = /** @type {Pen} */ (sheet.getContext("2d"));
      own.setTransform(density, 0, 0, density, half + across - left, half + down - top);
      bullet(own, family.shape, 0, 0, radius, markerScale, color);
      sprites[phase] = sheet.transferToImageBitmap();
    }
    pen.drawImage(sprites[phase], (left - half) / density, (top - half) / density, side / density,
      side / density);
  }
}
