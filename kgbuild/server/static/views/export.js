// The graph, or one paper, as a file.

import { get, request, save, url } from "../api.js";
import { counted, emptyState, fill, h, heading, link } from "../elements.js";
import { checkbox, choice, field, inAddress, loader, valuesOf } from "../forms.js";

const FORMATS = [
  ["turtle", "Turtle (RDF)"],
  ["ntriples", "N-Triples (RDF)"],
  ["jsonld", "JSON-LD (RDF)"],
  ["graphml", "GraphML, for Gephi or Cytoscape"],
  ["orkg-json", "ORKG: a request for each paper"],
  ["orkg-csv", "ORKG: CSV import"],
];

export async function show(main) {
  const paper = inAddress("paper");
  const { total } = await get("/papers", { limit: 1 });
  if (!total) {
    const empty = emptyState("Nothing to export", "The graph is empty.", link("/", "Add papers"));
    return fill(main, heading("Export"), empty);
  }
  const outcome = h("div", { "aria-live": "polite" });
  const forOrkg = h(
    "div.fields",
    field("Research field, by its ORKG ID", "research_field", { placeholder: "R11 (Science)" }),
    checkbox("Leave out the papers that ORKG would refuse", "partial"),
  );
  const form = h(
    "form.panel",
    choice("Format", "format", FORMATS),
    forOrkg,
    field("Least confidence, from 0 to 1", "min_confidence", { type: "number", step: "any" }),
    checkbox("Only facts that I have accepted, edited or added", "accepted_only"),
    checkbox("Leave out the evidence, which quotes the papers", "without_evidence"),
    h("div.actions", h("button.primary", "Download")),
    outcome,
  );

  const download = loader(outcome, async () => {
    const { without_evidence, ...options } = valuesOf(form);
    fill(outcome, h("p.quiet", "Writing the file…"));
    const parameters = { ...options, paper, evidence: without_evidence && "false" };
    await save(await request("GET", url("/api/export", parameters)));
  });
  const showOptions = () => (forOrkg.hidden = !valuesOf(form).format.startsWith("orkg"));
  form.addEventListener("change", showOptions);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    download();
  });
  showOptions();
  const one = paper && (await get(`/papers/${encodeURIComponent(paper)}`));
  const scope = one
    ? one.metadata.title || one.file
    : `The whole graph: ${counted(total, "paper")}`;
  fill(main, heading("Export", scope), form);
}
