// The cases behind an action or a belief, with their lines of the domain.

import { candidateInFocus } from "./actions.js";
import { byId, fill, html, whenChanged } from "./dom.js";
import { actionName, fileName, signed } from "./words.js";

const MOST_LINES = 40;
const MOST_CASES = 20;

/** Shows numbered lines of XML, without their common indent. */
export function excerpt(lines, first) {
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  const coloured = (line) =>
    line.slice(indent).split(/("[^"]*")/).map((part, odd) => (odd % 2 ? html("b", {}, part) : part));
  return html("pre", {}, lines.map((line, offset) =>
    html("span", { "data-line": first + offset }, html("span", {}, coloured(line)))));
}

function source(outline, { file, line }) {
  const text = outline?.files[file];
  if (!text) return null;
  const lines = text.split(/\r\n?|\n/).slice(line - 1, line - 1 + MOST_LINES);
  const last = lines.findIndex((each) => /<\/case\s*>/i.test(each));
  return excerpt(last < 0 ? lines : lines.slice(0, last + 1), line);
}

function cited(outline, reason, utility) {
  return html("article", {},
    html("h3", {},
      utility !== undefined && html("span", { class: utility < 0 ? "loss" : "gain" }, signed(utility)),
      `${reason.rule}, case ${reason.case}`,
      html("small", { title: reason.file }, `${fileName(reason.file)}:${reason.line}`)),
    source(outline, reason));
}

const remark = (text) => html("p", { class: "empty" }, text);

function behindBelief(belief, { variable, value }, outline) {
  const reasons = belief?.reasons[variable]?.[value] ?? [];
  if (!reasons.length) return remark("No rule set this: it was observed or declared, or a baseline keeps it.");
  return reasons.slice(0, MOST_CASES).map((reason) => cited(outline, reason));
}

function behindAction({ contributions, future, utility }, outline) {
  const parts = [...contributions].sort((a, b) => b.utility - a.utility).slice(0, MOST_CASES);
  return [
    parts.map(({ reason, utility }) => cited(outline, reason, utility)),
    Math.abs(future) > 0.005 && remark(`Looking ahead adds ${signed(future)}.`),
    !parts.length && remark(Math.abs(utility - future) > 0.005
      ? "No rule scores this: the manager has weights of its own."
      : "No rule scores this. It wins when nothing else is worth more than zero."),
  ];
}

const draw = whenChanged((belief, focus, outline) => {
  const candidate = candidateInFocus(belief, focus);
  let note = "";
  let content = remark("Choose an action or a belief to see the rules behind it.");
  if (focus?.variable) {
    [note, content] = [`${focus.variable} = ${focus.value}`, behindBelief(belief, focus, outline)];
  } else if (candidate) {
    [note, content] = [actionName(candidate.action), behindAction(candidate, outline)];
  }
  byId("rules-note").textContent = note;
  fill(byId("rules"), content);
});

export function drawRules({ belief, decided, focus, outlineOf }) {
  const shown = focus?.variable ? belief : decided;
  draw(shown, focus, outlineOf(shown));
}
