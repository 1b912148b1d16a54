// The pieces that views are built from. Strings only ever become text nodes, never markup.

const isShown = (child) => child !== null && child !== undefined && child !== false && child !== "";
const nodes = (children) => children.flat(Infinity).filter(isShown);

/** h("a.quiet", { href }, "text"): the attributes are optional, and "onclick" adds a listener. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isShown(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

export const link = (href, ...children) => h("a", { href }, children);

export const button = (label, onclick, style = "plain") =>
  h(`button.${style}`, { type: "button", onclick }, label);

export const titleOf = (paper) => paper.title || paper.file;

export const paperLink = (paper) => link(`/papers/${paper.id}`, titleOf(paper));

export const factLink = (id, ...children) => link(`/facts/${id}`, children);

export const kindLabel = (kind) => (kind === "dataset" ? "data set" : kind);

export const kindBadge = (kind) => h(`span.kind.${kind}`, kindLabel(kind));

export function entityChip(entity) {
  return h(
    `a.chip.${entity.kind}`,
    { href: `/entities/${entity.id}`, title: `A ${kindLabel(entity.kind)}` },
    entity.label,
    entity.papers > 1 && h("small", entity.papers),
  );
}

export function heading(title, about, ...actions) {
  const words = h("div", h("h1", title), about && h("p.quiet", about));
  return h("header.heading", words, h("div.actions", actions));
}

export function emptyState(title, advice, action) {
  return h("div.empty", h("h2", title), h("p", advice), action);
}

/** A column is { name, cell: (row) => content, style }. */
export function table(columns, rows) {
  const header = columns.map(({ name, style }) => h("th", { scope: "col", class: style }, name));
  const line = (row) =>
    h(
      "tr",
      columns.map(({ cell, style }) => h("td", { class: style }, [cell(row)])),
    );
  const whole = h("table", h("thead", h("tr", header)), h("tbody", rows.map(line)));
  return h("div.table", { tabindex: 0 }, whole);
}

export function counted(count, singular, plural = `${singular}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? singular : plural}`;
}

export function shortened(text, length) {
  const characters = Array.from(text);
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}

/** Every digit that a paper prints, and none of the noise of binary fractions. */
export const numberText = (number) => String(Number(number.toPrecision(12)));

/** A value, range or bound with its unit; nothing if the quantity is only text. */
export function quantityText({ value, low, high, uncertainty, unit }) {
  let text;
  if (value != null) text = numberText(value);
  else if (low != null && high != null) text = `${numberText(low)} to ${numberText(high)}`;
  else if (low != null) text = `≥ ${numberText(low)}`;
  else if (high != null) text = `≤ ${numberText(high)}`;
  else return "";
  if (uncertainty != null) text += ` ± ${numberText(uncertainty)}`;
  return unit ? `${text} ${unit}` : text;
}

/** Centres an element in a pane that scrolls, unless it is well inside it already. */
export function reveal(element, pane) {
  const [inner, outer] = [element, pane].map((each) => each.getBoundingClientRect());
  const margin = outer.height / 6;
  if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin) {
    pane.scrollTop += inner.top - outer.top - outer.height / 2;
  }
}

export const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);

let noticeTimer;

export function notify(message, { isError = false, action } = {}) {
  const notice = document.getElementById("notice");
  fill(notice, h(isError ? "p.failed" : "p", h("span", message), action));
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => fill(notice), isError ? 15_000 : 6000);
}
