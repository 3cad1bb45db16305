// The state of the page, and what keeps the screen in step with it.
import {byId, clamp, countUpTo, part, showParent} from "./dom.js";
import {Painter} from "./painter.js";
import {Panels, thingAt} from "./panels.js";
import {idOf} from "./reel.js";
import {Timebar, censusText} from "./timebar.js";
import {View} from "./view.js";

/** @import {Thing} from "./reel.js" */
/** @import {Run} from "./run.js" */

/** The tick that the page's address asks for, or null. */
export function tickInAddress() {
  const digits = /^#tick=(\d+)$/.exec(location.hash)?.[1];
  return digits ? Number(digits) : null;
}

export class Player {
  isPlaying = false;
  speed = 1;
  showsPath = true;
  showsDifferences = true;
  /** @type {{x: number, y: number} | null} Over the picture. */
  pointer = null;
  /** @type {string | null} The id of the thing that was clicked. */
  followed = null;
  /** @type {Thing[]} Those on the screen. */
  things = [];
  /** @type {Thing[]} */
  differences = [];

  /** Ticks that have come due in play, and are not yet shown. */
  #owed = 0;
  /** @type {number | null} When the last frame of play was. */
  #playedAt = null;
  #isDrawingDue = false;
  #saveTimer = 0;

  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.view = new View(run);
    this.painter = new Painter(run, this.view);
    this.timebar = new Timebar(run);
    this.panels = new Panels(run, this.view, (tick) => this.goTo(tick));
    part("title").textContent = run.title;
    showParent("shows-path", run.path.length > 0);
    showParent("shows-differences", run.differentTicks.length > 0);

    // An edit may have made the run shorter.
    const asked = tickInAddress() ?? run.openingTick;
    this.tick = clamp(asked ?? run.from, run.from, run.to);
    this.isPlaying = asked === null && !matchMedia("(prefers-reduced-motion)").matches;
    const saved = history.state?.player;
    if (saved) Object.assign(this, saved.settings);
    if (saved?.view) Object.assign(this.view, saved.view);
    this.panels.showLegend(this.isCompared);
  }

  get isCompared() {
    return this.showsDifferences && this.run.differentTicks.length > 0;
  }

  /** The ticks from one that can be shown to the next. A golden may leave some out. */
  get stride() {
    return this.isCompared ? this.run.goldenEvery : 1;
  }

  /**
   * Pauses at a tick.
   * @param {number} tick
   */
  goTo(tick) {
    this.change({tick: clamp(tick, this.run.from, this.run.to), isPlaying: false});
  }

  /**
   * The same for the nearest tick that has both the old and the new.
   * @param {number} tick
   */
  goNear(tick) {
    this.goTo(tick >= this.run.to ? tick : Math.round(tick / this.stride) * this.stride);
  }

  /** @param {number} ticks Below 0 to go back. */
  step(ticks) {
    const onward = ticks > 0 ? Math.ceil : Math.floor;
    this.goTo(onward((this.tick + ticks) / this.stride) * this.stride);
  }

  /** @param {1 | -1} way */
  goToEvent(way) {
    const {highlights, from, to} = this.run;
    this.goTo(way > 0 ? highlights[countUpTo(highlights, this.tick)]?.tick ?? to :
      highlights[countUpTo(highlights, this.tick - 1) - 1]?.tick ?? from);
  }

  /** @param {{x: number, y: number}} point */
  thingUnder(point) {
    const old = this.differences.filter(({family}) => family.role === "old");
    return thingAt([...this.things, ...old], point, this.view);
  }

  /**
   * Changes some of the state, and shows that. With nothing, it shows a change of the view.
   * @param {Partial<Player>} changes
   */
  change(changes = {}) {
    Object.assign(this, changes);
    if ("showsDifferences" in changes) this.panels.showLegend(this.isCompared);
    // Browsers limit how often an address may change.
    clearTimeout(this.#saveTimer);
    this.#saveTimer = setTimeout(() => this.save(), 150);
    this.drawSoon();
  }

  /** Puts the tick in the address, and the rest where it lasts through a reload. */
  save() {
    const {isPlaying, speed, showsPath, showsDifferences, followed, view: {zoom, center}} = this;
    const player = {
      settings: {isPlaying, speed, showsPath, showsDifferences, followed},
      view: zoom === 1 ? null : {zoom, center},
    };
    history.replaceState({...history.state, player}, "", `#tick=${this.tick}`);
  }

  drawSoon() {
    if (this.#isDrawingDue) return;
    this.#isDrawingDue = true;
    requestAnimationFrame((now) => {
      this.#isDrawingDue = false;
      if (this.isPlaying) this.#playUntil(now);
      else this.#playedAt = null;
      this.draw();
    });
  }

  /** @param {number} now In milliseconds. */
  #playUntil(now) {
    const {from, to, tickRate} = this.run;
    // A tab that was hidden goes on from where it was. Half a tick to start with keeps a screen
    // with the game's own rate from showing one tick twice and skipping the next.
    const seconds = Math.min(0.25, (now - (this.#playedAt ?? now)) / 1000);
    this.#owed = this.#playedAt === null ? 0.5 : this.#owed + seconds * tickRate * this.speed;
    this.#playedAt = now;
    const due = Math.floor((this.tick + this.#owed) / this.stride) * this.stride - this.tick;
    if (due > 0) {
      this.#owed -= due;
      this.tick = this.tick === to ? from : Math.min(to, this.tick + due);
    }
    this.drawSoon();
  }

  draw() {
    const {run, view, tick, isCompared} = this;
    this.things = run.reel.thingsAt(tick - run.from);
    this.differences = isCompared ? run.differences.thingsAt(tick - run.from) : [];
    const pointed = this.pointer ? this.thingUnder(this.pointer) : undefined;
    const followed = this.followed === null ? undefined :
      this.things.find((thing) => idOf(thing) === this.followed);
    if (followed && view.zoom > 1) view.center = {x: followed.x, y: followed.y};
    const named = followed ?? pointed;
    this.painter.paint({
      tick,
      things: this.things,
      differences: isCompared ? this.differences : null,
      showsPath: this.showsPath && run.path.length > 0,
      named,
    });
    this.panels.showCard(named, tick, this.differences, followed ? null : this.pointer);
    this.panels.showValues(tick);
    this.panels.showEvents(tick);
    this.timebar.showTick(tick);
    this.#showReadings();
  }

  #showReadings() {
    const {run, view, tick, stride} = this;
    part("tick").textContent = `tick ${tick}`;
    part("seconds").textContent = `${(tick / run.tickRate).toFixed(2)} s`;
    part("census").textContent = censusText(run, tick);
    part("census").classList.toggle("over", run.counts[tick - run.from] > (run.budget ?? Infinity));
    part("play").ariaLabel = this.isPlaying ? "Pause" : "Play";
    part("zoom-fit").textContent = `${Math.round(view.zoom * 100)}%`;
    part("stage").classList.toggle("zoomed", view.zoom > 1);
    part("note").hidden = stride === 1;
    part("note").textContent = tick % stride === 0 || tick === run.to ?
      `The golden has 1 tick in ${stride}` : "The golden does not have this tick";
    byId("shows-path", HTMLInputElement).checked = this.showsPath;
    byId("shows-differences", HTMLInputElement).checked = this.showsDifferences;
    // Setting it at every frame would keep an open list from being used.
    const speeds = byId("speed", HTMLSelectElement);
    if (Number(speeds.value) !== this.speed) speeds.value = String(this.speed);
  }
}
