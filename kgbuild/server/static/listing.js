// A paged list under its filters. Both the filters and the page are kept in the address.

import { get, url } from "./api.js";
import { button, h } from "./elements.js";
import { debounced, inAddress, loader, setAddress, valuesOf } from "./forms.js";

/** `render` and `empty` are given the filters' values; `render` the items first. */
export async function listing({ path, filters = [], render, empty, size = 50 }) {
  const form = h("form.filters", { role: "search", hidden: !filters.length }, filters);
  const results = h("div.results");
  const element = h("section", { tabindex: -1 }, form, results);
  let offset = Number(inAddress("offset"));

  const refresh = loader(results, async () => {
    const values = valuesOf(form);
    setAddress({ ...values, offset: offset || "" });
    const page = await get(path, { ...values, offset, limit: size });
    if (!page.items.length)
      return offset ? button("To the first page", () => go(0)) : empty(values);
    return [render(page.items, values), pager(page)];
  });

  function go(start) {
    offset = start;
    return refresh();
  }

  function pager({ items, total, next_offset }) {
    if (!offset && next_offset === null) return null;
    const turn = (label, start) =>
      button(label, async () => {
        await go(start);
        element.focus({ preventScroll: true });
        element.scrollIntoView();
      });
    const whole = total === null ? "" : ` of ${total.toLocaleString("en")}`;
    return h(
      "nav.pager",
      { "aria-label": "Pages" },
      h("span.quiet", `${offset + 1}–${offset + items.length}${whole}`),
      offset > 0 && turn("Previous", Math.max(0, offset - size)),
      next_offset !== null && turn("Next", next_offset),
    );
  }

  form.addEventListener(
    "input",
    debounced(() => go(0)),
  );
  form.addEventListener("submit", (event) => event.preventDefault());
  await refresh();
  return { element, refresh };
}

export function downloads(path, parameters) {
  const formats = { csv: "CSV", markdown: "Markdown", latex: "LaTeX" };
  const file = ([format, label]) =>
    h("a.button", { href: url(`/api${path}`, { ...parameters, format }), download: true }, label);
  return h("div.downloads", h("span.quiet", "Download"), Object.entries(formats).map(file));
}
