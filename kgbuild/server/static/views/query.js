// An editor for SPARQL and Cypher, with the named queries as examples.

import { get, request, save, send } from "../api.js";
import { button, counted, emptyState, fill, h, heading, table } from "../elements.js";
import { choice, field, inAddress, loader, setAddress, valuesOf } from "../forms.js";

const LANGUAGES = [
  ["sparql", "SPARQL"],
  ["cypher", "Cypher"],
];
const MOST_SHOWN = 1000;
const LONGEST_IN_ADDRESS = 4000;

export async function show(main) {
  const examples = await get("/named-queries");
  const names = [["", "Your own query"], ...examples.map(({ name }) => [name, name])];
  const first = inAddress("example") || (inAddress("query") ? "" : examples[0].name);
  const editor = h("textarea", {
    name: "query",
    rows: 12,
    spellcheck: "false",
    "aria-label": "Query",
  });
  const [about, parameters, results] = [h("p.quiet"), h("div.filters"), h("div.results")];
  const form = h(
    "form.editor",
    h(
      "div.filters",
      choice("Language", "language", LANGUAGES),
      choice("Example", "example", names, first),
      about,
    ),
    editor,
    parameters,
    h("div.actions", h("button.primary", "Run", h("kbd", "Ctrl+Enter"))),
  );
  const example = () => examples.find(({ name }) => name === form.elements.example.value);
  const exampleText = () => example()?.[form.elements.language.value];
  let running;

  function showExample() {
    const chosen = example();
    editor.value = exampleText() ?? editor.value;
    fill(about, chosen?.description);
    fill(parameters, chosen?.parameters.map(parameterField));
  }

  function remember() {
    const { query, ...rest } = valuesOf(form);
    const isKept = editor.value !== exampleText() && query.length < LONGEST_IN_ADDRESS;
    setAddress({ ...rest, query: isKept && query });
  }

  const run = loader(results, async () => {
    running?.abort();
    const { signal } = (running = new AbortController());
    const path = `/${form.elements.language.value}`;
    const body = { query: editor.value, parameters: parameterValues(parameters) };
    const stop = button("Stop", () => running.abort(new Error("The query was stopped.")));
    fill(results, h("div.toolbar", "Running. The first query also builds its index.", stop));
    const started = performance.now();
    const answer = await send("POST", path, body, signal);
    const download = async () =>
      save(await request("POST", `/api${path}`, { ...body, format: "csv" }), "answer.csv");
    return answerTable(answer, (performance.now() - started) / 1000, download);
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    remember();
    run();
  });
  form.addEventListener("change", ({ target }) => {
    if (target.tagName === "SELECT") showExample();
    remember();
  });
  // Once edited it is no example, so a change of language leaves the text alone.
  editor.addEventListener("input", () => {
    form.elements.example.value = "";
    fill(about);
  });
  editor.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  showExample();
  editor.value = inAddress("query") || editor.value;
  fill(results, emptyState("No answer yet", "Run an example, or write a query of your own."));
  const advice = `Queries only read. Programs can send SPARQL to ${location.origin}/sparql.`;
  fill(main, heading("Query", advice), form, results);
}

function parameterField({ name, type, description }) {
  return field(`$${name}`, `$${name}`, { type, step: "any", placeholder: description });
}

function parameterValues(container) {
  const filled = [...container.querySelectorAll("input")].filter(({ value }) => value);
  const entry = ({ name, type, value }) => [
    name.slice(1),
    type === "number" ? Number(value) : value,
  ];
  return Object.fromEntries(filled.map(entry));
}

function answerTable({ columns, rows }, seconds, download) {
  if (!rows.length)
    return emptyState("No rows", "The query ran, and nothing in the graph fits it.");
  const text = (value) =>
    value === null || typeof value === "string" ? value : JSON.stringify(value);
  const column = (name) => ({
    name,
    cell: (row) => text(row[name]),
    style: rows.some((row) => typeof row[name] === "number") && "number",
  });
  const cut = rows.length > MOST_SHOWN ? `; the first ${MOST_SHOWN} are shown` : "";
  const summary = `${counted(rows.length, "row")} in ${seconds.toFixed(2)} s${cut}`;
  return [
    h("div.toolbar", h("span.quiet", summary), button("Download CSV", download)),
    table(columns.map(column), rows.slice(0, MOST_SHOWN)),
  ];
}
