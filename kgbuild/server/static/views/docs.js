// The routes, drawn from the service's OpenAPI document.

import { request } from "../api.js";
import { fill, h, heading, table } from "../elements.js";

export async function show(main) {
  const { paths, components } = await (await request("GET", "/openapi.json")).json();
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
  );
  const group = ([tag, members]) =>
    h(
      "section",
      h("h2", tag),
      h(
        "div.routes",
        members.map((each) => route(each, components)),
      ),
    );
  const source = h("a.button", { href: "/openapi.json" }, "OpenAPI document");
  fill(
    main,
    heading("API", "Programs can do whatever the page does.", source),
    [...Map.groupBy(operations, ({ tags }) => tags[0])].map(group),
  );
}

function route(
  { method, path, description, parameters = [], requestBody, responses },
  { schemas },
) {
  const schemaOf = (message) => Object.values(message?.content ?? {})[0]?.schema;
  const fieldsOf = (message) => {
    const named = schemas[nameOf(schemaOf(message)?.items ?? schemaOf(message))];
    return Object.entries(named?.properties ?? {}).map(([name, schema]) => ({ name, schema }));
  };
  const summary = h(
    "summary",
    h("b", method.toUpperCase()),
    h("code", path),
    h("span", withCode(description)),
  );
  return h(
    "details",
    summary,
    fieldTable("Parameter", parameters),
    fieldTable("In the body", fieldsOf(requestBody)),
    fieldTable("In the answer", fieldsOf(responses[200] ?? responses[202])),
  );
}

function fieldTable(title, fields) {
  const columns = [
    { name: title, cell: ({ name }) => h("code", name) },
    { name: "Type", cell: ({ schema }) => typeOf(schema) },
    { name: "Default", cell: ({ schema }) => JSON.stringify(schema.default) },
    { name: "Notes", cell: ({ description }) => description },
  ];
  return fields.length > 0 && table(columns, fields);
}

const nameOf = (schema) => schema?.$ref?.split("/").at(-1);

function typeOf(schema) {
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" or ");
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  return schema.enum?.join(" | ") ?? nameOf(schema) ?? schema.type;
}

const withCode = (text) => text.split("`").map((part, at) => (at % 2 ? h("code", part) : part));
