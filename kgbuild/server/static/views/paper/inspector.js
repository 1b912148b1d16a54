// The card under the text: the chosen fact, and what can be done with it.

import { button, counted, entityChip, h, quantityText } from "../../elements.js";

/** `press` runs the command of a key. */
export function inspector(fact, facts, press) {
  const command = (label, key, style) =>
    button([label, h("kbd", key.toUpperCase())], () => press(key), style);
  if (!fact) {
    const checked = facts.filter(({ review }) => review !== "unreviewed").length;
    const advice = facts.length
      ? `${checked} of ${counted(facts.length, "fact")} checked. Choose one to see its evidence.`
      : "No facts were found in this paper. Select some words and add one.";
    return h("div.actions", h("p.quiet", advice), facts.length > 0 && command("Start", "j"));
  }
  return [
    h("p.claim", fact.summary),
    h(
      "div.chips",
      h("p.quiet", details(fact).filter(Boolean).join(" · ")),
      fact.entities.map(entityChip),
    ),
    fact.evidence?.context && h("p.quiet.context", fact.evidence.context),
    h(
      "div.actions",
      command("Accept", "a", "accept"),
      command("Reject", "r", "reject"),
      command("Edit", "e"),
      command("Previous", "k"),
      command("Next", "j"),
    ),
  ];
}

function details({ kind, review, confidence, evidence, quantity, qualifiers = [], is_own }) {
  return [
    kind[0].toUpperCase() + kind.slice(1),
    quantity && reading(quantity),
    ...qualifiers,
    is_own === false && "quoted from other work",
    review === "unreviewed" ? `confidence ${confidence.toFixed(2)}` : `${review} by you`,
    evidence ? evidence.page && `page ${evidence.page}` : "no evidence was given",
  ];
}

/** How the printed quantity was understood, so that a wrong reading shows. */
function reading(quantity) {
  const { si_value, si_low, si_high, si_unit } = quantity;
  const written = quantityText(quantity);
  if (!written) return "kept as text";
  const unit = si_unit === "dimensionless" ? null : si_unit;
  const inSi = quantityText({ value: si_value, low: si_low, high: si_high, unit });
  return inSi && inSi !== written ? `read as ${written} (${inSi})` : `read as ${written}`;
}
