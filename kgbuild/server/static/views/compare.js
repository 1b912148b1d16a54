// Papers side by side.

import { get, url } from "../api.js";
import {
  button,
  counted,
  emptyState,
  factLink,
  fill,
  h,
  heading,
  link,
  paperLink,
  titleOf,
} from "../elements.js";
import { checkbox, debounced, entityField, field, loader, setAddress, valuesOf } from "../forms.js";
import { downloads } from "../listing.js";

const MOST_VALUES = 5;

export async function show(main) {
  const paperIds = new Set(new URLSearchParams(location.search).getAll("paper"));
  const results = h("div.results");
  const form = h(
    "form.filters",
    entityField("The papers on a problem", "problem", "problem", { type: "search" }),
    paperPicker((id) => {
      paperIds.add(id);
      refresh();
    }),
    checkbox("Rows that only one paper fills", "every_row"),
    checkbox("Only checked facts", "accepted_only"),
  );

  const refresh = loader(results, async () => {
    const parameters = { ...valuesOf(form), paper: [...paperIds] };
    setAddress(parameters);
    if (!parameters.problem && !paperIds.size) return suggestions();
    const comparison = await get("/compare", parameters);
    const { papers, hidden_rows } = comparison;

    // The problem gives way to a list of the papers that stay.
    function drop({ id }) {
      for (const paper of papers) paperIds.add(paper.id);
      paperIds.delete(id);
      form.elements.problem.value = "";
      refresh();
    }

    const hidden = hidden_rows ? `; ${counted(hidden_rows, "row")} of one paper left out` : "";
    const summary = h("span.quiet", counted(papers.length, "paper") + hidden);
    return [h("div.toolbar", summary, downloads("/compare", parameters)), grid(comparison, drop)];
  });

  const refreshSoon = debounced(refresh);
  form.addEventListener("input", ({ target }) => target.name && refreshSoon());
  form.addEventListener("submit", (event) => event.preventDefault());
  await refresh();
  const about = "Like properties share a row and a unit. A value leads to its evidence.";
  fill(main, heading("Compare", about), form, results);
}

function paperPicker(onPick) {
  const element = field("Add a paper", "", { type: "search", placeholder: "Title or author" });
  const input = element.querySelector("input");
  const matches = h("div.matches");

  function pick({ id }) {
    input.value = "";
    input.focus();
    search();
    onPick(id);
  }

  const search = loader(matches, async () => {
    if (!input.value.trim()) return null;
    const { items } = await get("/papers", { search: input.value, limit: 8 });
    const options = items.map((paper) => button(titleOf(paper), () => pick(paper), "match"));
    return items.length ? options : h("p.quiet", "No paper matches.");
  });
  input.addEventListener("input", debounced(search));
  return h("div.picker", element, matches);
}

async function suggestions() {
  const { items } = await get("/entities", { kind: "problem", limit: 8 });
  const chip = ({ label }) =>
    h("a.chip.problem", { href: url("/compare", { problem: label }) }, label);
  const start = items.length ? h("div.chips", items.map(chip)) : link("/", "Add papers");
  return emptyState("Nothing to compare yet", "Name a research problem, or pick papers.", start);
}

function grid({ papers, rows }, drop) {
  const column = (paper) =>
    h(
      "th",
      { scope: "col" },
      paperLink(paper),
      h(
        "div.quiet",
        paper.file,
        " ",
        button("Leave out", () => drop(paper), "small"),
      ),
    );
  const line = ({ name, unit, cells }) =>
    h(
      "tr",
      h("th", { scope: "row" }, name, unit && h("span.quiet", ` (${unit})`)),
      cells.map((values) => h("td", cell(values))),
    );
  const header = h("thead", h("tr", h("td"), papers.map(column)));
  const body = h("tbody", rows.filter(({ name }) => name !== "Title").map(line));
  return h("div.table.comparison", { tabindex: 0 }, h("table", header, body));
}

function cell(values) {
  const lines = values.map(({ text, fact_id, note }) =>
    h("div", fact_id ? factLink(fact_id, text) : text, note && h("span.quiet", ` ${note}`)),
  );
  const rest = lines.splice(MOST_VALUES);
  return [lines, rest.length > 0 && h("details", h("summary", `${rest.length} more`), rest)];
}
