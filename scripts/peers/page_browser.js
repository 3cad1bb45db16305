// Starts Chromium for the tests, the benchmarks and the manual's picture of a page.
const {execFileSync} = require("child_process");
const {chromium} = require("playwright-core");

exports.launch = () => chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], {encoding: "utf8"}).trim(),
  args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync"],
});

/** Waits until a tab has started its player, and has drawn whatever it was asked to. */
exports.settle = async (tab) => {
  await tab.waitForFunction(() => "player" in window);
  await tab.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => drawn())));
};
