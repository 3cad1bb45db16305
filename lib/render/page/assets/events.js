// Reads the events and named values that event_log.cpp writes.
import {Column} from "./column.js";
import {countUpTo, theme} from "./dom.js";

/**
 * @typedef {object} Lane A row of the time bar.
 * @property {string} label
 * @property {string} color
 */

/**
 * Something that happened.
 * @typedef {object} Moment
 * @property {number} tick
 * @property {string} text
 * @property {Lane | null} lane
 */

/** From the top. */
export const lanes = {
  changed: {label: "changed", color: theme.actual},
  error: {label: "errors", color: theme.alarm},
  hit: {label: "hits", color: theme.alarm},
  damage: {label: "damage", color: theme.wall},
  death: {label: "deaths", color: theme.slot},
  other: {label: "events", color: theme.expected},
};

/**
 * An event in words. Nothing for one that the page shows in another way.
 * @param {string} type
 * @param {string} id
 * @param {string} name
 * @param {string} value
 * @returns {Omit<Moment, "tick"> | null}
 */
function describeEvent(type, id, name, value) {
  const words = (/** @type {string[]} */ ...all) => all.filter(Boolean).join(" ");
  if (/^\d+$/.test(id)) id = `"${id}"`;  // Beside a tick, a bare number would read as part of it.
  switch (type) {
    case "changed":
      return {lane: lanes.changed, text: words(id, value)};
    case "error":
      return {lane: lanes.error, text: words(id, name, value)};
    case "hit":
      return {lane: id === "player" ? lanes.hit : lanes.damage,
        text: `${id} is hit by ${name === "body" ? "a body" : name}, for ${value}`};
    case "death":
      return {lane: lanes.death, text: `${id} is destroyed`};
    case "spawn":
      return {lane: lanes.other, text: `${id} appears`};
    case "signal":
      return {lane: lanes.other, text: words(id, "emits", name, value && `(${value})`)};
    case "scene":
      return {lane: lanes.other, text: `scene ${name}`};
    case "phase":
      return value === "ended" ? {lane: lanes.other, text: `${id} ends ${name}`} : null;
    default:
      return null;
  }
}

export class Events {
  /** @param {Uint8Array<ArrayBuffer>} bytes */
  constructor(bytes) {
    this.rows = new Column(bytes);
    /** @type {Moment[]} */
    this.moments = [];
    /**
     * By id and name: where in `rows` each of its values is, or -1 from when it has none. A game
     * may have millions, so their text is read only when it is shown.
     * @type {Map<string, Map<string, {tick: number, at: number}[]>>}
     */
    this.values = new Map();

    const {rows} = this;
    /** @type {string[]} */
    const words = [];
    const word = () => words[(rows.count() || words.push(rows.text())) - 1];
    while (rows.hasMore) {
      const [tick, type, id, name] = [rows.count(), word(), word(), word()];
      if (type === "value") {
        this.historyOf(id, name).push({tick, at: rows.at});
        rows.piece();
        continue;
      }
      if (type === "removal") this.values.get(id)?.forEach((each) => each.push({tick, at: -1}));
      const described = describeEvent(type, id, name, rows.text());
      if (described) this.moments.push({tick, ...described});
    }
  }

  /**
   * @param {string} id
   * @param {string} name
   */
  historyOf(id, name) {
    const named = this.values.get(id) ?? new Map();
    if (named.size === 0) this.values.set(id, named);
    if (!named.has(name)) named.set(name, []);
    return named.get(name);
  }

  /**
   * @param {string} id
   * @param {number} tick
   */
  valuesAt(id, tick) {
    /** @type {[name: string, value: string][]} */
    const found = [];
    for (const [name, history] of this.values.get(id) ?? []) {
      this.rows.at = history[countUpTo(history, tick) - 1]?.at ?? -1;
      if (this.rows.at >= 0) found.push([name, this.rows.text()]);
    }
    return found;
  }
}
