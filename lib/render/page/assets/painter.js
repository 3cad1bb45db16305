// Draws the run: what stands still on one canvas, and each tick's things on another above it.
import {byId, countUpTo, freshPen, part, roundStep, theme} from "./dom.js";
import {idOf, isBullet} from "./reel.js";
import {DART, NEEDLE, disc, enemy, faded, hitbox, laser, line, mixed} from "./shapes.js";
import {polygon, ring} from "./shapes.js";
import {Sprites} from "./sprites.js";

/** @import {Thing} from "./reel.js" */
/** @import {Run} from "./run.js" */
/** @import {Pen} from "./shapes.js" */
/** @import {View} from "./view.js" */

/** Roles, from the bottom up. */
const LAYERS =
  ["shot", "joint", "enemy", "lock", "intent", "agent", "bullet", "slot", "gun", "player"];
/** For a run under its differences from a golden. */
const GREY = mixed(theme.ground, theme.wall, 0.6);

/**
 * What one tick shows.
 * @typedef {object} Shown
 * @property {number} tick
 * @property {Thing[]} things
 * @property {Thing[] | null} differences Null unless the page compares the run with a golden.
 * @property {boolean} showsPath
 * @property {Thing | undefined} named
 */

/**
 * The line that a laser lies along, on the screen. Null for anything else.
 * @param {Thing} thing
 * @param {View} view
 */
export function beamOf({x, y, angle, tail, family: {length}}, view) {
  const points = tail ??
    (length > 0 ? [x, y, x + Math.cos(angle) * length, y + Math.sin(angle) * length] : null);
  return points && onScreen(points, view);
}

/** @type {(points: number[], view: View) => number[]} */
const onScreen = (points, view) =>
  points.map((value, index) => index % 2 ? view.screenY(value) : view.screenX(value));

export class Painter {
  sprites = new Sprites(1);
  /** What the lower canvas and the sprites were drawn for. */
  backdropKey = "";

  /**
   * @param {Run} run
   * @param {View} view
   */
  constructor(run, view) {
    this.run = run;
    this.view = view;
    this.pen = freshPen(byId("things", HTMLCanvasElement), 1, 1);
  }

  /** @param {Shown} shown */
  paint(shown) {
    const {run, view} = this;
    this.paintBackdrop(shown);
    const pen = freshPen(this.pen.canvas, view.width, view.height);
    if (shown.showsPath) {
      const end = 2 * (shown.tick - run.from + 1);
      const recent = run.path.slice(Math.max(0, end - 2 * Math.ceil(run.tickRate)), end);
      line(pen, onScreen(recent, view), 2 * view.markerScale, faded(theme.player, 0.8));
    }

    /** @type {Record<string, Thing[]>} */
    const layers = Object.fromEntries(LAYERS.map((role) => [role, []]));
    for (const thing of shown.things) layers[thing.family.role].push(thing);
    // The player's own guns would clutter the hitbox.
    for (const {x, y} of layers.player) {
      layers.gun = layers.gun.filter(
        (gun) => Math.hypot(gun.x - x, gun.y - y) * run.pixelsPerUnit >= 14);
    }
    const crowd = layers.agent.length;
    const dart = (crowd <= 60 ? 7.5 : crowd <= 2000 ? 4.5 : 2) * view.markerScale;
    const isGrey = shown.differences !== null;
    for (const role of LAYERS) {
      for (const thing of layers[role]) {
        if (isBullet(thing.family)) this.paintBullet(thing, isGrey ? GREY : thing.family.color);
        else this.paintThing(thing, isGrey, dart);
      }
    }
    if (shown.differences) this.paintDifferences(shown.differences);
    if (shown.named) {
      const {x, y, family} = shown.named;
      const radius = Math.max(family.radius * view.scale, 6) + 7;
      ring(pen, view.screenX(x), view.screenY(y), radius, 4, theme.ground);
      ring(pen, view.screenX(x), view.screenY(y), radius, 1.5, theme.text);
    }
  }

  /** @param {Shown} shown */
  paintBackdrop({tick, showsPath, differences}) {
    const {run, view} = this;
    const {level} = run.backdrops[countUpTo(run.backdrops, tick) - 1];
    const key = [view.width, view.height, view.scale, view.center.x, view.center.y, level?.png,
      showsPath, !differences, devicePixelRatio].join();
    if (key === this.backdropKey) return;
    this.backdropKey = key;
    this.sprites = new Sprites(view.markerScale);

    const pen = freshPen(byId("backdrop", HTMLCanvasElement), view.width, view.height);
    const size = view.markerScale;
    this.paintGrid(pen);
    const picture = level && run.pictures.get(level.png);
    if (picture) {
      const [a, b, c, d, e, f] = level.transform;
      pen.save();
      pen.transform(view.scale, 0, 0, view.scale * view.down, view.screenX(0), view.screenY(0));
      pen.transform(a, b, c, d, e, f);
      pen.imageSmoothingEnabled = view.scale * Math.hypot(a, b) * devicePixelRatio < 1;
      pen.globalAlpha = 0.5;
      pen.drawImage(picture, 0, 0);
      pen.restore();
    }
    for (const [x, y, radius] of run.obstacles) {
      const [across, down] = onScreen([x, y], view);
      disc(pen, across, down, radius * view.scale, mixed(theme.ground, theme.wall, 0.25));
      ring(pen, across, down, radius * view.scale - 0.75 * size, 1.5 * size, theme.wall);
    }
    for (const wall of run.walls) line(pen, onScreen(wall, view), 2.5 * size, theme.wall);
    if (showsPath) line(pen, onScreen(run.path, view), size, faded(theme.player, 0.45));

    const [x, y, width, height] = run.area;
    const [left, top] = onScreen([x, run.isYUp ? y + height : y], view);
    part("field").hidden = !run.hasField;
    part("field").style.cssText = `left: ${left}px; top: ${top}px; ` +
      `width: ${width * view.scale}px; height: ${height * view.scale}px`;
  }

  /** @param {Pen} pen */
  paintGrid(pen) {
    const {view} = this;
    const gap = roundStep(48 * view.markerScale / view.scale) * view.scale;
    pen.fillStyle = theme.grid;
    for (let x = view.screenX(0) % gap; x < view.width; x += gap)
      pen.fillRect(Math.floor(x), 0, 1, view.height);
    for (let y = view.screenY(0) % gap; y < view.height; y += gap)
      pen.fillRect(0, Math.floor(y), view.width, 1);
  }

  /**
   * @param {Thing} thing
   * @param {boolean} isGrey
   * @param {number} dart The size of an agent's arrowhead.
   */
  paintThing(thing, isGrey, dart) {
    const {pen, view, run} = this;
    const {family, mode} = thing;
    const x = view.screenX(thing.x);
    const y = view.screenY(thing.y);
    const angle = thing.angle * view.down;
    const radius = Math.max(0.8, family.radius * view.scale);
    const size = view.markerScale;
    const color = isGrey ? GREY : family.color;
    /** @type {(from: number, to: number) => number[]} */
    const ray = (from, to) =>
      [from, to].flatMap((out) => [x + Math.cos(angle) * out, y + Math.sin(angle) * out]);
    switch (family.role) {
      case "agent": {
        const ink = isGrey ? theme.wall : run.stateColors[(mode >> 1) - 1] ?? color;
        if (radius > dart * 0.8) {
          disc(pen, x, y, radius, faded(ink, 0.18));
          ring(pen, x, y, radius, size, faded(ink, 0.8));
        }
        if (mode & 1) return disc(pen, x, y, dart * 0.6, ink);
        if (dart > 5 * size) polygon(pen, DART, x, y, angle, dart + 2.4 * size, theme.ground);
        return polygon(pen, DART, x, y, angle, dart, ink);
      }
      case "enemy":
        return enemy(pen, x, y, radius, size, color);
      case "player":
        return hitbox(pen, x, y, Math.max(radius, 1), size);
      case "gun":
        line(pen, ray(5.5 * size, 8 * size), 2.4 * size, theme.text);
        return ring(pen, x, y, 4.6 * size, 1.2 * size, theme.text);
      case "joint":
        return line(pen, ray(0, mode / 8 / run.pixelsPerUnit * view.scale), 3 * size, theme.rule);
      case "slot":
        line(pen, [x - 5 * size, y, x + 5 * size, y], 1.5 * size, theme.slot);
        return line(pen, [x, y - 5 * size, x, y + 5 * size], 1.5 * size, theme.slot);
      case "lock":
        return line(pen, ray(0, 40 * size), 2 * size, theme.lock);
      case "intent":
        return line(pen, ray(0, 30 * size), 2 * size, theme.intent);
    }
  }

  /**
   * @param {Thing} thing
   * @param {string} color
   */
  paintBullet(thing, color) {
    const {pen, view} = this;
    const x = view.screenX(thing.x);
    const y = view.screenY(thing.y);
    const radius = Math.max(0.8, thing.family.radius * view.scale);
    const isWarning = thing.mode & 1;
    const beam = beamOf(thing, view);
    if (beam)
      return isWarning ? line(pen, beam, 1, faded(color, 0.7)) : laser(pen, beam, radius, color);
    const reach = 2.2 * radius;
    if (x < -reach || y < -reach || x > view.width + reach || y > view.height + reach) return;
    if (isWarning) return ring(pen, x, y, radius, 1, faded(color, 0.7));

    this.sprites.draw(pen, thing.family, x, y, radius, color);
    if (thing.family.shape === "needle")
      polygon(pen, NEEDLE, x, y, thing.angle * view.down, radius, color);
  }

  /**
   * The old place of each row as a ring, and the new as a dot.
   * @param {Thing[]} differences
   */
  paintDifferences(differences) {
    const {pen, view} = this;
    /** @type {Map<string, number[]>} */
    const places = new Map();
    for (const thing of differences) {
      const [x, y] = [view.screenX(thing.x), view.screenY(thing.y)];
      // A bullet's id is a number, alone or after a slash.
      const isSmall =
        differences.length > 120 || (this.run.hasBullets && /^$|\/$/.test(thing.family.stem));
      const size = (isSmall ? 1 : 1.7) * view.markerScale;
      if (thing.family.role === "old") ring(pen, x, y, 4.5 * size, 1.4 * size, theme.expected);
      else disc(pen, x, y, 3 * size, theme.actual);
      if (isSmall) continue;
      const other = places.get(idOf(thing));
      if (other) line(pen, [x, y, ...other], 1, theme.muted);
      places.set(idOf(thing), [x, y]);
    }
  }
}
