// One entity: its neighbourhood, its measurements, and the papers that share it.

import { get, send, url } from "../api.js";
import {
  button,
  counted,
  entityChip,
  fill,
  h,
  heading,
  kindBadge,
  paperLink,
  table,
  titleOf,
} from "../elements.js";
import { dialog, entityField, field } from "../forms.js";
import { listing } from "../listing.js";
import { drawNeighbourhood } from "./entity/picture.js";
import { showMeasurements } from "./entity/plot.js";

export async function show(main, id) {
  const path = `/entities/${encodeURIComponent(id)}`;
  const [entity, around] = await Promise.all([get(path), get(`${path}/neighbourhood`)]);
  const columns = [
    { name: "Paper", cell: ({ paper }) => paperLink(paper) },
    { name: "Year", cell: ({ paper }) => paper.year, style: "number" },
    { name: "Mentions", cell: ({ mentions }) => mentions, style: "number" },
    {
      name: h("span.unseen", "Correct"),
      cell: ({ paper }) => button("Split off", () => split(entity, paper), "small"),
      style: "number",
    },
  ];
  const papers = await listing({ path: `${path}/papers`, render: (rows) => table(columns, rows) });
  const picture = h("div.picture", { role: "img", "aria-label": "The papers and entities below" });
  const measurements = h("section");
  const about = [kindBadge(entity.kind), ` named by ${counted(entity.papers, "paper")}`];
  const section = (title, ...content) => h("section", h("h2", title), content);
  const chips = (label, entities) =>
    entities.length > 0 && h("div.chips", h("span.quiet", label), entities.map(entityChip));
  fill(
    main,
    heading(
      entity.label,
      about,
      tableLink(entity),
      button("Merge into…", () => merge(entity)),
    ),
    chips("Close names", entity.close_matches),
    section(
      "Neighbourhood",
      picture,
      chips(
        "Named with",
        around.entities.map((n) => n.entity),
      ),
    ),
    section("Measurements", measurements),
    section("Papers", papers.element),
  );
  drawNeighbourhood(picture, entity, around);
  await showMeasurements(measurements, `${path}/series`);
}

function tableLink({ kind, label }) {
  const [text, href] =
    {
      problem: ["Compare its papers", url("/compare", { problem: label })],
      dataset: ["Leaderboard", url("/leaderboard", { dataset: label })],
      metric: ["Leaderboard", url("/leaderboard", { metric: label })],
    }[kind] ?? [];
  return text && h("a.button", { href }, text);
}

async function merge({ id, kind, label }) {
  const made = await dialog({
    title: `Merge “${label}”`,
    verb: "Merge",
    content: [
      h("p", "In every paper, it becomes another name of the entity that you choose."),
      entityField("Into", "into", kind, { required: true }),
    ],
    submit: ({ into }) => send("POST", `/entities/${id}/merge`, { into: `${kind}:${into}` }),
  });
  if (made) location.assign("/corrections");
}

async function split({ id, label }, paper) {
  const made = await dialog({
    title: `Split “${label}”`,
    verb: "Split off",
    content: [
      h("p", `“${titleOf(paper)}” means another thing by this name.`),
      field("What that thing is called (optional)", "name"),
    ],
    submit: ({ name }) => send("POST", `/entities/${id}/split`, { paper: paper.id, name }),
  });
  if (made) location.assign("/corrections");
}
