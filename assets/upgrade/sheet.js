// Shows a guide with its tools: "What affects me", the filters, the ticks and the copy as Markdown.

import { find } from "../dom.js";
import { MANY_NOTES, NoteFilter } from "../filter/notes.js";
import { whatAffectsMe } from "./affects.js";
import { copyButton } from "./copy.js";
import { guideMarkdown, loadedVersions } from "./markdown.js";
import { countNotes, matchUses } from "./names.js";
import { UsesPanel } from "./panel.js";
import { linkedNames, linkNames, restoreFolds, saveFolds } from "./state.js";
import { Ticks } from "./ticks.js";
import { contentsOf, guide } from "./view.js";

/** @import { Use } from "./names.js" */
/** @import { Plan } from "./plan.js" */

export class Sheet {
  #results;
  #filter;
  #ticks;
  #catchUp;
  #panel = new UsesPanel(() => this.#showUses());
  #copy = copyButton(() => this.#markdown());
  /** @type {Plan | undefined} */
  #plan;
  /** @type {string | undefined} */
  #unlisted;
  /** @type {Use[] | undefined} */
  #uses;
  /** @type {string[]} the used names that stand in the URL */
  #names = [];

  /**
   * @param {HTMLElement} results
   * @param {(versions: string[]) => Promise<void>} catchUp shows the guide anew if the site has changed
   */
  constructor(results, catchUp) {
    this.#results = results;
    this.#catchUp = catchUp;
    this.#filter = new NoteFilter(results);
    this.#ticks = new Ticks(results);
    find("[data-route]").after(this.#panel.element, this.#copy);
    this.#followLink();

    addEventListener("popstate", () => {
      if (this.#followLink()) this.#showUses();
      restoreFolds();
    });
    // Filters and links within the page make a new entry in the history, without the names and the folds.
    addEventListener("hashchange", () => this.remember());
    for (const type of ["input", "reset"]) this.#filter.bar.form.addEventListener(type, () => this.remember());
    addEventListener("toggle", saveFolds, { capture: true });
  }

  /**
   * @param {Plan} [plan]
   * @param {string} [unlisted] the version that the reader runs, if it has no notes
   */
  show(plan, unlisted) {
    this.#plan = plan;
    this.#unlisted = unlisted;
    this.#results.classList.toggle("long", (plan?.notes.length ?? 0) > MANY_NOTES);
    this.#results.replaceChildren(...(plan ? guide(plan, unlisted) : []));
    for (const { titles } of plan ? [...plan.side, ...plan.releases] : []) this.#filter.bar.addTitles(titles);
    this.#filter.bar.form.hidden = !this.#results.querySelector("[data-note]");
    this.#copy.hidden = !plan;
    const namesAnything = plan && [...plan.notes, ...plan.passages].some(({ names }) => names);
    this.#panel.element.hidden = !this.#panel.isActive && !namesAnything;
    this.#showUses();
    this.#results.ariaBusy = "false";
  }

  /** Makes the page's URL and its history entry stand for what is shown. */
  remember() {
    linkNames(this.#names);
    saveFolds();
  }

  /** Takes the names in the URL, and reports whether they are new. */
  #followLink() {
    const names = linkedNames();
    if (!names || names.join() === this.#names.join()) return false;
    this.#names = names;
    this.#panel.follow(names);
    return true;
  }

  #showUses() {
    const plan = this.#panel.isActive ? this.#plan : undefined;
    this.#uses = plan && matchUses(plan, (key) => this.#panel.uses(key));
    // Without a plan nothing can match, so the URL keeps its names for the next range.
    const keepsNames = this.#panel.isActive && !this.#plan;
    if (!keepsNames) this.#names = this.#uses?.map(({ name }) => name) ?? [];

    this.#panel.showOutcome(this.#uses && countNotes(this.#uses));
    this.#results.querySelector("#what-affects-me")?.remove();
    if (this.#uses) {
      const firstPart = this.#results.querySelector(":scope > :not(.banner)");
      this.#results.insertBefore(whatAffectsMe(this.#uses), firstPart);
    }
    find("[data-contents] ul").replaceChildren(...contentsOf(this.#results));
    restoreFolds();
    this.#ticks.scan();
    this.#filter.scan();
    linkNames(this.#names);
  }

  async #markdown() {
    // The Markdown is fetched only now, and must be of the same build as the notes.
    if (this.#plan) await this.#catchUp(loadedVersions(this.#plan));
    if (!this.#plan) throw new Error("there is no guide to copy");
    /** @type {import("./markdown.js").Shown} */
    const shown = {
      plan: this.#plan,
      unlisted: this.#unlisted,
      uses: this.#uses,
      keeps: ({ element }) => !element?.hidden,
      keepsDependencies: !this.#results.querySelector(":scope > #dependencies[hidden]"),
    };
    return guideMarkdown(shown);
  }
}
