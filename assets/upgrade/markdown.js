// Puts a guide together as Markdown, in the order of internal/render/export/upgrade.go.
// Go has written every note, advisory and section. Like the export, this stays in English.

import { groupDependencies, isAction, kindsOf, stepsOf, versionsOf } from "./groups.js";
import { escaped, loadPieces, pieceOf } from "./pieces.js";

/** @import { Use } from "./names.js" */
/** @import { Dependency, Entry } from "./net.js" */
/** @import { Plan } from "./plan.js" */
/** @import { Form, Pieces } from "./pieces.js" */
/**
 * What the reader sees of a plan.
 * @typedef {object} Shown
 * @property {Plan} plan
 * @property {string} [unlisted] the version that the reader runs, if it has no notes
 * @property {Use[]} [uses]
 * @property {(entry: Entry) => boolean} keeps whether the filters keep a note or a section
 * @property {boolean} keepsDependencies
 */

/** @param {string} markup */
const block = (markup) => `${markup}\n\n`;
/** @param {string} text */
const warning = (text) => block(`> ${escaped(text)}`);
/** @type {(level: number, title: string) => string} */
const heading = (level, title) => block(`${"#".repeat(level)} ${escaped(title)}`);
/** @type {(title: string, content: string) => string} leaves out the title of empty content */
const titled = (title, content) => content && title + content;

/**
 * Returns the versions whose data a plan is made from.
 * @param {Plan} plan
 */
export function loadedVersions(plan) {
  const versions = [...plan.releases, ...plan.side].map(({ version }) => version);
  return plan.fromWithdrawn === undefined ? versions : [...versions, plan.from];
}

/** @param {Shown} shown */
export async function guideMarkdown(shown) {
  const versions = loadedVersions(shown.plan);
  const pieces = await Promise.all(versions.map(async (version) => [version, await loadPieces(version)]));
  return new Writer(shown, Object.fromEntries(pieces)).guide();
}

class Writer {
  /**
   * @param {Shown} shown
   * @param {Record<string, Pieces>} pieces by version
   */
  constructor(shown, pieces) {
    this.shown = shown;
    this.plan = shown.plan;
    this.pieces = pieces;
  }

  guide() {
    const { from, to, ...plan } = this.plan;
    const lost = this.#join(plan.lostSecurity, "security") + this.#join(plan.vulnerable, "asAdvisory");
    const parts = [
      heading(1, `Upgrading from ${from} to ${to}`),
      ...this.#endWarnings(),
      ...this.#route(),
      ...this.#actionsLeftOut(),
      ...this.#uses(),
      titled(heading(2, `Security fixes that ${to} lacks`), lost),
      titled(heading(2, "Security advisories"), this.#join(plan.security, "security")),
      titled(heading(2, "Action required"), this.#steps()),
      this.#kinds(),
      this.shown.keepsDependencies ? dependencies(plan.dependencies) : "",
      titled(heading(2, `Already in ${from}`), this.#list(plan.alreadyHave)),
      titled(heading(2, `Security fixes already in ${from}`), this.#join(plan.alreadySecured, "security")),
      titled(heading(2, `No matching note in ${to}`), this.#list(plan.notInTarget)),
    ];
    return parts.join("").replace(/\n+$/, "\n");
  }

  /**
   * @param {Entry[]} entries
   * @param {Form} form
   */
  #join(entries, form) {
    return entries.map(({ release, index }) => pieceOf(this.pieces[release.version], form, index)).join("");
  }

  /**
   * @param {Entry[]} notes
   * @param {Form} form
   */
  #list(notes, form = "inStep") {
    const items = this.#join(notes.filter(this.shown.keeps), form);
    return items && `${items}\n`;
  }

  /** Says what is unusual about the two versions. */
  *#endWarnings() {
    const { from, to, toPrerelease, notInTarget, lostSecurity } = this.plan;
    const { unlisted } = this.shown;
    if (unlisted) yield warning(`There are no notes for ${unlisted}, so this guide starts at ${from}.`);
    else yield this.pieces[from]?.withdrawnStart;
    if (toPrerelease) yield warning(`${to} is a pre-release.`);
    const losses = notInTarget.length + lostSecurity.length;
    const changes = losses === 1 ? "change" : "changes";
    if (losses > 0) yield warning(`${losses} ${changes} that you have may be missing from ${to}.`);
  }

  *#route() {
    const { releases } = this.plan;
    yield block(`Releases on the way: ${releases.map(({ version }) => escaped(version)).join(", ")}.`);
    for (const { version } of releases) yield this.pieces[version].withdrawnOnTheWay;
    for (const { version, gap } of releases) {
      if (gap) yield warning(`${version} follows ${gap}, whose notes are not here.`);
    }
  }

  *#actionsLeftOut() {
    const { length } = this.plan.notes.filter((note) => isAction(note) && !this.shown.keeps(note));
    if (length === 1) yield warning("The filters leave out 1 change that requires action.");
    if (length > 1) yield warning(`The filters leave out ${length} changes that require action.`);
  }

  *#uses() {
    if (!this.shown.uses) return;
    const names = this.shown.uses.map(({ name, notes, passages }) =>
      titled(block(`### \`${name}\``), this.#list(notes) + this.#join(passages.filter(this.shown.keeps), "passages")),
    );
    yield heading(2, "What affects me");
    if (!names.some(Boolean)) yield block("No note here names anything that you use.");
    yield block("This matches names, and cannot know of a change that names none. The whole guide follows.");
    yield* names;
  }

  #steps() {
    const steps = stepsOf(this.plan).map(({ version, actions, sections }) =>
      titled(heading(3, version), this.#list(actions) + this.#join(sections.filter(this.shown.keeps), "sections")),
    );
    return steps.join("");
  }

  #kinds() {
    const kinds = kindsOf(this.plan).map(({ key, notes }) =>
      titled(this.pieces[notes[0].release.version].headings[key], this.#list(notes, "underKind")),
    );
    return titled(this.pieces[this.plan.to].aboveKinds ?? "", kinds.join(""));
  }
}

/** @param {Dependency[]} changes */
function dependencies(changes) {
  if (changes.length === 0) return "";
  // As in changelog.GroupDependencies, a list of updates says nothing of the empty groups.
  const ifEmpty = changes.some(({ updated }) => updated) ? "" : "_Nothing has changed._\n";
  const parts = groupDependencies(changes).map((group) => {
    const items = group.changes.map(dependency).join("") || ifEmpty;
    return titled(heading(3, group.title), items && `${items}\n`);
  });
  return heading(2, "Dependencies") + parts.join("");
}

/** @param {Dependency} change */
function dependency(change) {
  const text = `${change.name}: ${versionsOf(change)}`;
  return `- ${escaped(text)}\n`;
}
