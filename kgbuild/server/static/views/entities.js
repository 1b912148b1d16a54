// The problems, data sets, methods, metrics and materials that papers name.

import { emptyState, fill, heading, kindBadge, link, table } from "../elements.js";
import { choice, field } from "../forms.js";
import { listing } from "../listing.js";

const KINDS = [
  ["", "Every kind"],
  ["problem", "Problems"],
  ["dataset", "Data sets"],
  ["method", "Methods"],
  ["metric", "Metrics"],
  ["material", "Materials and other things"],
];
const COLUMNS = [
  { name: "Entity", cell: ({ id, label }) => link(`/entities/${id}`, label) },
  { name: "Kind", cell: ({ kind }) => kindBadge(kind) },
  { name: "Papers", cell: ({ papers }) => papers, style: "number" },
];

export async function show(main) {
  const { element } = await listing({
    path: "/entities",
    filters: [field("Search", "search", { type: "search" }), choice("Kind", "kind", KINDS)],
    render: (entities) => table(COLUMNS, entities),
    empty: ({ search, kind }) =>
      search || kind
        ? emptyState("No entity matches", "Try fewer words, or every kind.")
        : emptyState("No entities yet", "They come from papers.", link("/", "Add papers")),
  });
  fill(main, heading("Entities", "What papers name, the most widely shared first."), element);
}
