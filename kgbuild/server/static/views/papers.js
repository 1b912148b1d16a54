// Every paper, with search, and the place to add more.

import { get, url } from "../api.js";
import { counted, emptyState, fill, h, heading, paperLink, table, titleOf } from "../elements.js";
import { field } from "../forms.js";
import { listing } from "../listing.js";
import { uploader } from "./papers/uploader.js";

export async function show(main) {
  const summary = h("span");
  const problems = h("div");
  const chosen = new Set();
  const compare = h("a.button", { hidden: true });

  function tick(paper) {
    function onchange({ target }) {
      chosen[target.checked ? "add" : "delete"](paper.id);
      compare.hidden = !chosen.size;
      compare.href = url("/compare", { paper: [...chosen] });
      fill(compare, `Compare ${counted(chosen.size, "paper")}`);
    }
    const [label, checked] = [`Compare ${titleOf(paper)}`, chosen.has(paper.id)];
    return h("input", { type: "checkbox", "aria-label": label, checked, onchange });
  }

  async function showStatus() {
    const status = await get("/status");
    fill(summary, describe(status));
    fill(problems, status.problems.length > 0 && problemList(status.problems));
  }

  const columns = [
    { name: h("span.unseen", "Compare"), cell: tick, style: "tick" },
    { name: "Paper", cell: (paper) => [paperLink(paper), h("div.quiet", byline(paper))] },
    { name: "Year", cell: (paper) => paper.year, style: "number" },
    { name: "Statements", cell: (paper) => paper.statements, style: "number" },
    { name: "Measurements", cell: (paper) => paper.measurements, style: "number" },
    { name: "Results", cell: (paper) => paper.results, style: "number" },
  ];
  const placeholder = "Title, author, year, DOI or file";
  const [papers] = await Promise.all([
    listing({
      path: "/papers",
      filters: [field("Search", "search", { type: "search", placeholder }), compare],
      render: (items) => table(columns, items),
      empty: ({ search }) =>
        search
          ? emptyState("No paper matches", "Try fewer or shorter words.")
          : emptyState("No papers yet", "Drop some here, or run kgbuild ingest on a folder."),
    }),
    showStatus(),
  ]);
  const upload = await uploader(() => Promise.all([papers.refresh(), showStatus()]));
  fill(main, heading("Papers", summary), upload, problems, papers.element);
}

function describe(status) {
  return [
    counted(status.papers, "paper"),
    counted(status.statements, "statement"),
    counted(status.measurements, "measurement"),
    counted(status.results, "result"),
    counted(status.shared_entities, "shared entity", "shared entities"),
  ].join(" · ");
}

function byline({ authors, file }) {
  const names =
    authors.length > 3 ? `${authors.slice(0, 3).join(", ")} et al.` : authors.join(", ");
  return [names, file].filter(Boolean).join(" · ");
}

function problemList(problems) {
  const summary = h("summary", `${counted(problems.length, "note")} on files and corrections`);
  return h(
    "details.problems",
    summary,
    h(
      "ul",
      problems.map(({ message }) => h("li", message)),
    ),
  );
}
