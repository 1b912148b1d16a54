// An entity's measurements on one axis, in one unit, above the same values as a table.

import { get } from "../../api.js";
import {
  colour,
  counted,
  factLink,
  fill,
  h,
  paperLink,
  quantityText,
  shortened,
  table,
  titleOf,
} from "../../elements.js";
import { choice, debounced, field, loader, valuesOf } from "../../forms.js";
import "../../vendor/chart.js/chart.umd.min.js";

const ROW_HEIGHT = 28;
const MOST_PLOTTED = 200;
const COLUMNS = [
  {
    name: "Value",
    cell: ({ id, quantity }) => factLink(id, quantityText(quantity)),
    style: "number",
  },
  { name: "As printed", cell: ({ text }) => text },
  { name: "Property", cell: ({ property }) => property },
  { name: "Paper", cell: ({ paper }) => paperLink(paper) },
];

export async function showMeasurements(section, path) {
  const all = await get(path);
  if (!all.length) return fill(section, h("p.quiet", "No paper gives a measurement of it."));
  const options = all.map((series, index) => [String(index), describe(series)]);
  const unitField = field("Show in", "unit");
  const form = h("form.filters", choice("Series", "series", options), unitField);
  const unitInput = unitField.querySelector("input");
  const figure = h("div.results");

  const load = loader(figure, async () => {
    const { series: index, unit } = valuesOf(form);
    const series = unit.trim() ? await inUnit(all[index], path, unit) : all[index];
    unitInput.placeholder = all[index].unit ?? "A unit";
    const canvas = h("canvas", { role: "img", "aria-label": `A plot of ${describe(series)}` });
    const frame = h("div", canvas);
    plot(canvas, frame, series);
    const cut = series.points.length > MOST_PLOTTED && `The first ${MOST_PLOTTED} are plotted.`;
    const values = h("details", h("summary", "The values"), table(COLUMNS, series.points));
    return [h("div.plot", frame), cut && h("p.quiet", cut), values];
  });

  form.addEventListener("submit", (event) => event.preventDefault());
  form.elements.series.addEventListener("change", () => {
    unitInput.value = "";
    load();
  });
  unitInput.addEventListener("input", debounced(load));
  fill(section, form, figure);
  await load();
}

async function inUnit(series, path, unit) {
  const holdsIt = ({ points }) => points.some(({ id }) => id === series.points[0].id);
  const converted = (await get(path, { unit })).find(holdsIt);
  if (converted) return converted;
  throw new Error(`${series.unit ?? "A bare number"} does not convert to ${unit}.`);
}

const axisTitle = ({ name, unit, is_difference }) =>
  (is_difference ? "difference" : name || "value") + (unit ? ` in ${unit}` : "");

const describe = (series) => `${axisTitle(series)} (${counted(series.points.length, "value")})`;

function plot(canvas, frame, series) {
  const points = series.points.slice(0, MOST_PLOTTED);
  const rows = new Map(points.map((point) => [rowKey(point), rowLabel(point)]));
  const labels = [...rows.values()];
  const datasets = points.map((point) => dataset(point, [...rows.keys()].indexOf(rowKey(point))));
  const xs = datasets.flatMap(({ data }) => data.map(({ x }) => x));
  const isWide = Math.min(...xs) > 0 && Math.max(...xs) / Math.min(...xs) >= 1000;
  frame.style.height = `${rows.size * ROW_HEIGHT + 70}px`;
  Chart.defaults.color = colour("quiet");
  Chart.defaults.borderColor = colour("line");
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  const tooltip = {
    displayColors: false,
    callbacks: {
      title: ([{ datasetIndex }]) => titleOf(points[datasetIndex].paper),
      label: ({ datasetIndex }) => points[datasetIndex].text,
    },
  };
  new Chart(canvas, {
    type: "scatter",
    data: { datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      locale: "en",
      onClick: (event, [hit]) => hit && location.assign(`/facts/${points[hit.datasetIndex].id}`),
      plugins: { legend: { display: false }, tooltip },
      scales: {
        x: {
          type: isWide ? "logarithmic" : "linear",
          title: { display: true, text: axisTitle(series) + (isWide ? ", logarithmic" : "") },
          ticks: { maxRotation: 0, autoSkipPadding: 16 },
        },
        y: {
          min: -0.5,
          max: rows.size - 0.5,
          reverse: true,
          afterBuildTicks: (axis) => (axis.ticks = labels.map((_, value) => ({ value }))),
          ticks: { autoSkip: false, callback: (value) => labels[value] },
        },
      },
    },
  });
}

const rowKey = ({ paper, property }) => `${paper.id} ${property}`;

const rowLabel = ({ paper, property }) =>
  [shortened(titleOf(paper), 40), property && shortened(property, 24)].filter(Boolean).join(" · ");

/** A dot for a value, a line for a range or an uncertainty, and an arrowhead for a bound. */
function dataset({ quantity: { value, low, high, uncertainty } }, y) {
  const ink = colour("accent");
  const marks = (xs, style) => ({
    data: xs.map((x) => ({ x, y })),
    showLine: true,
    borderColor: ink,
    backgroundColor: ink,
    borderWidth: 2,
    pointRadius: 5,
    pointHoverRadius: 7,
    clip: false,
    ...style,
  });
  const end = { pointStyle: "line", pointRotation: 90 };
  if (value !== null && !uncertainty) return marks([value]);
  if (value !== null) {
    const xs = [value - uncertainty, value, value + uncertainty];
    return marks(xs, { ...end, pointStyle: ["line", "circle", "line"] });
  }
  if (low !== null && high !== null) return marks([low, high], end);
  return marks([low ?? high], { pointStyle: "triangle", pointRotation: low === null ? -90 : 90 });
}
