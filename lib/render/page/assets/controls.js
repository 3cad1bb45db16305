// Ties the buttons, the keys and the pointer to the player.
import {byId, clamp, part} from "./dom.js";
import {tickInAddress} from "./player.js";
import {idOf} from "./reel.js";

/** @import {Player} from "./player.js" */
/** @typedef {MouseEvent | KeyboardEvent} Press */

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];
const ZOOM_STEP = Math.SQRT2;

/** @type {(event: MouseEvent, within: HTMLElement) => {x: number, y: number}} */
function pointIn(event, within) {
  const {left, top} = within.getBoundingClientRect();
  return {x: event.clientX - left, y: event.clientY - top};
}

/** @param {Player} player */
function connectButtonsAndKeys(player) {
  const {run, view} = player;
  /** @param {number} steps */
  const changeSpeed = (steps) => player.change(
    {speed: SPEEDS[clamp(SPEEDS.indexOf(player.speed) + steps, 0, SPEEDS.length - 1)]});
  /** @param {Press} event */
  const ticks = (event) => event.shiftKey ? Math.ceil(run.tickRate) : 1;

  /** @type {[button: string, keys: string[], act: (event: Press) => void][]} */
  const actions = [
    ["play", [" "], () => player.change({isPlaying: !player.isPlaying})],
    ["back", ["ArrowLeft"], (event) => player.step(-ticks(event))],
    ["forward", ["ArrowRight"], (event) => player.step(ticks(event))],
    ["previous", ["p", "P"], () => player.goToEvent(-1)],
    ["next", ["n", "N"], () => player.goToEvent(1)],
    ["zoom-in", ["+", "="], () => view.zoomBy(ZOOM_STEP)],
    ["zoom-out", ["-"], () => view.zoomBy(1 / ZOOM_STEP)],
    ["zoom-fit", ["0"], () => view.fit()],
    ["", ["Home"], () => player.goTo(run.from)],
    ["", ["End"], () => player.goTo(run.to)],
    ["", ["ArrowUp"], () => changeSpeed(1)],
    ["", ["ArrowDown"], () => changeSpeed(-1)],
    ["", ["Escape"], () => player.change({followed: null})],
  ];
  for (const [button, , act] of actions.filter(([button]) => button)) {
    part(button).onclick = (event) => {
      act(event);
      player.change();
    };
  }
  addEventListener("keydown", (event) => {
    const act = actions.find(([, keys]) => keys.includes(event.key))?.[2];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === " " && event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    act(event);
    player.change();
  });

  const speeds = byId("speed", HTMLSelectElement);
  speeds.append(...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed))));
  speeds.oninput = () => player.change({speed: Number(speeds.value)});
  const [path, differences] =
    ["shows-path", "shows-differences"].map((id) => byId(id, HTMLInputElement));
  path.oninput = () => player.change({showsPath: path.checked});
  differences.oninput = () => player.change({showsDifferences: differences.checked});
}

/** @param {Player} player */
function connectTimebar(player) {
  const bar = part("timebar");
  bar.onpointerdown = (event) => {
    bar.setPointerCapture(event.pointerId);
    player.goNear(player.timebar.tickAt(pointIn(event, bar).x));
  };
  bar.onpointermove = (event) => {
    const {x} = pointIn(event, bar);
    if (bar.hasPointerCapture(event.pointerId)) {
      part("moment").hidden = true;
      player.goNear(player.timebar.tickAt(x));
    } else {
      player.timebar.showTip(x);
    }
  };
  bar.onpointerleave = () => part("moment").hidden = true;
}

/** @param {Player} player */
function connectPicture(player) {
  const picture = part("things");
  /** @type {{x: number, y: number} | null} Where a press was, or where its drag has come to. */
  let grip = null;
  let isDragging = false;
  picture.onpointerdown = (event) => {
    picture.setPointerCapture(event.pointerId);
    [grip, isDragging] = [pointIn(event, picture), false];
  };
  picture.onpointermove = (event) => {
    const point = pointIn(event, picture);
    if (grip) isDragging ||= Math.hypot(point.x - grip.x, point.y - grip.y) > 4;
    if (grip && isDragging) {
      player.view.panBy(point.x - grip.x, point.y - grip.y);
      grip = point;
      player.change({pointer: null, followed: null});
    } else {
      player.pointer = point;
      player.drawSoon();
    }
  };
  picture.onpointerup = (event) => {
    const thing = player.thingUnder(pointIn(event, picture));
    if (!isDragging) player.change({followed: thing ? idOf(thing) : null});
    grip = null;
  };
  picture.onpointerleave = () => {
    grip = player.pointer = null;
    player.drawSoon();
  };
  picture.addEventListener("wheel", (event) => {
    event.preventDefault();
    const {x, y} = pointIn(event, picture);
    player.view.zoomBy(ZOOM_STEP ** clamp(-event.deltaY / 100, -1, 1), x, y);
    player.change();
  }, {passive: false});
}

/** @param {Player} player */
export function connect(player) {
  connectButtonsAndKeys(player);
  connectTimebar(player);
  connectPicture(player);
  addEventListener("hashchange", () => player.goTo(tickInAddress() ?? player.tick));

  const stage = part("stage");
  const [, , width, height] = player.run.area;
  document.body.style.setProperty("--height", `max(260px, ${100 * height / width}vw)`);
  const layOut = () => {
    player.view.resize(stage.clientWidth, stage.clientHeight);
    player.timebar.paint(part("timebar").clientWidth);
    player.draw();
  };
  layOut();
  new ResizeObserver(layOut).observe(stage);
  player.drawSoon();
}
