// An entity, its papers and their other entities, in three columns so that no label hides another.

import { colour, titleOf } from "../../elements.js";
import cytoscape from "../../vendor/cytoscape/cytoscape.esm.min.js";

const ROW_HEIGHT = 36;
const COLUMN_X = [0, 370, 800];

export function drawNeighbourhood(container, entity, { papers, entities }) {
  const rows = Math.max(papers.length, entities.length, 3);
  const place = (column, index, count) => ({
    x: COLUMN_X[column],
    y: ((index + 0.5) / count) * rows * ROW_HEIGHT,
  });
  // Each stands near its papers, which keeps most edges from crossing.
  const rank = new Map(papers.map(({ paper }, index) => [paper.id, index]));
  const middle = (ids) => ids.reduce((sum, id) => sum + rank.get(id), 0) / ids.length;
  const neighbours = entities.toSorted((a, b) => middle(a.papers) - middle(b.papers));
  const elements = [
    entityNode(entity, "centre", place(0, 0, 1)),
    ...papers.flatMap(({ paper }, index) => [
      paperNode(paper, place(1, index, papers.length)),
      edge(entity.id, paper.id),
    ]),
    ...neighbours.flatMap((neighbour, index) => [
      entityNode(neighbour.entity, "neighbour", place(2, index, neighbours.length)),
      ...neighbour.papers.map((paperId) => edge(paperId, neighbour.entity.id)),
    ]),
  ];
  container.style.height = `${rows * ROW_HEIGHT + 48}px`;
  const graph = cytoscape({
    container,
    elements,
    style: style(),
    layout: { name: "preset", padding: 20 },
    maxZoom: 1,
    userZoomingEnabled: false, // The wheel scrolls the page.
    boxSelectionEnabled: false,
    autounselectify: true,
  });
  graph.on("resize", () => graph.fit(20));
  graph.on("tap", "node", ({ target }) => location.assign(target.data("href")));
  graph.on("mouseover", "node", ({ target }) => {
    graph.elements().not(target.closedNeighborhood()).addClass("faded");
    container.title = target.data("label");
  });
  graph.on("mouseout", "node", () => {
    graph.elements().removeClass("faded");
    container.title = "";
  });
}

function entityNode({ id, label, kind }, classes, position) {
  const data = { id, label, href: `/entities/${id}` };
  return { data: { ...data, colour: colour(kind) }, classes, position };
}

function paperNode(paper, position) {
  const data = { id: paper.id, label: titleOf(paper), href: `/papers/${paper.id}` };
  return { data: { ...data, colour: colour("sunken") }, classes: "paper", position };
}

const edge = (source, target) => ({ data: { source, target } });

function style() {
  const rules = {
    node: {
      label: "data(label)",
      "background-color": "data(colour)",
      color: colour("ink"),
      "font-family": getComputedStyle(document.body).fontFamily,
      "font-size": 13,
      "text-valign": "center",
      "text-wrap": "ellipsis",
      "text-max-width": 230,
    },
    ".centre": {
      width: 28,
      height: 28,
      "font-weight": "bold",
      "text-halign": "left",
      "text-margin-x": -8,
      "text-wrap": "wrap",
      "text-max-width": 130,
    },
    ".paper": { shape: "round-rectangle", width: 380, height: 27, "text-max-width": 360 },
    ".neighbour": { width: 14, height: 14, "text-halign": "right", "text-margin-x": 6 },
    edge: {
      width: 1,
      "line-color": colour("strong-line"),
      "curve-style": "straight",
      "source-endpoint": "50% 0",
      "target-endpoint": "-50% 0",
    },
    ".faded": { opacity: 0.15 },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}
