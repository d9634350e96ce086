// Keeps the reader's place through a reload or Back, on the pages that scripts
// fill: those are still empty when the browser tries to.

import { findAll } from "./dom.js";

const key = () => `place ${location.href}`;
const notes = () => findAll("[data-results] [data-note]");
/** @param {Element} [note] */
const topOf = (note) => note?.getBoundingClientRect().top ?? 0;
/** @param {Element | null} list */
const reachesScreen = (list) => (list?.getBoundingClientRect().bottom ?? 0) > 0;

/**
 * Starts keeping the place, and returns the one that the reader left, if any, with the number of notes then listed.
 * A place is a note and how far down the screen it was, as what lies above it may not be laid out.
 * @returns {{listed: number, restore: () => void} | undefined}
 */
export function keepPlace() {
  addEventListener("pagehide", savePlace);
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const isFirstVisit = navigation?.type === "navigate";
  return isFirstVisit ? undefined : loadPlace();
}

function savePlace() {
  const all = notes();
  if (all.length === 0) return; // the page is left before it was filled, so the last place still holds
  // To measure a note of a batch that is off the screen would lay that batch out.
  const index = scrollY > 0 ? all.findIndex((note) => reachesScreen(note.parentElement) && topOf(note) > 0) : -1;
  try {
    sessionStorage.setItem(key(), JSON.stringify([all.length, index, topOf(all[index])]));
  } catch {
    // Storage is blocked.
  }
}

function loadPlace() {
  try {
    const [listed, index, top] = JSON.parse(sessionStorage.getItem(key()) ?? "");
    const restore = () => {
      const note = notes()[index];
      if (!note) return;
      note.scrollIntoView(); // this gives its batch its real height
      scrollBy(0, topOf(note) - top);
    };
    return { listed, restore };
  } catch {
    // No place was kept.
  }
}
