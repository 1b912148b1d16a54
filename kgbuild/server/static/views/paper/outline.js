// A paper's contribution tree, measurements, results and links to other papers.

import { url } from "../../api.js";
import { button, entityChip, fill, h, paperLink, reveal } from "../../elements.js";
import { UNITS, isFixedUnit, unitLabel } from "./facts.js";

const SECTIONS = ["Contribution", "Measurements", "Results", "Links"];
const MOST_SHARED = 30;

export class Outline {
  #rows = new Map();
  #related = h("div", h("p.quiet", "Looking for related papers…"));

  constructor(onChoose) {
    this.onChoose = onChoose;
    this.tabs = h("nav.jumps", { "aria-label": "Kinds of fact" });
    this.list = h("div.lists");
    this.element = h("aside.outline", { "aria-label": "Facts" }, this.tabs, this.list);
  }

  /** Returns the facts in the order in which they are shown. */
  show({ statements, measurements, results }, entities) {
    this.#rows.clear();
    const contents = [
      this.#tree(statements),
      this.#flat(measurements, "No measurement was found.", measurementRow),
      this.#flat(results, "No benchmark score was found.", resultRow),
      [sharedEntities(entities), h("h3", "Related papers"), this.#related],
    ];
    const counts = [statements.length, measurements.length, results.length];
    const sections = SECTIONS.map((name, at) => h("section", h("h2", name), contents[at]));
    const jump = (name, at) =>
      button([name, h("small", counts[at])], () => sections[at].scrollIntoView(), "jump");
    const { scrollTop } = this.list;
    fill(this.tabs, SECTIONS.map(jump));
    fill(this.list, sections).scrollTop = scrollTop;
    return [...this.#rows.keys()];
  }

  showRelated(paper, related) {
    if (!related.length) return fill(this.#related, h("p.quiet", "No other paper is related."));
    const item = ({ paper: other, shared }) =>
      h("li", paperLink(other), h("div.quiet", shared.slice(0, 4).join(", ")));
    const ids = [paper, ...related.slice(0, 3).map((each) => each.paper)].map(({ id }) => id);
    const compare = h("a.button", { href: url("/compare", { paper: ids }) }, "Compare the closest");
    fill(this.#related, h("ol.related", related.map(item)), compare);
  }

  /** Only one row is a stop for the Tab key; arrows move between them. */
  choose(chosen) {
    const stop = this.#rows.get(chosen) ?? this.#rows.values().next().value;
    for (const [fact, row] of this.#rows) {
      row.tabIndex = row === stop ? 0 : -1;
      row.setAttribute("aria-current", fact === chosen);
    }
    if (!chosen) return;
    stop.focus({ preventScroll: true });
    reveal(stop, this.list);
  }

  #row(fact, content) {
    const review = fact.review !== "unreviewed" && h("span.review", fact.review);
    const row = button([h("span.words", content), review], () => this.onChoose(fact.id), "fact");
    row.classList.add(fact.kind);
    this.#rows.set(fact, row);
    return row;
  }

  #flat(facts, whenEmpty, content) {
    if (!facts.length) return h("p.quiet", whenEmpty);
    return h(
      "ul",
      facts.map((fact) => h("li", this.#row(fact, content(fact)))),
    );
  }

  #tree(statements) {
    if (!statements.length) return h("p.quiet", "No contribution was found.");
    // A term with two parents shows its children under the first.
    const branch = (unit, subject) => {
      const children = statements.filter((fact) => fact.unit === unit && fact.subject === subject);
      const item = (fact) =>
        !this.#rows.has(fact) &&
        h("li", this.#row(fact, statementRow(fact)), branch(unit, fact.object));
      const items = children.map(item).filter(Boolean);
      return items.length > 0 && h("ul", items);
    };
    const units = UNITS.filter((unit) => statements.some((fact) => fact.unit === unit));
    return units.map((unit) => [h("h3", unitLabel(unit)), branch(unit, null)]);
  }
}

function statementRow({ unit, predicate, values }) {
  return h("span", !isFixedUnit(unit) && h("span.quiet", `${predicate} `), values.object);
}

function measurementRow({ values: { entity, property, quantity } }) {
  const what = h("span", entity, property && h("span.quiet", ` ${property}`));
  return [what, h("b", quantity)];
}

function resultRow({ is_own, values: { model, dataset, split, metric, score } }) {
  const where = [dataset, split, metric, !is_own && "quoted"].filter(Boolean).join(" · ");
  return [h("span", model, h("span.quiet", ` ${where}`)), h("b", score)];
}

function sharedEntities(entities) {
  const shared = entities.filter(({ papers }) => papers > 1).sort((a, b) => b.papers - a.papers);
  const chips = h("div.chips", shared.slice(0, MOST_SHARED).map(entityChip));
  const rest = shared.slice(MOST_SHARED).map(entityChip);
  return [
    h("h3", "Shared with other papers"),
    shared.length ? chips : h("p.quiet", "No other paper names any of its entities."),
    rest.length > 0 && h("details", h("summary", `${rest.length} more`), h("div.chips", rest)),
  ];
}
