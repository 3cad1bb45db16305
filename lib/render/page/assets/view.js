// Where the world lies on the screen.
import {clamp} from "./dom.js";

/** @import {Run} from "./run.js" */

const LEAST_ZOOM = 0.25;
const MOST_ZOOM = 64;

export class View {
  width = 1;
  height = 1;
  /** 1 shows the run's whole area. */
  zoom = 1;
  /** The point of the world in the middle. */
  center = {x: 0, y: 0};
  /** CSS pixels to a unit of the world. */
  scale = 1;

  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    /** -1 if the world's y goes up. */
    this.down = run.isYUp ? -1 : 1;
    this.fit();
  }

  /** Scales lines and markers, which grow half as fast as the field. */
  get markerScale() {
    return clamp((1 + this.scale / this.run.pixelsPerUnit) / 2, 1, this.run.hasBullets ? 2 : 1.4);
  }

  /** @param {number} x */
  screenX(x) {
    return this.width / 2 + (x - this.center.x) * this.scale;
  }

  /** @param {number} y */
  screenY(y) {
    return this.height / 2 + (y - this.center.y) * this.scale * this.down;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  worldAt(x, y) {
    return {x: this.center.x + (x - this.width / 2) / this.scale,
      y: this.center.y + (y - this.height / 2) / this.scale * this.down};
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    Object.assign(this, {width, height});
    this.setZoom(this.zoom);
  }

  fit() {
    const [x, y, width, height] = this.run.area;
    this.center = {x: x + width / 2, y: y + height / 2};
    this.setZoom(1);
  }

  /** @param {number} zoom */
  setZoom(zoom) {
    const [, , width, height] = this.run.area;
    const margin = this.width > 720 ? 24 : 12;
    this.zoom = clamp(zoom, LEAST_ZOOM, MOST_ZOOM);
    this.scale = this.zoom * Math.min(Math.max(1, this.width - margin) / width,
      Math.max(1, this.height - margin) / height);
  }

  /**
   * Zooms about a point of the screen, which keeps showing the same point of the world.
   * @param {number} factor
   */
  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const held = this.worldAt(x, y);
    this.setZoom(this.zoom * factor);
    this.panBy(x - this.screenX(held.x), y - this.screenY(held.y));
  }

  /**
   * @param {number} across Pixels.
   * @param {number} down
   */
  panBy(across, down) {
    this.center = this.worldAt(this.width / 2 - across, this.height / 2 - down);
  }
}
