// Takes a picture of a page, with the pointer on one thing: node page.js PAGE TICK ID PICTURE
const {pathToFileURL} = require("url");

const {launch, settle} = require("../peers/page_browser.js");

async function main(page, tick, id, path) {
  const browser = await launch();
  const tab = await browser.newPage({viewport: {width: 1300, height: 760}});
  await tab.goto(`${pathToFileURL(page)}#tick=${tick}`);
  await settle(tab);
  const position = await tab.evaluate((id) => {
    const {x, y} = player.things.find(({family, number}) => family.stem + number === id);
    return {x: player.view.screenX(x), y: player.view.screenY(y)};
  }, id);
  await tab.hover("#things", {position});
  await settle(tab);
  await tab.screenshot({path});
  await browser.close();
}

main(...process.argv.slice(2));
