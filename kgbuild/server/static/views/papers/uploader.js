// Takes dropped or chosen files, and follows their ingest.

import { get, send } from "../../api.js";
import { button, counted, fill, h, link } from "../../elements.js";

const MOST_FILES = 500;
const FORM_BYTES_PER_FILE = 2048;
const POLL_MILLISECONDS = 700;

/** `onChange` is called whenever the graph has gained a paper. */
export async function uploader(onChange) {
  const [limits, recent] = await Promise.all([get("/limits"), get("/uploads")]);
  const reports = h("div.uploads", { "aria-live": "polite" });
  const report = (...content) => reports.appendChild(h("div.upload", content));

  async function follow(upload, row) {
    let extracted = 0;
    while (isActive(upload)) {
      fill(row, progress(upload));
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      upload = await get(`/uploads/${upload.id}`);
      if (upload.extracted > extracted || !isActive(upload)) await onChange();
      extracted = upload.extracted;
    }
    fill(row, outcome(upload));
  }

  async function add(files) {
    for (const file of files.filter((each) => refusal(each, limits))) {
      report(h("p.failure", `${file.name}: ${refusal(file, limits)}`));
    }
    for (const batch of batches(
      files.filter((each) => !refusal(each, limits)),
      limits,
    )) {
      const row = report(`Sending ${counted(batch.length, "file")}`, h("progress"));
      const form = new FormData();
      for (const file of batch) form.append("files", file);
      try {
        follow(await send("POST", "/uploads", form), row);
      } catch (error) {
        fill(row, h("p.failure", error.message));
      }
    }
  }

  const accept = limits.upload_suffixes.join(",");
  const input = h("input", { type: "file", multiple: true, accept, hidden: true });
  input.addEventListener("change", () => {
    add([...input.files]);
    input.value = "";
  });
  const zone = h(
    "div.dropzone",
    h("span", h("b", "Drop papers here"), h("span.quiet", " as PDF, JATS, TEI, Markdown or text")),
    button("Choose files", () => input.click(), "primary"),
    input,
  );
  takeDrops(zone, add);
  for (const upload of recent.items.filter(isActive).reverse()) follow(upload, report());
  return [zone, reports];
}

const isActive = ({ state }) => state === "waiting" || state === "running";

/** Anywhere on the page, as a near miss would make the browser leave it for the file. */
function takeDrops(zone, add) {
  addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  addEventListener("dragleave", () => zone.classList.remove("over"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    add([...event.dataTransfer.files]);
  });
}

function refusal(file, { upload_suffixes, upload_bytes }) {
  if (!upload_suffixes.some((suffix) => file.name.toLowerCase().endsWith(suffix))) {
    return `only files of these types can be read: ${upload_suffixes.join(", ")}.`;
  }
  const isTooLarge = file.size + FORM_BYTES_PER_FILE > upload_bytes;
  return isTooLarge && `a file may have at most ${upload_bytes / 2 ** 20} MB.`;
}

function batches(files, { upload_bytes }) {
  const all = [];
  let room = 0;
  for (const file of files) {
    const size = file.size + FORM_BYTES_PER_FILE;
    if (size > room || all.at(-1).length === MOST_FILES) {
      all.push([]);
      room = upload_bytes;
    }
    all.at(-1).push(file);
    room -= size;
  }
  return all;
}

const nameOf = ({ files }) => (files.length === 1 ? files[0] : counted(files.length, "file"));

function progress(upload) {
  const done = upload.extracted + upload.unchanged + upload.skipped;
  const state = upload.state === "waiting" ? "waiting" : `${done} of ${upload.files.length} read`;
  const bar = h("progress", { max: upload.files.length, value: done || null });
  return [`${nameOf(upload)}: ${state}`, bar];
}

function outcome(upload) {
  const counts = [
    [upload.extracted, "added"],
    [upload.unchanged, "already in the graph"],
    [upload.skipped, "skipped"],
  ]
    .filter(([count]) => count)
    .map(([count, what]) => (upload.files.length > 1 ? `${count} ${what}` : what));
  if (upload.state === "failed") counts.push("the ingest failed");
  return [
    `${nameOf(upload)}: ${counts.join(", ")}`,
    upload.papers.length === 1 && link(`/papers/${upload.papers[0]}`, "Open it"),
    upload.problems.map((problem) => h("p.failure", problem)),
  ];
}
