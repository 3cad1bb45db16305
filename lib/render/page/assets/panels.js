// The words round the picture: the card that names a thing, the legend, values and events.
import {clamp, countUpTo, element, freshPen, part, showParent, theme} from "./dom.js";
import {beamOf} from "./painter.js";
import {idOf} from "./reel.js";
import {DART, NEEDLE, disc, line, polygon, ring} from "./shapes.js";

/** @import {Thing} from "./reel.js" */
/** @import {Run} from "./run.js" */
/** @import {View} from "./view.js" */

const MOST_VALUES = 40;
const MOST_LISTED_EVENTS = 300;

/** @type {(x: number, y: number, points: number[]) => number} */
function distanceToLine(x, y, points) {
  let least = Infinity;
  for (let at = 2; at < points.length; at += 2) {
    const [fromX, fromY, toX, toY] = points.slice(at - 2, at + 2);
    const [across, down] = [toX - fromX, toY - fromY];
    const along = ((x - fromX) * across + (y - fromY) * down) / (across ** 2 + down ** 2 || 1);
    const share = clamp(along, 0, 1);
    least = Math.min(least, Math.hypot(fromX + across * share - x, fromY + down * share - y));
  }
  return least;
}

/**
 * The thing at or near a point of the screen. Of those that cover it, the one whose middle is
 * nearest.
 * @param {Thing[]} things
 * @param {{x: number, y: number}} point
 * @param {View} view
 */
export function thingAt(things, {x, y}, view) {
  const NEAR = 12;
  /** @type {Thing | undefined} */
  let found;
  let best = Infinity;
  for (const thing of things) {
    if (thing.number < 0 && thing.family.stem === "") continue;  // A mark.
    const beam = beamOf(thing, view);
    const away = beam ? distanceToLine(x, y, beam) :
      Math.hypot(view.screenX(thing.x) - x, view.screenY(thing.y) - y);
    const outside = away - thing.family.radius * view.scale;
    const rank = outside <= 0 ? -1 / (1 + away) : outside;
    if (outside <= NEAR && rank < best) [found, best] = [thing, rank];
  }
  return found;
}

/** @param {[name: string, value: string][]} values */
const valueRows = (values) => [
  ...values.slice(0, MOST_VALUES)
    .flatMap(([name, value]) => [element("dt", name), element("dd", value)]),
  ...values.length > MOST_VALUES ? [element("dt", `and ${values.length - MOST_VALUES} more`)] : [],
];

/** @param {{label: string, color: string, swatch: string}} entry */
function legendItem({label, color, swatch}) {
  const pen = freshPen(element("canvas"), 14, 14);
  if (swatch === "ring") ring(pen, 7, 7, 4.2, 1.7, color);
  else if (swatch === "needle") polygon(pen, NEEDLE, 7, 7, -0.65, 3.1, color);
  else if (swatch === "dart") polygon(pen, DART, 7, 7, 0, 6.4, color);
  else if (swatch === "line") line(pen, [2, 7, 12, 7], 3, color);
  else disc(pen, 7, 7, 4.2, color);
  return element("li", pen.canvas, label);
}

export class Panels {
  /** The first of `run.highlights` that is in the list, or -1 before there is a list. */
  firstListed = -1;
  /** The last that has happened. */
  latest = NaN;

  /**
   * @param {Run} run
   * @param {View} view
   * @param {(tick: number) => void} goTo
   */
  constructor(run, view, goTo) {
    this.run = run;
    this.view = view;
    this.goTo = goTo;
    const placed = new Set(run.families.map(({stem}) => stem));
    /** What has values but no place, such as a game's score or a label. */
    this.unplaced = run.hasBullets ? [] : [...run.events.values.keys()].filter(
      (id) => !placed.has(id) && !placed.has(id.replace(/\d+$/, "")) && !id.startsWith("res://"));
    showParent("values", this.unplaced.length > 0);
    showParent("events", run.highlights.length > 0);
    document.body.classList.toggle("plain", this.unplaced.length + run.highlights.length === 0);
  }

  /** @param {boolean} isCompared */
  showLegend(isCompared) {
    const entries = !isCompared ? this.run.legend.filter(({label}) => label) : [
      {label: "old", color: theme.expected, swatch: "ring"},
      {label: "new", color: theme.actual, swatch: "dot"},
      {label: "the rest", color: theme.wall, swatch: "dot"}];
    part("legend").replaceChildren(...entries.map(legendItem));
    part("legend").hidden = entries.length === 0;
  }

  /**
   * Names a thing, beside it or beside the pointer.
   * @param {Thing | undefined} thing
   * @param {number} tick
   * @param {Thing[]} differences
   * @param {{x: number, y: number} | null} pointer
   */
  showCard(thing, tick, differences, pointer) {
    const {run, view} = this;
    const card = part("card");
    card.hidden = !thing;
    if (!thing) return;
    const {origin, place, owner, valuesId, role} = thing.family;
    const id = idOf(thing);
    // As many decimals as an eighth of a pixel bears out.
    const decimals = 1 + Math.max(0, Math.round(Math.log10(run.pixelsPerUnit)));
    const position = (/** @type {Thing} */ {x, y}) =>
      [x, y].map((value) => value.toFixed(decimals).replace(/^-(?=[0.]*$)/, "")).join(", ");
    const old = differences.find((each) => each.family.role === "old" && idOf(each) === id);
    /** @type {[string, string][]} */
    const values = role === "old" ? [] :
      [["position", position(thing)], ...run.events.valuesAt(valuesId || id, tick)];
    if (old) values.splice(1, 0, ["old position", position(old)]);
    const maker = owner ? `${origin} of "${owner}"` : origin.replace(` "${id}"`, "");
    card.replaceChildren(
      element("h3", /^\d+$/.test(id) && run.hasBullets ? `bullet ${id}` : id),
      element("p", maker),
      element("code", place),
      element("dl", ...valueRows(values)));

    const {x, y} = pointer ?? {x: view.screenX(thing.x), y: view.screenY(thing.y)};
    const gap = 22 + (pointer ? 0 : Math.min(60, thing.family.radius * view.scale));
    const [width, height] = [card.offsetWidth, card.offsetHeight];
    // It hides less on the side away from the middle.
    const goesLeft = x + gap + width > view.width || (x < view.width / 2 && x >= gap + width);
    const left = goesLeft ? x - gap - width : x + gap;
    // With no room on either side, the card goes under the thing or over it.
    const top = left >= 0 ? y - 20 : y + gap + height <= view.height ? y + gap : y - gap - height;
    card.style.left = `${clamp(left, 4, view.width - width - 4)}px`;
    card.style.top = `${clamp(top, 4, view.height - height - 4)}px`;
  }

  /** @param {number} tick */
  showValues(tick) {
    /** @type {[string, string][]} */
    const values = [];
    for (const id of this.unplaced) {
      for (const [name, value] of this.run.events.valuesAt(id, tick))
        values.push([`${id} ${name}`, value]);
    }
    part("values").replaceChildren(...valueRows(values));
  }

  /**
   * Marks the latest event, in a list of those round it.
   * @param {number} tick
   */
  showEvents(tick) {
    const {highlights} = this.run;
    const list = part("events");
    const latest = countUpTo(highlights, tick) - 1;
    if (latest === this.latest) return;
    this.latest = latest;
    const third = MOST_LISTED_EVENTS / 3;
    const first = clamp((Math.floor(latest / third) - 1) * third, 0,
      highlights.length - MOST_LISTED_EVENTS);
    if (first !== this.firstListed) {
      this.firstListed = first;
      list.replaceChildren(...highlights.slice(first, first + MOST_LISTED_EVENTS).map((moment) => {
        const button = element("button", element("time", String(moment.tick)),
          element(moment.lane ? "span" : "b", moment.text));
        button.style.setProperty("--ink", moment.lane?.color ?? theme.text);
        button.tabIndex = -1;
        button.onclick = () => this.goTo(moment.tick);
        return element("li", button);
      }));
    }
    list.querySelector(".now")?.classList.remove("now");
    list.classList.toggle("ahead", latest < 0);
    const row = list.querySelectorAll("li")[latest - first];
    row?.classList.add("now");
    if (!list.matches(":hover")) list.scrollTop = (row?.offsetTop ?? 0) - list.clientHeight / 2;
  }
}
