// Shows the view that the path names. Links are ordinary links, so each view starts afresh.

import { emptyState, link, notify } from "./elements.js";

const [, section, id] = location.pathname.split("/").map(decodeURIComponent);
const viewsOfOne = { papers: "paper", facts: "paper", entities: "entity" };
const view = id ? viewsOfOne[section] : section || "papers";
const main = document.querySelector("main");

// Whatever fails in an event handler is told in one place.
addEventListener("unhandledrejection", (event) => notify(event.reason.message, { isError: true }));

const home = view === "paper" ? "/" : `/${section}`;
document.querySelector(`nav a[href="${home}"]`)?.setAttribute("aria-current", "page");

try {
  if (section === "facts") throw new Error("No fact has this ID. It may have been rejected.");
  const { show } = await import(`./views/${view}.js`);
  main.classList.add(`${view}-view`);
  await show(main, id);
  document.title = `${main.querySelector("h1").textContent} · kgbuild`;
} catch (error) {
  main.className = "";
  main.replaceChildren(emptyState("This cannot be shown", error.message, link("/", "All papers")));
}
main.removeAttribute("aria-busy");
