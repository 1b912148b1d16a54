// Measurements across papers, by what they measure and by value.

import {
  emptyState,
  factLink,
  fill,
  h,
  heading,
  link,
  quantityText,
  table,
  titleOf,
} from "../elements.js";
import { field } from "../forms.js";
import { listing } from "../listing.js";

const COLUMNS = [
  { name: "Of", cell: (row) => row.entity },
  { name: "Property", cell: (row) => row.property },
  {
    name: "Value",
    cell: (row) => factLink(row.id, quantityText(row) || row.quantity),
    style: "value",
  },
  {
    name: "Evidence",
    cell: (row) => [row.evidence, h("div.quiet", source(row))],
    style: "wide",
  },
];

const source = (row) => titleOf(row) + (row.page ? `, page ${row.page}` : "");

export async function show(main) {
  const number = { type: "number", step: "any" };
  const { element } = await listing({
    path: "/measurements",
    filters: [
      field("Of", "entity", { placeholder: "film" }),
      field("Property", "property", { placeholder: "temperature" }),
      field("From", "low", number),
      field("To", "high", number),
      field("In unit", "unit", { placeholder: "K" }),
    ],
    render: (rows) => table(COLUMNS, rows),
    empty: (filters) =>
      Object.values(filters).some(Boolean)
        ? emptyState("No measurement matches", "Without a unit, From and To match bare numbers.")
        : emptyState("No measurements yet", "They come from papers.", link("/", "Add papers")),
  });
  const about = "Name a unit to convert values to it. A value leads to its sentence.";
  fill(main, heading("Measurements", about), element);
}
