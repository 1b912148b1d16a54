// Benchmark scores, ranked within each data set, split and metric.

import { get, url } from "../api.js";
import { emptyState, factLink, fill, h, heading, link, numberText, titleOf } from "../elements.js";
import { checkbox, entityField } from "../forms.js";
import { downloads, listing } from "../listing.js";

const COLUMNS = { Benchmark: "", Rank: "rank", Score: "score", Model: "model", Paper: "" };

export async function show(main) {
  const common = await get("/entities", { kind: "dataset", limit: 7 });
  const chip = ({ label }) => h("a.chip.dataset", { href: boardUrl(label) }, label);
  const { element } = await listing({
    path: "/leaderboard",
    size: 100,
    filters: [
      entityField("Data set", "dataset", "dataset", { type: "search" }),
      entityField("Metric", "metric", "metric", { type: "search" }),
      checkbox("Quoted baselines too", "baselines"),
      checkbox("Only checked scores", "accepted_only"),
    ],
    render: (rows, filters) => [
      h("div.toolbar", h("div.chips", common.items.map(chip)), downloads("/leaderboard", filters)),
      boards(rows),
    ],
    empty: (filters) =>
      Object.values(filters).some(Boolean)
        ? emptyState("No score matches", "Try another name, or fewer filters.")
        : emptyState("No scores yet", "They come from papers' tables.", link("/", "Add papers")),
  });
  const about = "Scores as papers report them. Each leads to its table cell or sentence.";
  fill(main, heading("Leaderboard", about), element);
}

const boardUrl = (dataset) => url("/leaderboard", { dataset });

function boards(rows) {
  const name = ({ dataset, split, metric }) => [dataset, split, metric].join("\n").toLowerCase();
  const column = ([text, style]) => h("th", { scope: "col", class: style }, text);
  const header = h("thead", h("tr", Object.entries(COLUMNS).map(column)));
  const bodies = [...Map.groupBy(rows, name).values()].map(board);
  return h("div.table.boards", { tabindex: 0 }, h("table", header, bodies));
}

function board(rows) {
  const [{ dataset, split, metric }] = rows;
  const name = h(
    "th",
    { scope: "rowgroup", rowspan: rows.length },
    link(boardUrl(dataset), dataset),
    h("span.quiet", ` ${[split, metric].filter(Boolean).join(" · ")}`),
  );
  return h(
    "tbody",
    rows.map((row, index) => h("tr", index === 0 && name, cells(row))),
  );
}

function cells(row) {
  const printed = row.printed !== row.score && h("div.quiet", `printed ${numberText(row.printed)}`);
  return [
    h("td.rank", row.rank),
    h("td.score", factLink(row.id, numberText(row.score)), printed),
    h("td", row.model, !row.is_own && h("span.quiet", " quoted")),
    h("td", titleOf(row)),
  ];
}
