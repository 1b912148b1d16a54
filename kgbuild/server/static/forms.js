// Fields, filters that live in the address, and dialogs.

import { get, url } from "./api.js";
import { button, fill, h } from "./elements.js";

export const inAddress = (name) => new URLSearchParams(location.search).get(name) ?? "";

export function setAddress(parameters) {
  history.replaceState(null, "", url(location.pathname, parameters));
}

export const valuesOf = (form) => Object.fromEntries(new FormData(form));

export function field(label, name, attributes = {}) {
  const input = h("input", { name, value: inAddress(name), autocomplete: "off", ...attributes });
  return h("label.field", h("span", label), input);
}

export function checkbox(label, name) {
  const checked = Boolean(inAddress(name));
  return h("label.check", h("input", { type: "checkbox", name, value: "true", checked }), label);
}

/** `options` are pairs of a value and its label. */
export function choice(label, name, options, chosen = inAddress(name)) {
  const option = ([value, text]) =>
    Object.assign(h("option", { selected: value === chosen }, text), { value });
  return h("label.field", h("span", label), h("select", { name }, options.map(option)));
}

/** Calls `action` once the typing pauses. */
export function debounced(action) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, 200);
  };
}

/** Fills `target` from the latest call only, however the answers overtake each other. */
export function loader(target, load) {
  let latest = 0;
  return async (...values) => {
    const call = ++latest;
    target.setAttribute("aria-busy", "true");
    const failed = (error) => h("p.failure", { role: "alert" }, error.message);
    const content = await load(...values).catch(failed);
    if (call !== latest) return;
    fill(target, content);
    target.removeAttribute("aria-busy");
  };
}

/** A field that suggests the names of entities. */
export function entityField(label, name, kind, attributes = {}) {
  const list = h("datalist", { id: `${name}-names` });
  const element = field(label, name, { list: list.id, ...attributes });
  const input = element.querySelector("input");
  const suggest = debounced(async () => {
    const { items } = await get("/entities", { kind, search: input.value, limit: 20 });
    fill(
      list,
      items.map((entity) => h("option", { value: entity.label })),
    );
  });
  input.addEventListener("input", suggest);
  input.addEventListener("focus", suggest);
  element.append(list);
  return element;
}

/** Resolves to what `submit` returned, or to nothing if cancelled. A refusal keeps it open. */
export function dialog({ title, content, verb = "Save", submit }) {
  return new Promise((resolve) => {
    const failure = h("div", { role: "alert" });
    const confirm = h("button.primary", verb);
    let result;
    async function onsubmit(event) {
      event.preventDefault();
      confirm.disabled = true;
      try {
        result = await submit(valuesOf(event.target));
        element.close();
      } catch (error) {
        fill(failure, h("p.failure", error.message));
        confirm.disabled = false;
      }
    }
    function onclose() {
      element.remove();
      resolve(result);
    }
    const actions = h(
      "div.actions",
      button("Cancel", () => element.close()),
      confirm,
    );
    const form = h("form", { onsubmit }, h("h2", title), content, failure, actions);
    const element = h("dialog", { "aria-label": title, onclose }, form);
    document.body.append(element);
    element.showModal();
  });
}
