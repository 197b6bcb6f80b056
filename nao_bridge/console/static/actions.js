// The expected utility of each candidate action.

import { bar } from "./beliefs.js";
import { byId, fill, html, whenChanged } from "./dom.js";
import { change } from "./view.js";
import { actionName, signed } from "./words.js";

/** Returns the candidate whose rules are shown: the one in focus, the chosen one, or the best. */
export function candidateInFocus(belief, focus) {
  if (focus?.variable) return undefined;
  const find = (decision, name) =>
    decision?.candidates.find((candidate) => actionName(candidate.action) === name);
  const [first] = belief?.decisions ?? [];
  const wanted = focus && find(belief?.decisions[focus.decision], focus.action);
  const scored = [first && find(first, actionName(first.chosen)), ...(first?.candidates ?? [])];
  return wanted ?? scored.find((candidate) => candidate?.contributions.length);
}

function chart({ chosen, candidates }, decision, inFocus) {
  const utilities = candidates.map((candidate) => candidate.utility);
  // Gains set the scale, since the heaviest losses would flatten every bar that matters.
  const reach = Math.max(1, ...utilities, ...utilities.slice(0, 5).map(Math.abs));
  const share = (utility) => (1 + Math.max(-1, utility / reach)) / 2;
  return html("div", { class: "decision" }, candidates.map((candidate) => {
    const action = actionName(candidate.action);
    return bar({
      key: `${decision}:${action}`,
      name: action,
      figure: signed(candidate.utility),
      from: share(0),
      to: share(candidate.utility),
      kind: `${action === actionName(chosen) ? "chosen" : ""} ${candidate.utility < 0 ? "loss" : ""}`,
      isPressed: candidate === inFocus,
      onclick: () => change({ focus: { decision, action } }),
    });
  }));
}

const draw = whenChanged((belief, focus, isAsked) => {
  const inFocus = candidateInFocus(belief, focus);
  fill(byId("actions"),
    belief?.decisions.map((decision, index) => chart(decision, index, inFocus)) ??
      html("p", { class: "empty" }, "Say something, and the actions that Nao weighs appear here."));
  byId("actions-note").textContent = isAsked ? "the rules' advice" : belief ? `turn ${belief.turn}` : "";
});

export const drawActions = ({ decided, focus, asked }) => draw(decided, focus, Boolean(asked));
