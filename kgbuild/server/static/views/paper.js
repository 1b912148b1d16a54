// One paper's text beside its facts, for checking them one by one.

import { get, send, url } from "../api.js";
import { button, fill, h, link, notify } from "../elements.js";
import { inAddress, setAddress } from "../forms.js";
import { addFact, editFact, editMetadata, removePaper } from "./paper/editing.js";
import { factsOf } from "./paper/facts.js";
import { inspector } from "./paper/inspector.js";
import { Outline } from "./paper/outline.js";
import { PaperText } from "./paper/text.js";

export async function show(main, id) {
  const path = `/papers/${encodeURIComponent(id)}`;
  const [paper, text, entities] = await Promise.all(
    ["", "/text", "/entities"].map((part) => get(path + part)),
  );
  const view = new PaperView(main, paper, text);
  view.showFacts(paper, entities);
  view.choose(inAddress("fact"));
  get(`${path}/related`, { limit: 8 }).then((related) => view.outline.showRelated(paper, related));
}

class PaperView {
  facts = [];
  chosen = null;
  made = []; // This visit's corrections, for undoing.
  work = Promise.resolve();
  awaitsEditor = false; // Letters typed before the editor opens are no commands.

  constructor(main, paper, text) {
    this.path = `/papers/${paper.id}`;
    this.header = h("header.heading");
    this.card = h("section.inspector", { "aria-label": "The chosen fact" });
    this.text = new PaperText(text, (ids) => this.chooseAmong(ids));
    this.outline = new Outline((id) => this.choose(id));
    const reader = h("div.reader", this.text.element, this.card);
    fill(main, this.header, h("div.panes", reader, this.outline.element));
    addEventListener("keydown", (event) => this.onKey(event));
  }

  commands = {
    a: () => this.judge("accept", "Accepted"),
    r: () => this.judge("reject", "Rejected"),
    e: () => this.edit(),
    u: () => this.undo(),
    j: () => this.step(1),
    k: () => this.step(-1),
  };

  /** In turn, so that a quick second key meets the fact that follows the first. */
  run(command) {
    const failed = (error) => notify(error.message, { isError: true });
    this.work = this.work.then(command).catch(failed);
  }

  onKey(event) {
    const arrows = event.target.closest(".fact") ? { ArrowDown: "j", ArrowUp: "k" } : {};
    const key = arrows[event.key] ?? event.key.toLowerCase();
    const isHeldDown = event.repeat && key !== "j" && key !== "k";
    const isForBrowser = event.ctrlKey || event.metaKey || event.altKey;
    const isForDialog = this.awaitsEditor || document.querySelector("dialog");
    if (!this.commands[key] || isHeldDown || isForBrowser || isForDialog) return;
    event.preventDefault();
    this.awaitsEditor = key === "e";
    this.run(this.commands[key]);
  }

  showFacts(paper, entities) {
    this.paper = paper;
    this.facts = this.outline.show(factsOf(paper, entities), entities);
    fill(this.header, titleBlock(paper), this.actions());
  }

  actions() {
    const action = (label, command) => button(label, () => this.run(command));
    const href = url("/export", { paper: this.paper.id });
    return h(
      "div.actions",
      action("Add a fact", () => this.add()),
      action("Edit details", () => this.editDetails()),
      h("a.button", { href }, "Export"),
      action("Remove", () => removePaper(this.paper)),
    );
  }

  choose(id) {
    this.chosen = this.facts.find((fact) => fact.id === id) ?? null;
    setAddress({ fact: this.chosen?.id });
    const press = (key) => this.run(this.commands[key]);
    fill(this.card, inspector(this.chosen, this.facts, press));
    this.outline.choose(this.chosen);
    this.text.highlight(this.facts, this.chosen);
  }

  /** Clicking the same words again moves on to the next fact that they state. */
  chooseAmong(ids) {
    this.choose(ids[(ids.indexOf(this.chosen?.id) + 1) % ids.length]);
  }

  step(by) {
    const next = this.facts[this.chosen ? this.facts.indexOf(this.chosen) + by : 0];
    if (next) this.choose(next.id);
  }

  async judge(verdict, done) {
    const fact = this.chosen;
    if (!fact) return;
    const following = this.facts.slice(this.facts.indexOf(fact) + 1).map(({ id }) => id);
    const correction = await send("POST", `/facts/${fact.id}/${verdict}`);
    await this.record(correction, `${done}: ${fact.summary}`, [...following, fact.id]);
  }

  async edit() {
    this.awaitsEditor = false;
    const correction = this.chosen && (await editFact(this.chosen));
    if (correction) await this.record(correction, "Saved", [this.chosen.id]);
  }

  async add() {
    const added = await addFact(this.paper, getSelection().toString());
    if (added) await this.record(added.correction, "Added", [added.id]);
  }

  async editDetails() {
    const correction = await editMetadata(this.paper);
    if (correction) await this.record(correction, "Saved", [this.chosen?.id]);
  }

  async undo() {
    const last = this.made.pop();
    if (!last) return notify("Nothing was changed in this visit. Corrections lists earlier ones.");
    await send("DELETE", `/corrections/${last.number}`);
    await this.reload([last.factId]);
    notify("Undone");
  }

  async record({ number }, message, wanted) {
    this.made.push({ number, factId: this.chosen?.id });
    await this.reload(wanted);
    notify(message, { action: button("Undo", () => this.run(this.commands.u)) });
  }

  /** Chooses the first of the `wanted` facts that is still there. */
  async reload(wanted) {
    this.showFacts(...(await Promise.all([get(this.path), get(`${this.path}/entities`)])));
    const present = new Set(this.facts.map((fact) => fact.id));
    this.choose(wanted.find((id) => present.has(id)));
  }
}

function titleBlock({ file, metadata: { title, authors, year, venue, doi } }) {
  const doiLink = doi && link(`https://doi.org/${encodeURIComponent(doi)}`, doi);
  const details = [authors.join(", "), year, venue, doiLink, file].filter(Boolean);
  const line = details.map((detail, index) => [index > 0 && " · ", detail]);
  return h("div", h("h1", title || file), h("p.quiet", line));
}
