// Loads each release's upgrade.json once, until a publish is found to have changed one.

import { root } from "../dom.js";
import { jsonFetcher } from "../fresh.js";

/** @import { Data } from "./net.js" */

let fetchKept = jsonFetcher("no-cache");

/** @param {string} version */
const urlOf = (version) => `${root}${version}/upgrade.json`;

/**
 * @param {string} version
 * @returns {Promise<Data>}
 */
export function loadRelease(version) {
  return fetchKept(urlOf(version));
}

/**
 * Asks the server for some releases again. If one has changed, it forgets all that was loaded and returns true.
 * @param {string[]} versions
 */
export async function forgetIfOutdated(versions) {
  const fetchAgain = jsonFetcher("no-cache");
  const urls = versions.map(urlOf);
  const kept = await Promise.all(urls.map(fetchKept));
  const current = await Promise.all(urls.map(fetchAgain));
  if (JSON.stringify(current) === JSON.stringify(kept)) return false;
  fetchKept = fetchAgain;
  return true;
}
