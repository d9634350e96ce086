// Reads the Markdown that Go has written for a release: see Pieces in package export.

import { root } from "../dom.js";
import { fetchOK } from "../fresh.js";

/** @typedef {{at?: number[], tag?: string, inStep?: string, underKind?: string, asAdvisory?: string}} NotePieces */
/**
 * @typedef {object} Pieces
 * @property {string} version
 * @property {Uint8Array} markdown
 * @property {NotePieces[]} notes
 * @property {string[]} security
 * @property {string[]} sections
 * @property {string[]} passages
 * @property {Record<string, string>} headings
 * @property {string} [aboveKinds]
 * @property {string} [withdrawnStart]
 * @property {string} [withdrawnOnTheWay]
 */
/** @typedef {"inStep" | "underKind" | "asAdvisory" | "security" | "sections" | "passages"} Form */

/**
 * Returns Markdown that shows a line of text as it is.
 * @param {string} text
 */
export function escaped(text) {
  return text.replace(/[\\`*_[\]<|~&]/g, "\\$&").replaceAll("\n", " ");
}

/**
 * Asks the server each time, as the two files must be of one build.
 * @param {string} version
 * @returns {Promise<Pieces>}
 */
export async function loadPieces(version) {
  const folder = `${root}${version}/`;
  const [data, text] = await Promise.all(
    ["upgrade-md.json", "notes.txt"].map((name) => fetchOK(folder + name, "no-cache")),
  );
  const pieces = await data.json();
  const markdown = new Uint8Array(await text.arrayBuffer());
  if (markdown.length !== pieces.size) throw new Error(`the files of ${version} are from different builds`);
  return { ...pieces, version, markdown };
}

/**
 * Returns the Markdown of one entry. A note that Go has not written out is a range of the release's notes.txt.
 * @param {Pieces} pieces
 * @param {Form} form
 * @param {number} index
 */
export function pieceOf(pieces, form, index) {
  if (form === "security" || form === "sections" || form === "passages") return pieces[form][index];
  const note = pieces.notes[index];
  const written = note[form] ?? note.inStep;
  if (written) return written;
  const tag = form === "inStep" && note.tag ? `${note.tag} ` : "";
  const text = new TextDecoder().decode(pieces.markdown.subarray(...(note.at ?? [])));
  return `- ${tag}${text} (${escaped(pieces.version)})\n`;
}
