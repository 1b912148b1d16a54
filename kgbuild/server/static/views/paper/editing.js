// The dialogs that change a paper. Each resolves to the service's answer, or to nothing.

import { send } from "../../api.js";
import { fill, h } from "../../elements.js";
import { choice, dialog, field } from "../../forms.js";
import { UNITS, isFixedUnit, unitLabel } from "./facts.js";

const LABELS = {
  subject: "Subject (empty for the top of its unit)",
  entity: "What is measured",
  dataset: "Data set",
  own: "The paper's own score (yes or no)",
  authors: "Authors (with semicolons between)",
  doi: "DOI",
  quote: "Words from the sentence that states it",
};
const NEW_FIELDS = {
  statement: ["subject", "predicate", "object"],
  measurement: ["entity", "property", "quantity"],
  result: ["model", "dataset", "split", "metric", "score"],
};

function textField(name, value = "") {
  return field(LABELS[name] ?? name[0].toUpperCase() + name.slice(1), name, { value });
}

/** Sends only what was changed, so that only that is marked as the user's. */
function editDialog(title, path, values, quote) {
  return dialog({
    title,
    content: [quote, Object.entries(values).map((entry) => textField(...entry))],
    submit(typed) {
      const changes = Object.entries(typed).filter(([name, text]) => text !== values[name]);
      return changes.length ? send("PATCH", path, Object.fromEntries(changes)) : undefined;
    },
  });
}

export function editFact({ id, kind, values, evidence }) {
  const quote = evidence && h("blockquote", evidence.text);
  return editDialog(`Edit the ${kind}`, `/facts/${id}`, values, quote);
}

export function editMetadata({ id, metadata: { title, authors, year, doi, venue } }) {
  const entries = Object.entries({ title, authors: authors.join("; "), year, doi, venue });
  const values = Object.fromEntries(entries.map(([name, value]) => [name, String(value ?? "")]));
  return editDialog("Edit the paper's details", `/papers/${id}`, values);
}

export function addFact(paper, selectedWords) {
  const kinds = Object.keys(NEW_FIELDS).map((kind) => [kind, unitLabel(kind)]);
  const kindChoice = choice("Kind", "kind", kinds, "measurement");
  const unitChoice = choice(
    "Unit",
    "unit",
    UNITS.map((unit) => [unit, unitLabel(unit)]),
    "model",
  );
  const [unitPlace, fields] = [h("div.fields"), h("div.fields")];
  const chosen = (element) => element.querySelector("select").value;

  function showFields() {
    const isStatement = chosen(kindChoice) === "statement";
    const isFixed = isStatement && isFixedUnit(chosen(unitChoice));
    if (isStatement !== unitPlace.contains(unitChoice)) fill(unitPlace, isStatement && unitChoice);
    const names = isFixed ? ["object"] : NEW_FIELDS[chosen(kindChoice)];
    fill(
      fields,
      names.map((name) => textField(name)),
    );
  }

  for (const element of [kindChoice, unitChoice]) element.addEventListener("change", showFields);
  showFields();
  return dialog({
    title: "Add a fact",
    verb: "Add",
    content: [kindChoice, unitPlace, fields, textField("quote", selectedWords)],
    submit({ kind, quote, ...typed }) {
      const values = Object.fromEntries(Object.entries(typed).filter(([, text]) => text));
      return send("POST", `/papers/${paper.id}/facts`, { kind, quote, values });
    },
  });
}

export async function removePaper(paper) {
  const removed = await dialog({
    title: "Remove this paper?",
    verb: "Remove",
    content: h("p", "Its facts leave the graph. If you add it again, your corrections come back."),
    submit: () => send("DELETE", `/papers/${paper.id}`),
  });
  if (removed) location.assign("/");
}
