// Gets past the browser's cache. GitHub Pages lets it keep every answer for ten minutes, even "not found".

/**
 * Fetches a file, and fails if the server has none.
 * @param {string} url
 * @param {RequestCache} [cache]
 */
export async function fetchOK(url, cache) {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

/**
 * Returns a function that fetches each file once, or again after a failure.
 * @param {RequestCache} [cache]
 * @returns {(url: string) => Promise<any>}
 */
export function jsonFetcher(cache) {
  /** @type {Map<string, Promise<any>>} */
  const fetched = new Map();
  return (url) => {
    let result = fetched.get(url);
    if (!result) {
      result = fetchOK(url, cache).then((response) => response.json());
      fetched.set(url, result);
      result.catch(() => fetched.delete(url));
    }
    return result;
  };
}

/** Reloads the page if the server now has other scripts or data for it. */
export async function reloadIfOutdated() {
  try {
    const response = await fetch(location.href, { cache: "no-cache" });
    const current = await response.text();
    const isOutdated = [...document.scripts].some(
      (script) => !current.includes(script.getAttribute("src") ?? script.text),
    );
    if (response.ok && isOutdated) reloadOnce();
  } catch {
    // The reader is offline, and a reload would lose the page.
  }
}

const RELOAD_PAUSE = 30_000;

/** Reloads the page, unless that has just been tried. */
export function reloadOnce() {
  const key = `reloaded ${location.pathname}`;
  try {
    if (Date.now() - Number(sessionStorage.getItem(key)) < RELOAD_PAUSE) return;
    sessionStorage.setItem(key, String(Date.now()));
    location.reload();
  } catch {
    // Storage is blocked, so nothing would end a loop of reloads.
  }
}
