// Times a page in Chromium, and prints seconds as JSON.
// usage: node page_timing.js scrub PAGE
//        node page_timing.js watch PAGE FILE OLD NEW, while `preview FILE -o PAGE --watch` runs
const fs = require("fs");
const {pathToFileURL} = require("url");

const {launch, settle} = require("./page_browser.js");

const TICK = 2000;

/** From asking for a tick to its pixels, at places all over the run. */
const scrub = (tab) => tab.evaluate(async () => {
  const pen = document.getElementById("things").getContext("2d");
  const seconds = [];
  for (let jump = 1; jump <= 200; jump++) {
    await new Promise((next) => setTimeout(next));
    const start = performance.now();
    player.tick = jump * 2221 % player.run.to;
    player.draw();
    pen.getImageData(0, 0, 1, 1);  // The browser puts off drawing until it must.
    seconds.push((performance.now() - start) / 1e3);
  }
  return seconds;
});

/** From saving the file, with one piece of its text changed, to a drawn page of the new run. */
async function watch(tab, file, oldText, newText) {
  const seconds = [];
  const saved = fs.readFileSync(file, "utf8");
  // The page says when it has drawn, since asking it would slow it down.
  await tab.addInitScript(() => Object.defineProperty(window, "player", {
    set(player) {
      requestAnimationFrame(() => setTimeout(() => console.log(player.tick)));
    },
  }));
  for (let save = 0; save < 9; save++) {
    await tab.waitForTimeout(500 + 17 * save);
    const drawn = tab.waitForEvent("console", (message) => message.text() === String(TICK));
    const start = performance.now();
    fs.writeFileSync(file, save % 2 ? saved : saved.replace(oldText, newText));
    await drawn;
    seconds.push((performance.now() - start) / 1e3);
  }
  return seconds;
}

async function main(job, page, ...rest) {
  const browser = await launch();
  const tab = await browser.newPage({viewport: {width: 1280, height: 800}});
  await tab.goto(`${pathToFileURL(page)}#tick=${TICK}`);
  await settle(tab);
  console.log(JSON.stringify(await {scrub, watch}[job](tab, ...rest)));
  await browser.close();
}

main(...process.argv.slice(2));
