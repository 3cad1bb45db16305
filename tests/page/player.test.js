// The page, in Chromium and from the disk. test_in_browser.py runs this in an empty folder.
const assert = require("assert/strict");
const {spawn, spawnSync} = require("child_process");
const {once} = require("events");
const fs = require("fs");
const path = require("path");
const {after, afterEach, before, describe, it} = require("node:test");
const {pathToFileURL} = require("url");

const {launch, settle} = require("../../scripts/peers/page_browser.js");

const MARKUP = "</script><img src=x onerror=document.title=1><b>'\"&amp;$&{}敵";

// The boss stands at (100, 100), and fires straight down at 2 px a tick. Each bullet hits the
// player, who is 200 px below.
const STAGE = `{"kind": "stage", "ticks": 300, "player": {"x": 100, "y": 300},
 "budgets": {"maxBullets": 1},
 "guns": [{"gunId": 1, "name": "drip", "shotTimeInterval": 60, "bulletSpeedDefault": 2,
           "aim": "shot", "damage": 3}],
 "enemies": [{"enemyId": 1, "name": "Ogre", "durability": 40, "color": "#ff0000"}],
 "queue": [{"tick": 0, "type": "spawn", "entryId": "boss", "enemyId": 1, "x": 100, "y": 100},
           {"tick": 0, "type": "arm", "entryId": "boss", "gunId": 1},
           {"tick": 0, "type": "verse", "verseId": 1, "name": "opening"},
           {"tick": 200, "type": "verse", "verseId": 2, "name": "finale"}]}`;

function sortie(words, code = 0) {
  const done = spawnSync(process.env.SORTIE_PROGRAM, words.split(" "),
    {encoding: "utf8", maxBuffer: 1 << 28});
  assert.equal(done.status, code, done.stdout + done.stderr);
  return done.stdout;
}

const rowsOf = (csv) => csv.trim().split("\n").slice(1).map((line) => line.split(","));

let browser, tab;
let faults = [];

async function open(file, hash = "") {
  await tab.goto("about:blank");
  await tab.goto(pathToFileURL(file) + hash);
  await settle(tab);
}

async function text(selector) {
  await settle(tab);
  return tab.innerText(selector);
}

const tick = async () => Number((await text("#tick")).slice("tick ".length));
const zoom = () => text("#zoom-fit");
const press = (key) => tab.keyboard.press(key);

/** Where a point of the world is in the window. */
const onScreen = (x, y) => tab.evaluate(([x, y]) => {
  const {left, top} = document.getElementById("things").getBoundingClientRect();
  return [left + player.view.screenX(x), top + player.view.screenY(y)];
}, [x, y]);

/** The colour and opacity that a canvas has at a point of the world. */
const inkAt = (canvas, x, y) => tab.evaluate(([id, x, y]) => [...document.getElementById(id)
  .getContext("2d").getImageData(player.view.screenX(x), player.view.screenY(y), 1, 1).data],
[canvas, x, y]);

async function cardAt(x, y) {
  await tab.mouse.move(...await onScreen(x, y));
  return (await text("#card")).split(/\n+/);
}

async function timebarAt(tick) {
  const {x, y, height} = await tab.locator("#timebar").boundingBox();
  return [x + await tab.evaluate((tick) => player.timebar.xOf(tick), tick), y + height / 2];
}

describe("the page", () => {
  before(async () => {
    fs.cpSync(path.join(__dirname, "../../fixtures"), "fixtures", {recursive: true});
    fs.writeFileSync("stage.json", STAGE);
    sortie("preview stage.json -o stage.html");
    browser = await launch();
    tab = await browser.newPage({viewport: {width: 900, height: 600}});
    tab.on("pageerror", (error) => faults.push(error.stack));
    tab.on("request", (request) => request.url().startsWith("file:") || faults.push(request.url()));
  });
  after(() => browser.close());
  afterEach(() => {
    const seen = faults;
    faults = [];
    assert.deepEqual(seen, []);
  });

  it("steps, scrubs and jumps, by mouse and by keyboard", async () => {
    const events = rowsOf(sortie("sim stage.json --events -", 1));
    const hits = events.filter((row) => row[2] === "hit").map((row) => Number(row[0]));
    await open("stage.html", "#tick=40");
    for (const [act, expected] of [
      [() => {}, 40],
      [() => tab.click("#forward"), 41], [() => tab.click("#back"), 40],
      [() => press("ArrowRight"), 41], [() => press("ArrowLeft"), 40],
      [() => tab.click("#next"), hits[0]], [() => press("n"), hits[1]],
      [() => tab.click("#previous"), hits[0]], [() => press("p"), 1],
      [() => press("Shift+ArrowRight"), 61], [() => press("Shift+ArrowLeft"), 1],
      [() => press("End"), 300], [() => press("ArrowRight"), 300], [() => press("Home"), 0],
      [() => tab.click("#events button:has-text('finale')"), 201],
      [async () => tab.mouse.move(...await timebarAt(75)).then(() => tab.mouse.down()), 75],
      [async () => tab.mouse.move(...await timebarAt(250)).then(() => tab.mouse.up()), 250],
      [() => tab.goto(pathToFileURL("stage.html") + "#tick=7"), 7],
      [() => press("ArrowRight"), 8],
    ]) {
      await act();
      assert.equal(await tick(), expected, String(act));
    }
    await tab.waitForURL(/#tick=8$/);
  });

  it("plays at the chosen speed, loops and pauses", async () => {
    const clocked = await browser.newPage({viewport: {width: 400, height: 400}});
    await clocked.clock.install();
    await clocked.goto(pathToFileURL("stage.html") + "#tick=0");
    await clocked.waitForSelector("#play[aria-label=Play]");
    await clocked.clock.pauseAt(Date.now() + 3_600_000);
    const ticksInHalfASecond = async () => {
      await clocked.clock.runFor(32);
      const start = await clocked.evaluate(() => player.tick);
      await clocked.clock.runFor(496);
      return await clocked.evaluate(() => player.tick) - start;
    };
    for (const [act, expected] of [
      [() => {}, 0],
      [() => clocked.click("#play"), 30],
      [() => clocked.keyboard.press("ArrowUp"), 60],
      [() => clocked.keyboard.press("Space"), 0],
      [() => clocked.keyboard.press("Space"), 60],
      [() => clocked.selectOption("#speed", "0.25"), 7.5],
      [() => clocked.keyboard.press("ArrowDown"), 3],
    ]) {
      await act();
      const ticks = await ticksInHalfASecond();
      assert.ok(Math.abs(ticks - expected) <= Math.min(1, expected), `${ticks} after ${act}`);
    }
    await clocked.keyboard.press("End");
    await clocked.keyboard.press("Space");
    await clocked.clock.runFor(496);
    assert.ok(await clocked.evaluate(() => player.tick) < 5);
    await clocked.close();

    await open("stage.html");
    await tab.waitForFunction(() => player.tick > 0);
  });

  it("zooms, pans and follows", async () => {
    await open("stage.html", "#tick=31");
    for (const [act, expected] of [
      [() => tab.click("#zoom-in"), "141%"], [() => press("+"), "200%"],
      [() => tab.click("#zoom-out"), "141%"], [() => tab.click("#zoom-fit"), "100%"],
      [() => press("-"), "71%"], [() => press("0"), "100%"],
    ]) {
      await act();
      assert.equal(await zoom(), expected, String(act));
    }
    const near = (a, b) => assert.ok(Math.hypot(a[0] - b[0], a[1] - b[1]) < 1, `${a} and ${b}`);
    const [x, y] = await onScreen(100, 100);
    await tab.mouse.move(x, y);
    await tab.mouse.wheel(0, -100);
    await tab.waitForFunction(() => player.view.zoom > 1);
    near(await onScreen(100, 100), [x, y]);
    await tab.mouse.down();
    await tab.mouse.move(x + 50, y + 20);
    await tab.mouse.up();
    near(await onScreen(100, 100), [x + 50, y + 20]);

    await tab.mouse.click(...await onScreen(100, 160));
    await press("Shift+ArrowRight");
    assert.match(await text("#card"), /^boss\/\d\/1\n[^]*100\.0, 280\.0/);
    assert.deepEqual(await tab.evaluate(() => player.view.center), {x: 100, y: 280});
    await press("Escape");
    await tab.mouse.move(0, 0);
    await tab.waitForSelector("#card", {state: "hidden"});
  });

  it("names what is pointed at, and shows the run's story on its time bar", async () => {
    await open("stage.html", "#tick=31");
    assert.deepEqual((await cardAt(100, 160)).slice(1), ["gun 1 \"drip\" of \"boss\"",
      "stage.json:3", "position", "100.0, 160.0", "damage", "3", "radius", "3"]);
    assert.deepEqual((await cardAt(100, 100)).slice(0, 7),
      ["boss", "enemy (Ogre)", "stage.json:6", "position", "100.0, 100.0", "durability", "40"]);

    const [hit] = rowsOf(sortie("sim stage.json --events -", 1)).find((row) => row[2] === "hit");
    await tab.mouse.move(...await timebarAt(Number(hit)));
    assert.match(await text("#moment"), RegExp(`opening[^]*${hit} player is hit by gun 1, for 3`));
    await tab.mouse.click(...await timebarAt(70));
    assert.equal(await text("#census.over"), "2 of 1 bullets");
    // The count is red where it passes the budget's line, and so is the hit in the lane below.
    const isRed = (tick, y) => tab.evaluate(([tick, y]) => {
      const [red, , blue] = document.getElementById("chart").getContext("2d")
        .getImageData(player.timebar.xOf(tick), y, 1, 1).data;
      return red > blue;
    }, [tick, y]);
    assert.deepEqual([await isRed(80, 52), await isRed(50, 52), await isRed(80, 64)],
      [true, false, false]);
    assert.deepEqual([await isRed(Number(hit), 76), await isRed(80, 76)], [true, false]);
  });

  it("has every thing within an eighth of a pixel of the trace", async () => {
    sortie("sim fixtures/scenes/crossing.json -o saved.csv");
    let seed = 1;
    const random = (below) => (seed = seed * 48271 % 2147483647) % below;
    // Rows that jump about far from the origin, come and go, and have ids that are not numbers.
    const noise = Array.from({length: 900}, (_, row) => [Math.floor(row / 3),
      ["007", "a0", `b${row >> 6}`][row % 3], random(4e6) - 2e6, random(100) / 8]);
    fs.writeFileSync("noise.csv", ["tick,id,x,y", ...noise].join("\n"));
    for (const [played, from = 0] of [
      ["fixtures/stages/citadel.json --ticks 1500"], ["fixtures/stages/unity/stage.json"],
      ["fixtures/stages/oracle/stage.json --ticks 900", 700], ["fixtures/guns/bounce.json"],
      ["fixtures/guns/moons.json"], ["fixtures/guns/serpents.json", 100],
      ["fixtures/guns/homing.json --only *1"], ["fixtures/bulletml/fireworks.xml --rank 1"],
      ["fixtures/scenes/flock.json --ticks 300"], ["saved.csv"], ["noise.csv"],
    ]) {
      sortie(`preview ${played} --from ${from} -o run.html`);
      await open("run.html", "#tick=0");
      const [last, pixels] = await tab.evaluate(() => [player.run.to, player.run.pixelsPerUnit]);
      const every = 5 + random(Math.ceil(last / 20));
      const rows = rowsOf(sortie(`sim ${played} --columns tick,id,x,y --every ${every}`))
        .filter(([tick]) => tick >= from);
      const ticks = [...new Set(rows.map(([tick]) => Number(tick)))].reverse();
      const shown = new Map(JSON.parse(await tab.evaluate((ticks) => JSON.stringify(
        ticks.flatMap((tick) => {
          player.goTo(tick);
          player.draw();
          return player.things.filter(({family}) => family.color).map(({family, number, x, y}) =>
            [`${tick} ${family.stem}${number < 0 ? "" : number}`, [x, y]]);
        })), ticks)));
      assert.ok(rows.length > 20, played);
      assert.equal(shown.size, rows.length, played);
      for (const [tick, id, x, y] of rows) {
        const [shownX, shownY] = shown.get(`${tick} ${id}`);
        assert.ok(Math.hypot(shownX - x, shownY - y) * pixels <= 1 / 8, `${played} ${tick} ${id}`);
      }
    }
  });

  it("draws bullets where a picture does", async () => {
    for (const gun of ["lasers", "serpents", "blades", "swirl"]) {
      const played = `preview fixtures/guns/${gun}.json --ticks 200`;
      sortie(`${played} --tick 150 --bare -o still.png`);
      sortie(`${played} --from 148 -o run.html`);
      await open("run.html", "#tick=150");
      const [lit, apart] = await tab.evaluate(async (png) => {
        const still = await createImageBitmap(new Blob([Uint8Array.from(png)]));
        // A picture has a point with whole coordinates in the middle of its pixel.
        Object.assign(player.view, {width: 384, height: 448, scale: 1});
        player.view.panBy(0.5, 0.5);
        player.draw();
        const [a, b] = [still, document.getElementById("things")].map((picture) => {
          const pen = new OffscreenCanvas(384, 448).getContext("2d");
          pen.fillStyle = "#0e1120";
          pen.fillRect(0, 0, 384, 448);
          pen.drawImage(picture, 0, 0);
          return pen.getImageData(0, 0, 384, 448).data;
        });
        return [a.filter((value, at) => at % 4 < 3 && value > 128).length,
          a.filter((value, at) => Math.abs(value - b[at]) > 96).length];
      }, [...fs.readFileSync("still.png")]);
      assert.ok(lit > 1000 && apart < lit / 100, `${gun}: ${apart} of ${lit} differ`);
    }
  });

  it("keeps names as text", async () => {
    const quoted = JSON.stringify(MARKUP);
    const file = "<b>&lt;'.json";
    fs.writeFileSync(file, STAGE.replace(/"(drip|opening|Ogre)"/g, () => quoted));
    sortie(`preview ${file} --names -o run.html`);
    await open("run.html", "#tick=31");
    assert.equal(await tab.title(), file);
    assert.deepEqual((await cardAt(100, 160)).slice(1, 3),
      [`gun 1 "${MARKUP}" of "boss"`, `${file}:3`]);
    await tab.mouse.move(...await timebarAt(50));
    for (const selector of ["#legend", "#events", "#moment"])
      assert.ok((await text(selector)).includes(MARKUP), selector);
    assert.equal(await tab.locator("img, h1 *, #card b, #legend b").count(), 0);
  });

  it("fits in 400 px", async () => {
    await tab.setViewportSize({width: 400, height: 800});
    await open("stage.html", "#tick=31");
    await cardAt(100, 160);
    assert.equal(await tab.evaluate(() => document.documentElement.scrollWidth), 400);
    for (const id of ["things", "card", "play", "speed", "zoom-in", "tick", "timebar"]) {
      const {x, y, width, height} = await tab.locator(`#${id}`).boundingBox();
      assert.ok(x >= 0 && x + width <= 400 && y + height <= 800, id);
    }
    const [[left], [right]] = [await onScreen(0, 0), await onScreen(384, 0)];
    assert.ok(left >= 0 && right <= 400 && right - left > 360);
    await tab.setViewportSize({width: 900, height: 600});
  });

  it("has a scene's level where its walls are, and the player's path", async () => {
    fs.writeFileSync("room.txt", "#.#\n...\n#..\n");
    fs.writeFileSync("room.json", JSON.stringify({kind: "scene", agents: [{id: "a"}],
      level: {file: "room.txt", tile_size: [100, 50], origin: [1000, 500]}}));
    sortie("preview room.json -o run.html");
    await open("run.html");
    const cells = [];
    for (const [x, y] of [[0, 0], [1, 0], [2, 0], [0, 1], [0, 2], [2, 2]])
      cells.push((await inkAt("backdrop", 1037 + 100 * x, 527 + 50 * y))[3] > 0 ? "#" : ".");
    assert.equal(cells.join(""), "#.#.#.");

    fs.writeFileSync("path.csv", "tick,x,y\n0,210,333\n100,310,333\n");
    sortie("preview stage.json --player-track path.csv -o run.html");
    await open("run.html", "#tick=0");
    assert.ok((await inkAt("backdrop", 273, 333))[3] > 0);
    await tab.click("#shows-path");
    await settle(tab);
    assert.equal((await inkAt("backdrop", 273, 333))[3], 0);
  });

  it("plays a game with its level, its values and its signals", async () => {
    const played = "record fixtures/game/vault.tscn --input fixtures/game/checks/cross.csv";
    sortie(`${played} --ticks 120 -o game.csv --page run.html`);
    const [, , x, y] = rowsOf(fs.readFileSync("game.csv", "utf8"))
      .find(([tick, id]) => tick === "100" && id === "Player");
    const line = 1 + fs.readFileSync("fixtures/game/vault.tscn", "utf8").split("\n")
      .findIndex((each) => each.startsWith("[node name=\"Player\""));
    await open("run.html", "#tick=100");
    assert.match((await cardAt(Number(x), Number(y))).join(" "),
      RegExp(`^Player node fixtures/game/vault.tscn:${line} .* health 80`));
    assert.match(await text("#values"), /Score text\sScore: 10/);
    assert.match(await text("#events"), /24\s+Coin emits body_entered \(Player\)/);

    // The menu has no art, and leads to a hall that has a floor.
    fs.writeFileSync("start.csv", "tick,action,strength\n5,click:Start,1\n7,click:Start,0\n");
    assert.equal(sortie("record fixtures/quest --input start.csv --ticks 20 -o run.html"), "");
    await open("run.html", "#tick=0");
    assert.equal((await inkAt("backdrop", 257, 253))[3], 0);
    await press("End");
    await settle(tab);
    assert.ok(Math.abs((await inkAt("backdrop", 257, 253))[3] - 128) <= 1);
  });

  it("opens from a report at the first difference, with old and new", async () => {
    const stage = STAGE.replace("\"maxBullets\": 1", "\"maxBullets\": 9");
    fs.writeFileSync("guarded.json", stage);
    fs.writeFileSync("sortie.suite.json",
      JSON.stringify({cases: [{files: "guarded.json", run: "sim", args: ["--every", "10"]}]}));
    sortie("test --update");
    fs.writeFileSync("guarded.json", stage.replace("Default\": 2", "Default\": 3"));
    sortie("test --report report", 1);
    await tab.goto(pathToFileURL("report/index.html").href);
    assert.equal(await tab.locator("script").count(), 0);
    await tab.click(".what a.play");
    await tab.waitForURL(/runs/);
    assert.equal(await tick(), 10);
    await press("ArrowRight");
    await press("ArrowRight");
    assert.equal(await tick(), 30);
    // The first bullet has made 29 moves.
    assert.deepEqual((await cardAt(100, 187)).slice(3, 7),
      ["position", "100.0, 187.0", "old position", "100.0, 158.0"]);
    assert.deepEqual(await inkAt("things", 100, 187), [0xff, 0xa2, 0x3e, 0xff]);
    await tab.click("#shows-differences");
    await press("ArrowRight");
    assert.equal(await tick(), 31);
  });

  it("follows a watched file, keeps its place, and shows a mistake", async (context) => {
    fs.writeFileSync("watched.json", "{");
    const watch = spawn(process.env.SORTIE_PROGRAM,
      ["preview", "watched.json", "-o", "watched.html", "--watch"], {stdio: "ignore"});
    context.after(() => watch.kill());
    while (!fs.existsSync("watched.html.watch.js")) await tab.waitForTimeout(20);
    await open("watched.html", "#tick=30");
    await tab.waitForSelector("#message.failed:has-text('watched.json:1')");

    const showsBulletAt = (y) => tab.waitForFunction((y) => window.player?.things.some(
      (thing) => thing.family.role === "bullet" && Math.abs(thing.y - y) < 0.125), y);
    fs.writeFileSync("watched.json", STAGE);
    await showsBulletAt(100 + 29 * 2);
    await press("ArrowRight");
    await press("+");
    fs.writeFileSync("watched.json", STAGE.replace("Default\": 2", "Default\": 3"));
    await showsBulletAt(100 + 30 * 3);
    assert.deepEqual([await tick(), await zoom()], [31, "141%"]);

    fs.writeFileSync("watched.json", STAGE.replace("\"damage\"", () => JSON.stringify(MARKUP)));
    await tab.waitForSelector("#message.failed:has-text('error[unknown-key]')");
    assert.match(await text("#message"), /<\/script><img/);
    await showsBulletAt(100 + 30 * 3);
    fs.writeFileSync("watched.json", STAGE);
    await showsBulletAt(100 + 30 * 2);
    assert.ok(await tab.isHidden("#message"));

    watch.kill("SIGINT");
    await once(watch, "exit");
    await tab.waitForSelector("#watching.ended");
  });
});
