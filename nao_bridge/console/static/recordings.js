// Opens a recording, as replayed by the console.

import { byId, fill, html } from "./dom.js";
import { get } from "./link.js";
import { Story } from "./story.js";
import { change } from "./view.js";

const [dialog, status] = [byId("recordings"), byId("recordings-status")];

async function attempt(doing, work) {
  status.textContent = doing;
  try {
    status.textContent = (await work()) ?? "";
  } catch (error) {
    status.textContent = error.message;
  }
}

async function open(name) {
  const response = await get("review", { name, against: byId("against").value });
  const { table, events } = await response.json();
  const story = new Story({ name, table });
  for (const event of events) story.add(event);
  if (!dialog.open) return;
  dialog.close();
  change({ recorded: story, selected: 0, focus: null });
  byId("scrubber").focus();
}

async function listRecordings() {
  const { recordings } = await (await get("recordings")).json();
  fill(byId("recording-list"), recordings.map((name) =>
    html("button", { onclick: () => attempt(`Replaying ${name}…`, () => open(name)) }, name)));
  return recordings.length ? "Newest first." : "There is no recording yet.";
}

byId("open-recordings").onclick = () => {
  dialog.show(); // a modal one would put the stop button out of reach
  attempt("Looking…", listRecordings);
};
