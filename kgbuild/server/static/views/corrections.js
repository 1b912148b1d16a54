// What the user has corrected, with a way to take each back.

import { send } from "../api.js";
import { button, emptyState, fill, h, heading, link, notify, table } from "../elements.js";
import { listing } from "../listing.js";

export async function show(main) {
  async function undo({ number, summary }) {
    await send("DELETE", `/corrections/${number}`);
    await refresh();
    element.focus();
    notify(`Undone: ${summary}`);
  }

  const columns = [
    { name: "No.", cell: ({ number }) => number, style: "rank" },
    {
      name: "Correction",
      cell: ({ paper, summary }) => (paper ? link(`/papers/${paper}`, summary) : summary),
    },
    {
      name: h("span.unseen", "Undo"),
      cell: (correction) => button("Undo", () => undo(correction), "small"),
      style: "number",
    },
  ];
  const advice = "Open a paper, choose a fact, and accept, reject or edit it.";
  const { element, refresh } = await listing({
    path: "/corrections",
    render: (corrections) => table(columns, corrections),
    empty: () => emptyState("No corrections yet", advice, link("/", "All papers")),
  });
  const about = "They reach every query and export, and outlast a new ingest.";
  fill(main, heading("Corrections", about), element);
}
