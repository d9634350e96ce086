// Looks up the names of notes in a reader's text, as internal/uses does. Both answer to the same test cases.

import { isAction } from "./groups.js";

/** @import { Entry } from "./net.js" */
/** @typedef {{name: string, notes: Entry[], passages: Entry[]}} Use */

const MAX_TOKEN_LENGTH = 200;
const MAX_PARTS = 8;
const COMMON_ABOVE = 8;
const TOKENS_PER_STEP = 20_000;

const dottedName = /[\w-]+(?:(?:[./]|::)[\w-]+)*/;
const callMark = /[(!]/;
const setToLiteral = /["']?[ \t]*[:=][ \t]*["']?(?:[Tt]rue|[Ff]alse|\d)/;
/** A token. Its two groups say whether it is called, or set to true, false or a number. */
const tokens = new RegExp(`${dottedName.source}(?=(${callMark.source})|(${setToLiteral.source})|)`, "g");

/** A line of YAML, JSON, TOML or INI that starts a table, or that starts with a key. */
const keyLines = /^(?:\[+([\w.-]+)\]|([ \t-]*)["']?(\w[\w-]*)["']?[ \t]*[:=])/gm;

const oneWord = /^(?:[A-Z]?[a-z\d]*|[A-Z\d]+)$/;
const plainWord = /^[a-z][a-z\d]*$/;

/**
 * Returns what all spellings of a name have in common.
 * @param {string} name
 */
export function keyOf(name) {
  const bare = name.replace(/^-+/, "");
  if (oneWord.test(bare)) return bare === name ? name : `--${bare}`;
  return bare
    .replaceAll("::", ".")
    .replace(/-|(?<=[a-z\d])(?=[A-Z])/g, "_")
    .toLowerCase();
}

/**
 * Adds the keys of all that may be a name in a text. It yields now and then, so that a page can draw.
 * @param {Set<string>} keys
 * @param {string} text
 */
export function* addText(keys, text) {
  const seen = new Set();
  let count = 0;
  for (const [token, call, setting] of text.matchAll(tokens)) {
    count++;
    if (count % TOKENS_PER_STEP === 0) yield;
    const usage = token + (call ?? (setting ? "=" : ""));
    if (token.length > MAX_TOKEN_LENGTH || seen.has(usage)) continue;
    seen.add(usage);
    addToken(keys, token.replace(/-+$/, "").replaceAll("::", "."), Boolean(call), Boolean(setting));
  }
  yield* addNestedKeys(keys, text);
}

/**
 * Adds the paths to the keys that say too little alone: redis.url for url below redis.
 * @param {Set<string>} keys
 * @param {string} text
 */
function* addNestedKeys(keys, text) {
  /** @type {{name: string, indent: number}[]} the nearest first; a table stands above all */
  let above = [];
  let count = 0;
  for (const [, table, margin, name] of text.matchAll(keyLines)) {
    count++;
    if (count % TOKENS_PER_STEP === 0) yield;
    if (table) {
      above = [{ name: table, indent: -1 }];
      continue;
    }
    while (above[0]?.indent >= margin.length) above.shift();
    if (plainWord.test(name)) addPaths(keys, above, name);
    above.unshift({ name, indent: margin.length });
  }
}

/**
 * Adds the path to a name from each key above it.
 * @param {Set<string>} keys
 * @param {{name: string}[]} above
 * @param {string} name
 */
function addPaths(keys, above, name) {
  let path = name;
  for (const parent of above) {
    if (parent.name.length + path.length >= MAX_TOKEN_LENGTH) return;
    path = `${parent.name}.${path}`;
    keys.add(keyOf(path));
  }
}

/**
 * @param {Set<string>} keys
 * @param {string} token
 * @param {boolean} isCalled
 * @param {boolean} isSet
 */
function addToken(keys, token, isCalled, isSet) {
  if (token.startsWith("-")) {
    keys.add(keyOf(token)).add(keyOf(token.replace("--no-", "--")));
    return;
  }
  // Each run of the parts between dots and slashes may be a name.
  const starts = [0];
  for (let end = 0; end <= token.length; end++) {
    if (end < token.length && token[end] !== "." && token[end] !== "/") continue;
    for (const start of starts.slice(-MAX_PARTS)) addCandidate(keys, token.slice(start, end));
    starts.push(end + 1);
  }
  const last = token.slice(starts.at(-2));
  if (isCalled || isSet) keys.add(keyOf(last));
  if (isSet) keys.add(keyOf(`--${last}`));
}

/**
 * @param {Set<string>} keys
 * @param {string} text
 */
function addCandidate(keys, text) {
  if (text === "" || plainWord.test(text)) return;
  keys.add(keyOf(text));
  if (!text.includes("_") || /[./]/.test(text)) return;
  // Notes often leave out a metric's or a variable's prefix, and a series' suffix.
  for (const name of new Set([text, text.replace(/_(?:bucket|sum|count|total)$/, "")])) {
    const words = name.split("_");
    for (let dropped = 0; dropped <= 2 && words.length - dropped >= 3; dropped++) {
      keys.add(keyOf(words.slice(dropped).join("_")));
    }
  }
}

/**
 * Returns the names that the reader uses, but not the parts of a path that is used whole.
 * @param {string} names with spaces between them
 * @param {(key: string) => boolean} isUsed
 */
export function usedNames(names, isUsed) {
  const used = names.split(" ").filter((name) => name && isUsed(keyOf(name)));
  const paths = used.map((name) => name.split(/[./:]+/)).filter((parts) => parts.length > 1);
  return used.filter((name) => !paths.some((parts) => parts.includes(name)));
}

/**
 * Reports whether a name, such as the product's own, has too many notes to say much.
 * @param {Use} use
 */
export const isCommon = ({ notes, passages }) => Math.max(notes.length, passages.length) > COMMON_ABOVE;

/** @param {Use} use */
export const entriesOf = ({ notes, passages }) => [...notes, ...passages];

/** @param {Use} use */
export const requiresAction = ({ notes, passages }) => notes.some(isAction) || passages.some(({ upgrade }) => upgrade);

/** @param {Use} use */
export const retires = (use) => entriesOf(use).some((entry) => entry.retires);

/** @param {Use[]} uses */
export const countNotes = (uses) => new Set(uses.flatMap(entriesOf)).size;

/**
 * The lowest comes first: actions, removals, the rest, and then the common names by their size.
 * @param {Use} use
 */
function rank(use) {
  if (isCommon(use)) return entriesOf(use).length;
  if (requiresAction(use)) return 0;
  return retires(use) ? 1 : 2;
}

/**
 * Returns the names that the reader uses, the most pressing first. Notes and passages keep their order.
 * @param {{notes: Entry[], passages: Entry[]}} plan
 * @param {(key: string) => boolean} isUsed
 */
export function matchUses(plan, isUsed) {
  /** @type {Map<string, Use>} */
  const byKey = new Map();
  for (const list of /** @type {const} */ (["notes", "passages"])) {
    for (const entry of plan[list]) {
      for (const name of usedNames(entry.names ?? "", isUsed)) {
        const use = byKey.get(keyOf(name)) ?? { name, notes: [], passages: [] };
        use[list].push(entry);
        byKey.set(keyOf(name), use);
      }
    }
  }
  return [...byKey.values()].sort((a, b) => rank(a) - rank(b));
}
