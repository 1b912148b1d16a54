// Benchmark scores, ranked within each data set, split and metric.

import { url } from "../api.js";
import { emptyState, factLink, fill, h, heading, link, numberText } from "../elements.js";
import { table, titleOf } from "../elements.js";
import { checkbox, entityField } from "../forms.js";
import { downloads, listing } from "../listing.js";

const COLUMNS = [
  { name: "Rank", cell: (row) => row.rank, style: "rank" },
  { name: "Score", cell: (row) => factLink(row.id, numberText(row.score)), style: "score" },
  {
    name: "Model",
    cell: (row) => [row.model, !row.is_own && h("span.quiet", " quoted")],
    style: "model",
  },
  { name: "Paper", cell: titleOf },
];

export async function show(main) {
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
      h("div.toolbar", h("span"), downloads("/leaderboard", filters)),
      [...Map.groupBy(rows, boardName).values()].map(board),
    ],
    empty: (filters) =>
      Object.values(filters).some(Boolean)
        ? emptyState("No score matches", "Try another name, or fewer filters.")
        : emptyState("No scores yet", "They come from papers' tables.", link("/", "Add papers")),
  });
  const about = "Scores as papers report them. Each leads to its table cell or sentence.";
  fill(main, heading("Leaderboard", about), element);
}

const boardName = ({ dataset, split, metric }) => JSON.stringify([dataset, split, metric]);

function board(rows) {
  const [{ dataset, split, metric }] = rows;
  const details = h("span.quiet", ` ${split ?? "split not stated"} · ${metric}`);
  const title = h("h2", link(url("/leaderboard", { dataset }), dataset), details);
  return h("section.board", title, table(COLUMNS, rows));
}
