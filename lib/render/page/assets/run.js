// Unpacks the run that commands/page/draft.cpp puts in the page.
import {Column} from "./column.js";
import {Events, lanes} from "./events.js";
import {Reel} from "./reel.js";

/** @import {Family} from "./reel.js" */

/**
 * Lengths are in the world's units. A part is the number of a piece of bytes that follows.
 * @typedef {object} Description
 * @property {string} title
 * @property {number} from
 * @property {number} to
 * @property {number | null} openingTick
 * @property {number} tickRate
 * @property {boolean} hasBullets
 * @property {boolean} hasField Whether `area` has an edge that matters.
 * @property {boolean} isYUp
 * @property {number} pixelsPerUnit
 * @property {number | null} budget Of bullets.
 * @property {{tick: number, level: {png: number, transform: number[]} | null}[]} backdrops
 * @property {number[]} area x, y, width and height.
 * @property {number[][]} walls x and y of each end.
 * @property {number[][]} obstacles x, y and radius.
 * @property {{tick: number, name: string}[]} verses
 * @property {{label: string, color: string, swatch: string}[]} legend
 * @property {string[]} stateColors
 * @property {Family[]} families
 * @property {number} goldenEvery The golden has only every Nth tick, and the last.
 * @property {number[]} differentTicks
 * @property {number} differences Part: a reel of the rows that differ from the golden's.
 * @property {number} reel Part.
 * @property {number} counts Part: the bullets or agents at each tick.
 * @property {number} path Part: the player's moves.
 * @property {number} events Part.
 */

/** @typedef {Awaited<ReturnType<typeof unpackRun>>} Run */

/** @param {string} base64 */
async function inflated(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * The player's x and y at each tick, in turn. Empty if the player never moves.
 * @param {Column} moves
 * @param {number} pixelsPerUnit
 */
function playerPath(moves, pixelsPerUnit) {
  /** @type {number[]} */
  const path = [];
  while (moves.hasMore) path.push((path.at(-2) ?? 0) + moves.signed() / 8 / pixelsPerUnit);
  return path.some((value, index) => value !== path[index % 2]) ? path : [];
}

/** @param {string} base64 */
export async function unpackRun(base64) {
  const whole = new Column(await inflated(base64));
  /** @type {Description} */
  const about = JSON.parse(whole.text());
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const parts = [];
  while (whole.hasMore) parts.push(whole.piece());

  const counts = new Column(parts[about.counts]);
  const events = new Events(parts[about.events]);
  // A verse that starts at tick n first shows at n + 1.
  const verses = about.verses.map(({tick, name}) => ({tick: tick + 1, text: name, lane: null}));
  const changes = about.differentTicks
    .filter((tick, index, all) => index === 0 || tick - all[index - 1] > about.goldenEvery)
    .map((tick) => ({tick, text: "the trace differs from here", lane: lanes.changed}));
  const moments = [...verses, ...changes, ...events.moments]
    .filter(({tick}) => tick >= about.from && tick <= about.to)
    .sort((a, b) => a.tick - b.tick);

  /** @type {Map<number, ImageBitmap>} */
  const pictures = new Map();
  for (const {level} of about.backdrops) {
    if (level && !pictures.has(level.png))
      pictures.set(level.png, await createImageBitmap(new Blob([parts[level.png]])));
  }
  return {
    ...about,
    pictures,
    events,
    moments,
    /** Those worth a stop. A boss takes damage at nearly every tick. */
    highlights: moments.filter(({lane}) => lane !== lanes.damage),
    reel: new Reel(parts[about.reel], about.families),
    differences: new Reel(parts[about.differences], about.families),
    counts: Uint32Array.from({length: about.to - about.from + 1}, () => counts.count()),
    path: playerPath(new Column(parts[about.path]), about.pixelsPerUnit),
  };
}
