// Reads the motion that reel.cpp writes.
import {Column} from "./column.js";
import {countUpTo} from "./dom.js";

/**
 * Things that are drawn alike, come from one row of a file, and have ids that start alike.
 * @typedef {object} Family
 * @property {string} role A trace's `kind`, a type of mark, or a golden's "old" and "new".
 * @property {string} stem The id without the number that ends it.
 * @property {"round" | "needle" | "ring"} shape
 * @property {number} radius
 * @property {number} length Above 0 for a laser.
 * @property {string} color
 * @property {string} origin `gun 3 "spiral"`, or empty.
 * @property {string} place "guns.csv:4", or empty.
 * @property {string} owner The id of what holds its gun, or empty.
 * @property {string} valuesId The id whose values it shares, or empty.
 */

/**
 * One thing at one tick, in the world's units.
 * @typedef {object} Thing
 * @property {Family} family
 * @property {number} number What ends its id, or -1.
 * @property {number} x
 * @property {number} y
 * @property {number} angle Radians.
 * @property {number} mode As frame_log.hpp describes it.
 * @property {number[] | null} tail A curved laser's x and y in turn, oldest first.
 */

/** @param {Thing} thing */
export const idOf = ({family, number}) => number < 0 ? family.stem : family.stem + number;

/** @param {Family} family */
export const isBullet = ({role}) => role === "bullet" || role === "shot";

const RADIANS_PER_STEP = Math.PI / 180 / 64;

/** The columns of curve.hpp. */
class Curves {
  /** @param {Column[]} columns */
  constructor([starts, spans, rises, bows, twists]) {
    this.starts = starts;
    this.spans = spans;
    this.rises = rises;
    this.bows = bows;
    this.twists = twists;
  }

  /**
   * Reads the next curve, whose last sample is `last`. Its samples `from` to `to` go to `out`.
   * @param {number} last
   * @param {number} from
   * @param {number} to
   * @param {number[]} out
   */
  read(last, from, to, out) {
    let start = this.starts.signed();
    if (from === 0) out[0] = start;
    for (let first = 0; first < last;) {
      const span = this.spans.count() || last - first;
      const rise = this.rises.signed();
      const bow = this.bows.signed();
      const twist = this.twists.signed();
      for (let at = Math.max(from, first + 1); at <= to && at <= first + span; at++) {
        const u = (at - first) / span;
        out[at - from] = start + rise * u + 4 * u * (1 - u) * (bow + 2 * twist * (1 - 2 * u));
      }
      start += rise;
      first += span;
    }
  }
}

export class Reel {
  /**
   * @param {Uint8Array<ArrayBuffer>} bytes
   * @param {Family[]} families
   */
  constructor(bytes, families) {
    const whole = new Column(bytes);
    this.families = families;
    this.columns = Array.from({length: 25}, () => new Column(whole.piece()));
    this.curves = [5, 10, 15, 20].map((first) => new Curves(this.columns.slice(first)));
    this.blocks = [];
    for (const index = new Column(whole.piece()); index.hasMore;) {
      this.blocks.push({
        tick: index.count(),
        stretches: index.count(),
        stepsPerUnit: index.count(),
        offsets: this.columns.map(() => index.count()),
        lastTick: index.count(),
      });
    }
  }

  /**
   * Everything at a tick, which counts from the reel's start, in order of creation.
   * @param {number} tick
   */
  thingsAt(tick) {
    const block = this.blocks[countUpTo(this.blocks, tick) - 1];
    if (tick > block.lastTick) return [];
    this.columns.forEach((column, index) => column.at = block.offsets[index]);
    const [familyIndices, numberSteps, firsts, ends, leads] = this.columns;
    const [xCurves, yCurves, angleCurves, modeCurves] = this.curves;
    const numbers = new Float64Array(this.families.length);
    const [xs, ys, angles, modes] = [[0.5], [0.5], [0.5], [0.5]];
    /** @type {Thing[]} */
    const things = [];
    for (let left = block.stretches, first = block.tick; left > 0; left--) {
      const index = familyIndices.count();
      const family = this.families[index];
      const number = numbers[index] += numberSteps.signed();
      first += firsts.count();
      if (first > tick) break;
      const end = block.lastTick - ends.count();
      const lead = leads.count();
      const last = lead + end - first;
      const at = tick <= end ? lead + tick - first : -1;
      modeCurves.read(last, at, at, modes);
      const mode = Math.round(modes[0]);
      const pieces = at >= 0 && isBullet(family) ? Math.min(mode >> 1, at) : 0;
      xCurves.read(last, at - pieces, at, xs);
      yCurves.read(last, at - pieces, at, ys);
      angleCurves.read(last, at, at, angles);
      if (at < 0) continue;

      const unit = 1 / block.stepsPerUnit;
      const tail = pieces === 0 ? null :
        xs.slice(0, pieces + 1).flatMap((x, back) => [x * unit, ys[back] * unit]);
      const angle = angles[0] * RADIANS_PER_STEP;
      things.push({family, number, x: xs[pieces] * unit, y: ys[pieces] * unit, angle, mode, tail});
    }
    return things;
  }
}
