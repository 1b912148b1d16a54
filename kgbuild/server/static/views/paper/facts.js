// A paper's facts in one shape: each with its `kind`, its editable `values` and a `summary`.

import { numberText } from "../../elements.js";

export const UNITS = [
  "research-problem",
  "approach",
  "model",
  "code",
  "dataset",
  "experimental-setup",
  "hyperparameters",
  "baselines",
  "results",
  "tasks",
  "experiments",
  "ablation-analysis",
];

export const unitLabel = (unit) => unit[0].toUpperCase() + unit.slice(1).replace("-", " ");

/** These take only an object. */
export const isFixedUnit = (unit) => unit === "research-problem" || unit === "code";

export function factsOf(paper, sharedEntities) {
  const named = new Map([...paper.terms, ...paper.entities].map((each) => [each.id, each]));
  const shared = new Map(sharedEntities.map((entity) => [entity.id, entity]));
  const label = (id) => named.get(id)?.label ?? "";
  const entitiesIn = (term) => named.get(term)?.entities ?? [];

  function shaped(fact, kind, values, words, entityIds) {
    const entities = entityIds.map((id) => shared.get(id)).filter(Boolean);
    return { ...fact, kind, values, entities, summary: words.filter(Boolean).join(" · ") };
  }

  function statement(fact) {
    const [subject, predicate, object] = [label(fact.subject), fact.predicate, label(fact.object)];
    const values = isFixedUnit(fact.unit) ? { object } : { subject, predicate, object };
    const words = [subject || unitLabel(fact.unit), values.predicate, object];
    return shaped(fact, "statement", values, words, entitiesIn(fact.object));
  }

  function measurement(fact) {
    const values = { entity: label(fact.term), property: fact.property ?? "", quantity: fact.text };
    return shaped(fact, "measurement", values, Object.values(values), entitiesIn(fact.term));
  }

  function result(fact) {
    const stated = {
      model: label(fact.model),
      dataset: label(fact.dataset),
      split: fact.split ?? "",
      metric: label(fact.metric),
      score: numberText(fact.score),
    };
    const values = { ...stated, own: fact.is_own ? "yes" : "no" };
    const entityIds = [fact.model, fact.dataset, fact.metric];
    return shaped(fact, "result", values, Object.values(stated), entityIds);
  }

  return {
    statements: paper.statements.map(statement),
    measurements: paper.measurements.map(measurement),
    results: paper.results.map(result),
  };
}
