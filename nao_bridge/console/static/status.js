// The top bar, the stop button, the nodes' health and the domain's error.

import { byId, fill, html, whenChanged } from "./dom.js";
import { isOnline, send } from "./link.js";
import { excerpt } from "./rules.js";
import { isParticipant } from "./view.js";
import { hush } from "./voice.js";
import { fileName } from "./words.js";

function stop() {
  send({ kind: "stop" });
  hush();
}

byId("stop").onclick = stop;
addEventListener("keydown", (event) => event.key === "Escape" && !event.repeat && stop(), true);

const drawHealth = whenChanged((nodes = []) =>
  fill(
    byId("health"),
    nodes.map(({ name, level, text }) =>
      html("li", { class: level, title: text, "aria-label": `${name}: ${text}` }, name,
        level !== "ok" && html("small", {}, text)),
    ),
  ),
);

const drawProblem = whenChanged((fault) => {
  byId("domain-problem").hidden = !fault;
  if (!fault) return;
  fill(
    byId("domain-problem"),
    html("strong", {}, fault.line ? `${fileName(fault.file)}, line ${fault.line}: ` : ""),
    `${fault.problem}. The last good domain is still running.`,
    fault.text && excerpt([fault.text], fault.line),
  );
});

const drawActivity = whenChanged((activity, about) => {
  byId("activity").textContent = activity;
  byId("activity").dataset.activity = activity;
  byId("about").textContent = about;
});

function activityOf({ world, idle, prompt }) {
  if (!isOnline()) return "Offline";
  if (idle === undefined) return "Starting";
  if (world?.moving) return "Moving";
  if (world?.speaking) return "Speaking";
  if (isParticipant()) return "Ready"; // a wait would give the wizard away
  if (prompt?.belief) return "Your turn";
  return idle ? "Ready" : "Working";
}

export function drawStatus({ state, recorded }) {
  const { domain, manager, simulated } = state.setup ?? {};
  const parts = [simulated ? "Simulated Nao" : "Nao", `domain ${fileName(domain ?? "")}`, manager];
  if (state.study) {
    const { participant, position, dialogues, stage } = state.study;
    parts.push(`${participant}, ${position} of ${dialogues}: ${stage}`);
  }
  const about = recorded ? `Recording ${recorded.recording.name}` : domain && parts.join(" · ");
  drawActivity(activityOf(state), about ?? "");
  drawHealth(state.health);
  drawProblem(state.outline?.fault);
}
