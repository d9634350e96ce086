// Reloads the page when the server has another build than the page's, and keeps the reader's folds and place.

const source = new URL(import.meta.url);
const viewKey = "changesite-view";
const baseKey = "changesite-base";
/** The path of the home page in the build that sent this page. */
const pageBase = source.searchParams.get("base") ?? "/";

/**
 * What the reader sees of a page.
 * @typedef {object} View
 * @property {Record<string, boolean>} folds whether each is open, by name
 * @property {number} scroll
 * @property {[id: string, top: number][]} notes those on the screen
 */

/**
 * The view before the last reload. It outlasts this page until the reader changes it,
 * as a save in two steps passes through a page that lacks the folds and the notes.
 * @type {View}
 */
let inherited = { folds: {}, scroll: 0, notes: [] };
/** Where this page stood once it had tried to show that view. */
let settledAt = 0;

function listen() {
  const socket = new WebSocket(`ws://${source.host}/.changesite/socket`);
  socket.addEventListener("message", ({ data }) => {
    const build = new URLSearchParams(data);
    if (build.get("id") === source.searchParams.get("id")) return;
    socket.close();
    sessionStorage.setItem(viewKey, JSON.stringify(currentView()));
    reload(pageBase, build.get("base") ?? "/");
  });
  socket.addEventListener("close", () => setTimeout(listen, 1000));
}

/**
 * Reloads the page, and takes its URL along if base_url has changed.
 * @param {string} lastBase the path of the home page that the URL is meant for
 * @param {string} base the one to move to
 */
function reload(lastBase, base) {
  const url = new URL(location.href);
  if (base !== lastBase && url.pathname.startsWith(lastBase)) {
    url.pathname = base + url.pathname.slice(lastBase.length);
    history.replaceState(history.state, "", url);
  }
  sessionStorage.setItem(baseKey, base);
  // The browser would look for the element that was on top, which the edit may have changed.
  history.scrollRestoration = "manual";
  location.reload();
}

/** Returns the page's folds, by names that outlast an edit. Menus and errors are none. */
function namedFolds() {
  /** @type {Map<string, HTMLDetailsElement>} */
  const folds = new Map();
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const fold of document.querySelectorAll("details")) {
    if (fold.matches("[data-facet], .changesite-overlay")) continue;
    const place = `${fold.closest("[id]")?.id} ${fold.className}`;
    const count = (counts.get(place) ?? 0) + 1;
    counts.set(place, count);
    folds.set(`${place} ${count}`, fold);
  }
  return folds;
}

/** @returns {View} */
function currentView() {
  const folds = { ...inherited.folds };
  for (const [name, fold] of namedFolds()) folds[name] = fold.open;
  const hasReaderMoved = scrollY !== settledAt;
  if (!hasReaderMoved) return { ...inherited, folds };

  /** @type {View} */
  const view = { folds, scroll: scrollY, notes: [] };
  for (const note of document.querySelectorAll("[data-note][id]")) {
    const { top } = note.getBoundingClientRect();
    if (top > innerHeight) break;
    if (top > 0 && scrollY > 0) view.notes.push([note.id, top]);
  }
  return view;
}

/**
 * Sets each fold once, as soon as it is there: scripts add some later.
 * @param {View} view
 */
function restoreFolds(view) {
  const pending = new Map(Object.entries(view.folds));
  const observer = new MutationObserver(restore);
  function restore() {
    for (const [name, fold] of namedFolds()) {
      fold.open = pending.get(name) ?? fold.open;
      pending.delete(name);
    }
    if (pending.size === 0) observer.disconnect();
  }
  observer.observe(document.body, { childList: true, subtree: true });
  restore();
}

/**
 * Scrolls to where the reader was, and then so that a note is where it was: the edit may lie above it.
 * @param {View} view
 */
function restorePlace(view) {
  scrollTo({ top: view.scroll, behavior: "instant" });
  for (const [id, top] of view.notes) {
    const note = document.getElementById(id);
    if (!note) continue;
    scrollBy({ top: note.getBoundingClientRect().top - top, behavior: "instant" });
    return;
  }
}

function restoreView() {
  const saved = sessionStorage.getItem(viewKey);
  if (!saved) return;
  sessionStorage.removeItem(viewKey);
  inherited = JSON.parse(saved);
  restoreFolds(inherited);
  addEventListener("load", () => {
    // The pages that scripts fill find their place themselves.
    if (!document.querySelector("[data-results]")) restorePlace(inherited);
    settledAt = scrollY;
    setTimeout(() => {
      history.scrollRestoration = "auto";
    });
  });
}

const expectedBase = sessionStorage.getItem(baseKey) ?? pageBase;
sessionStorage.removeItem(baseKey);
if (expectedBase === pageBase) {
  restoreView();
  listen();
} else {
  reload(expectedBase, pageBase); // base_url changed while the page was reloading
}
