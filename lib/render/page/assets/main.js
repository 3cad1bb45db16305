// Starts the page. html.cpp joins these modules by leaving out their imports, so each import is
// one line, and no two modules may have a top-level name in common.
import {connect} from "./controls.js";
import {part} from "./dom.js";
import {Player} from "./player.js";
import {unpackRun} from "./run.js";
import {followWatch, showMessage} from "./watch.js";

async function start() {
  const packed = part("run").textContent;
  if (!packed) return null;
  const player = new Player(await unpackRun(packed));
  connect(player);
  return player;
}

const started = await start().catch((error) => {
  showMessage(`This page is damaged, or the browser is too old for it: ${error}`);
  return null;
});
document.body.classList.toggle("empty", !started);
// For the browser's console, and for tests.
Object.assign(window, {player: started});
followWatch(() => started?.save());
