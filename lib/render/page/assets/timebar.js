// The bar under the run: verses, the count against its budget, and a lane for each sort of event.
import {byId, clamp, countUpTo, element, freshPen, part, roundStep} from "./dom.js";
import {theme, withCommas} from "./dom.js";
import {lanes} from "./events.js";
import {faded, line, mixed} from "./shapes.js";

/** @import {Run} from "./run.js" */
/** @import {Pen} from "./shapes.js" */

// In pixels.
const GUTTER = 56;
const CHART_HEIGHT = 52;
const LANE_HEIGHT = 13;
const TEXT_HEIGHT = 18;

/** @type {(run: Run, tick: number) => string} */
export function censusText(run, tick) {
  const count = run.counts[tick - run.from];
  const noun = run.hasBullets ? "bullet" : "agent";
  if (run.budget !== null) return `${withCommas(count)} of ${withCommas(run.budget)} ${noun}s`;
  return `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export class Timebar {
  width = 1;

  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.lanes = Object.values(lanes).filter((each) => run.moments.some(({lane}) => lane === each));
    this.top = run.verses.length > 0 ? TEXT_HEIGHT : 0;
    this.bottom = this.top + CHART_HEIGHT + this.lanes.length * LANE_HEIGHT;
    part("chart").style.height = `${this.bottom + TEXT_HEIGHT}px`;
    part("timebar").ariaValueMin = String(run.from);
    part("timebar").ariaValueMax = String(run.to);
  }

  /** @param {number} tick */
  xOf(tick) {
    const {from, to} = this.run;
    return GUTTER + (this.width - GUTTER) * clamp((tick - from) / Math.max(1, to - from), 0, 1);
  }

  /** @param {number} x */
  tickAt(x) {
    const {from, to} = this.run;
    return from + Math.round((to - from) * clamp((x - GUTTER) / (this.width - GUTTER), 0, 1));
  }

  /** @param {number} tick */
  showTick(tick) {
    part("playhead").style.transform = `translateX(${this.xOf(tick)}px)`;
    part("timebar").ariaValueNow = String(tick);
  }

  /**
   * Says what is under the pointer.
   * @param {number} x
   */
  showTip(x) {
    const {run} = this;
    const tick = this.tickAt(x);
    const verse = run.verses[countUpTo(run.verses, tick - 1) - 1];
    const [first, last] = [this.tickAt(x - 3), this.tickAt(x + 3)];
    const near = run.moments.slice(countUpTo(run.moments, first - 1), countUpTo(run.moments, last))
      .sort((a, b) => Number(a.lane === lanes.damage) - Number(b.lane === lanes.damage))
      .filter(({lane}) => lane);
    const tip = part("moment");
    tip.replaceChildren(
      element("h3", `tick ${tick}${verse ? ` · ${verse.name}` : ""}`),
      element("p", censusText(run, tick)),
      ...near.slice(0, 4).map(
        (each) => element("p", element("time", String(each.tick)), ` ${each.text}`)),
      near.length > 4 ? `and ${withCommas(near.length - 4)} more` : "");
    tip.hidden = false;
    tip.style.left = `${clamp(x - tip.offsetWidth / 2, 0, this.width - tip.offsetWidth)}px`;
  }

  /** @param {number} width */
  paint(width) {
    this.width = Math.max(width, GUTTER + 1);
    const pen = freshPen(byId("chart", HTMLCanvasElement), width, this.bottom + TEXT_HEIGHT);
    pen.font = `11px ${getComputedStyle(document.body).fontFamily}`;
    pen.textBaseline = "middle";
    pen.fillStyle = theme.ground;
    pen.fillRect(GUTTER, this.top, width, this.bottom - this.top);
    this.paintVerses(pen);
    this.paintCounts(pen);
    this.paintLanes(pen);
    this.paintAxis(pen);
  }

  /** @type {(pen: Pen, text: string, x: number, y: number, color?: string) => void} */
  label(pen, text, x, y, color = theme.muted) {
    pen.fillStyle = color;
    pen.fillText(text, x, y);
  }

  /** @param {Pen} pen */
  paintVerses(pen) {
    pen.textAlign = "left";
    this.run.verses.forEach(({tick, name}, index, all) => {
      const [left, right] = [this.xOf(tick), this.xOf(all[index + 1]?.tick ?? Infinity)];
      if (right === left) return;
      pen.fillStyle = index % 2 ? theme.grid : theme.ground;
      pen.fillRect(left, 0, right - left, this.bottom);
      pen.fillStyle = index % 2 ? mixed(theme.paper, theme.rule, 0.6) : theme.paper;
      pen.fillRect(left, 0, right - left, TEXT_HEIGHT);
      const letters = [...name].slice(0, 80);
      let text = letters.join("");
      while (letters.length > 0 && pen.measureText(text).width > right - left - 8) {
        letters.pop();
        text = letters.length > 1 ? `${letters.join("")}…` : "";
      }
      this.label(pen, text, left + 5, TEXT_HEIGHT / 2 + 1, theme.text);
    });
  }

  /**
   * Each pixel shows the highest count of its ticks, so that no spike is lost.
   * @param {Pen} pen
   */
  paintCounts(pen) {
    const {counts, budget, hasBullets} = this.run;
    const gaps = Math.max(1, Math.min(counts.length - 1, Math.floor(this.width - GUTTER)));
    const highest = new Uint32Array(gaps + 1);
    counts.forEach((count, index) => {
      const column = Math.round(index * gaps / Math.max(1, counts.length - 1));
      highest[column] = Math.max(highest[column], count);
    });
    const peak = Math.max(...highest);
    const floor = this.top + CHART_HEIGHT;
    const yOf = (/** @type {number} */ count) =>
      floor - 1 - (CHART_HEIGHT - 8) * count / Math.max(peak, budget ?? 0, 1);
    const curve = [...highest].flatMap(
      (count, column) => [GUTTER + (this.width - GUTTER) * column / gaps, yOf(count)]);

    const limit = budget !== null && peak > budget ? yOf(budget) : 0;
    for (const [from, to, color] of /** @type {const} */ (
      [[limit, floor, theme.expected], [0, limit, theme.alarm]])) {
      pen.save();
      pen.beginPath();
      pen.rect(GUTTER, from, this.width, to - from);
      pen.clip();
      line(pen, curve, 1.5, color);
      pen.lineTo(this.width, floor);
      pen.lineTo(GUTTER, floor);
      pen.fillStyle = faded(color, 0.22);
      pen.fill();
      pen.restore();
    }
    pen.textAlign = "right";
    const most = Math.max(peak, budget ?? 0);
    if (most > 0) this.label(pen, withCommas(most), GUTTER - 7, yOf(most));
    this.label(pen, hasBullets ? "bullets" : "agents", GUTTER - 7, floor - 14, theme.expected);
    if (budget === null) return;
    const y = Math.round(yOf(budget)) + 0.5;
    pen.setLineDash([4, 5]);
    line(pen, [GUTTER, y, this.width, y], 1, theme.alarm);
    pen.setLineDash([]);
    pen.textAlign = "left";
    this.label(pen, `budget ${withCommas(budget)}`, GUTTER + 5, y + (y < floor - 18 ? 9 : -8),
      mixed(theme.alarm, theme.text, 0.3));
  }

  /** @param {Pen} pen */
  paintLanes(pen) {
    const {moments, differentTicks} = this.run;
    pen.textAlign = "right";
    this.lanes.forEach((lane, index) => {
      const top = this.top + CHART_HEIGHT + index * LANE_HEIGHT;
      this.label(pen, lane.label, GUTTER - 7, top + LANE_HEIGHT / 2 + 1);
      const ticks = moments.filter((moment) => moment.lane === lane).map(({tick}) => tick)
        .concat(lane === lanes.changed ? differentTicks : []);
      pen.fillStyle = lane.color;
      for (const x of new Set(ticks.map((tick) => Math.round(this.xOf(tick)))))
        pen.fillRect(x - 1, top + 3, 2, LANE_HEIGHT - 5);
    });
  }

  /** @param {Pen} pen */
  paintAxis(pen) {
    const {from, to, tickRate} = this.run;
    const step = roundStep(Math.max(1, to - from) / tickRate * 64 / (this.width - GUTTER));
    pen.textAlign = "center";
    for (let count = Math.ceil(from / tickRate / step); count * step * tickRate <= to; count++) {
      const x = this.xOf(count * step * tickRate);
      const text = `${Number((count * step).toPrecision(9))} s`;
      pen.fillStyle = theme.rule;
      pen.fillRect(Math.round(x), this.bottom, 1, 4);
      this.label(pen, text, Math.min(x, this.width - pen.measureText(text).width / 2),
        this.bottom + 12);
    }
  }
}
