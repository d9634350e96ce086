// The upgrade page.

import { followContents } from "../contents.js";
import { element, find, navigate, parameters } from "../dom.js";
import { openTarget } from "../folds.js";
import { reloadIfOutdated } from "../fresh.js";
import { keepPlace } from "../place.js";
import { nearestVersions, sameVersion } from "../versions.js";
import { t } from "../words.js";
import { forgetIfOutdated, loadRelease } from "./data.js";
import { Picker } from "./picker.js";
import { planUpgrade } from "./plan.js";
import { Sheet } from "./sheet.js";
import { highestBelow } from "./start.js";
import { route } from "./view.js";

/** @import { GraphNode } from "./net.js" */
/** @import { Plan } from "./plan.js" */
/** @typedef {(from: string, to: string) => void} Move */

export function startUpgrade() {
  /** @type {GraphNode[]} lowest first */
  const graph = JSON.parse(find("[data-graph]").textContent ?? "");
  const versions = graph.map(({ version }) => version);
  const results = find("[data-results]");
  const picker = new Picker();
  const sheet = new Sheet(results, catchUp);
  /** @type {string | undefined} the range that is shown or being loaded */
  let current;

  /** @param {string} name */
  function lookUp(name) {
    const wanted = name === "latest" ? picker.suggested.to : name;
    return graph.find(({ version }) => sameVersion(version, wanted));
  }

  /**
   * @param {(Node | string)[]} sentence
   * @param {Plan} [plan]
   * @param {string} [unlisted] the version that the reader runs, if it has no notes
   */
  function show(sentence, plan, unlisted) {
    find("[data-route]").replaceChildren(...sentence);
    find("[data-range]").textContent = plan ? `${plan.from} → ${plan.to}` : "";
    sheet.show(plan, unlisted);
    openTarget();
  }

  async function update() {
    const fromName = parameters().get("from") || picker.suggested.from;
    const toName = parameters().get("to") || picker.suggested.to;
    const range = `${fromName}\n${toName}`;
    if (range === current) return;
    current = range;
    const listed = lookUp(fromName);
    const from = listed ?? lookUp(highestBelow(versions, fromName) ?? "");
    const to = lookUp(toName);
    picker.show(listed?.version ?? fromName, to?.version ?? toName);
    if (!to || !listed) reloadIfOutdated(); // the release may be newer than this page
    if (!to) return show([unknown(versions, toName)]);
    if (!from) return show([t("There is no release {1}. The notes start at {2}.", fromName, versions[0])]);
    if (listed === to) return show([t("Both versions are {1}, so there is nothing to upgrade.", to.version)]);
    if (graph.indexOf(from) >= graph.indexOf(to)) return show(swapped(picker.from.value, to.version, move));

    results.ariaBusy = "true";
    const plan = await planUpgrade(graph, from, to, loadRelease).catch(() => undefined);
    if (range !== current) return;
    if (plan) return show(route(plan), plan, listed ? undefined : fromName);
    current = undefined; // so that the same range can be tried again
    reloadIfOutdated();
    show([t("This could not be loaded. Reload the page to try again.")]);
  }

  /**
   * Shows the guide anew if a publish has changed one of its releases.
   * @param {string[]} shown their versions
   */
  async function catchUp(shown) {
    if (!(await forgetIfOutdated(shown))) return;
    current = undefined;
    await update();
  }

  /** @type {Move} */
  function move(from, to) {
    navigate({ from: [from], to: [to] });
    sheet.remember();
    update();
  }

  for (const type of ["change", "submit"]) {
    picker.form.addEventListener(type, (event) => {
      event.preventDefault();
      move(picker.from.value, picker.to.value);
    });
  }
  addEventListener("popstate", update);
  followContents();
  const place = keepPlace();
  update().then(() => place && settle(place.restore));
}

/**
 * Goes to a place for some frames, as the notes around it get their real heights only once they are near.
 * @param {() => void} restore
 */
async function settle(restore) {
  const frames = 12;
  for (let i = 0; i < frames; i++) {
    restore();
    await new Promise(requestAnimationFrame);
  }
}

/**
 * @param {string[]} versions lowest first
 * @param {string} name
 */
function unknown(versions, name) {
  const [nearest] = nearestVersions(versions.toReversed(), name, 1);
  return nearest ? t("There is no release {1}. The nearest is {2}.", name, nearest) : t("There are no releases yet.");
}

/**
 * Offers the other direction, with the same filters.
 * @param {string} from
 * @param {string} to
 * @param {Move} move
 */
function swapped(from, to, move) {
  const query = parameters();
  query.set("from", to);
  query.set("to", from);
  const link = element("a", { href: `?${query}${location.hash}` }, t("Swap the two versions."));
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault(); // a new page would not have the reader's text
    move(to, from);
  });
  return [t("{1} is newer than {2}.", from, to), " ", link];
}
