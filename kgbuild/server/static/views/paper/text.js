// A paper's text, with the evidence for its facts marked.

import { fill, h, reveal } from "../../elements.js";

export class PaperText {
  /** The elements that hold text directly, in order, each with its `start` and `end`. */
  #leaves = [];
  #marked = new Set();

  /** `onChoose` is given the IDs of the facts that the clicked words state. */
  constructor(paper, onChoose) {
    // Offsets count code points, while a JavaScript string counts UTF-16 units.
    this.characters = Array.from(paper.text);
    this.element = h("article.text", { tabindex: 0, "aria-label": "The paper's text" });
    this.#layOut(paper);
    this.element.addEventListener("click", ({ target }) => {
      const ids = target.closest("[data-facts]")?.dataset.facts;
      if (ids && getSelection().isCollapsed) onChoose(ids.split(" "));
    });
  }

  highlight(facts, chosen) {
    const marks = new Map([...this.#marked].map((leaf) => [leaf, []]));
    for (const mark of facts.flatMap((fact) => marksOf(fact, chosen))) {
      for (const leaf of this.#leavesUnder(mark)) {
        if (!marks.has(leaf)) marks.set(leaf, []);
        marks.get(leaf).push(mark);
      }
    }
    for (const [leaf, own] of marks) fill(leaf.element, this.#pieces(leaf, own));
    this.#marked = new Set(marks.keys());
    const evidence =
      this.element.querySelector("mark.chosen") ?? this.element.querySelector(".chosen");
    if (!evidence) return;
    reveal(evidence, this.element);
    evidence.scrollIntoView({ block: "nearest", inline: "nearest" }); // For a wide table.
  }

  #layOut({ title, headings, page_starts }) {
    const tags = new Map(headings.map(({ span, level }) => [span.start, level > 1 ? "h4" : "h3"]));
    if (title) tags.set(title.start, "h2");
    const pages = [...page_starts];
    let rows = null;
    for (const line of this.#split({ start: 0, end: this.characters.length }, "\n")) {
      const cells = this.#split(line, "\t");
      if (cells.length > 1) {
        if (!rows) this.element.append(h("div.table", h("table", (rows = h("tbody")))));
        rows.append(
          h(
            "tr",
            cells.map((cell) => this.#leaf("td", cell)),
          ),
        );
        continue;
      }
      rows = null;
      if (line.start === line.end) continue;
      const block = this.element.appendChild(this.#leaf(tags.get(line.start) ?? "p", line));
      while (pages[0]?.[0] <= line.start) block.dataset.page = pages.shift()[1];
    }
  }

  #split({ start, end }, separator) {
    const parts = [{ start, end }];
    for (let at = start; at < end; at++) {
      if (this.characters[at] !== separator) continue;
      parts.at(-1).end = at;
      parts.push({ start: at + 1, end });
    }
    return parts;
  }

  #leaf(tag, { start, end }) {
    const element = h(tag, this.#slice(start, end));
    this.#leaves.push({ element, start, end });
    return element;
  }

  #slice(start, end) {
    return this.characters.slice(start, end).join("");
  }

  *#leavesUnder({ start, end }) {
    let [low, high] = [0, this.#leaves.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#leaves[middle].end <= start) low = middle + 1;
      else high = middle;
    }
    for (; this.#leaves[low]?.start < end; low++) yield this.#leaves[low];
  }

  /** Marks overlap, so the text is cut wherever one starts or ends. */
  #pieces(leaf, marks) {
    const edges = marks.flatMap(({ start, end }) => [start, end]);
    const inner = edges.filter((edge) => edge > leaf.start && edge < leaf.end);
    const cuts = [...new Set([leaf.start, ...inner, leaf.end])].sort((a, b) => a - b);
    return cuts.slice(1).map((end, index) => {
      const over = marks.filter((mark) => mark.start <= cuts[index] && end <= mark.end);
      return piece(this.#slice(cuts[index], end), over);
    });
  }
}

/** The words that state a fact and, for the chosen one, its whole sentence too. */
function marksOf(fact, chosen) {
  if (!fact.evidence) return [];
  const { span, highlights } = fact.evidence;
  const isChosen = fact === chosen;
  const words = (highlights.length ? highlights : [span]).map((part) => ({
    ...part,
    fact,
    isChosen,
  }));
  return isChosen ? [...words, { ...span, isChosen }] : words;
}

function piece(text, marks) {
  const stating = marks.filter((mark) => mark.fact);
  const inChosenSentence = marks.some((mark) => mark.isChosen);
  if (!stating.length) return inChosenSentence ? h("span.chosen", text) : text;
  const chosen = stating.find((mark) => mark.isChosen);
  const ids = [...new Set(stating.map((mark) => mark.fact.id))].join(" ");
  if (inChosenSentence && !chosen) return h("span.chosen", { "data-facts": ids }, text);
  const { kind } = (chosen ?? stating.at(-1)).fact;
  return h(`mark.${kind}${chosen ? ".chosen" : ""}`, { "data-facts": ids }, text);
}
