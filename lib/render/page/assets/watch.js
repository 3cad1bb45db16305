// Follows `sortie preview --watch`, through the script that commands/preview/watch.cpp writes.
import {element, part} from "./dom.js";

/**
 * @typedef {object} News
 * @property {number} version Of the latest page.
 * @property {boolean} hasFailed
 * @property {string} message Errors and warnings, as the terminal shows them.
 */

/** @param {string} message */
export function showMessage(message, hasFailed = true) {
  const box = part("message");
  if (box.textContent !== message) box.textContent = message;
  box.hidden = message === "";
  box.classList.toggle("failed", hasFailed);
}

/** @param {() => void} beforeReload */
export function followWatch(beforeReload) {
  const {watch, version} = document.body.dataset;
  if (!watch) return;
  // One page of a gallery may have failed to draw, and be no newer for a reload.
  const known = Math.max(Number(version), history.state?.version ?? 0);
  let isReloading = false;

  /** @param {News} news */
  const sortieWatch = (news) => {
    if (news.version <= known) return showMessage(news.message, news.hasFailed);
    isReloading = true;
    beforeReload();
    history.replaceState({...history.state, version: news.version}, "");
    location.reload();
  };
  Object.assign(window, {sortieWatch});

  const ask = () => {
    const script = element("script");
    script.src = `${watch}?${Date.now()}`;
    /** @param {boolean} isWatched */
    const askAgain = (isWatched) => {
      script.remove();
      const status = part("watching");
      status.hidden = false;
      status.textContent = isWatched ? "watching" : "the watch has ended";
      status.classList.toggle("ended", !isWatched);
      if (!isReloading) setTimeout(ask, isWatched ? 100 : 500);
    };
    script.onload = () => askAgain(true);
    script.onerror = () => askAgain(false);
    document.head.append(script);
  };
  ask();
}
