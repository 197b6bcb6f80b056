// A bar for each likely value of each variable.

import { byId, fill, html, whenChanged } from "./dom.js";
import { change } from "./view.js";
import { percent, ranked } from "./words.js";

const MOST_VARIABLES = 100;
const MOST_VALUES = 3;
const LEADING = ["state", "i_u", "a_u"];

/** One row of a bar chart. `from` and `to` are shares of its width. */
export function bar({ key, name, figure, from = 0, to, kind = "", isPressed, onclick }) {
  const style = { left: `${100 * Math.min(from, to)}%`, width: `${100 * Math.abs(to - from)}%` };
  const attributes = { class: `bar ${kind}`, "data-key": key, "aria-pressed": isPressed, onclick };
  return html(onclick ? "button" : "div", attributes,
    html("span", { class: "name", title: name }, name),
    html("span", { class: "gauge" }, html("i", { style })),
    html("span", { class: "figure" }, figure));
}

/** The names of a belief's variables, but for the terms, which have a panel of their own. */
export const variablesOf = (belief, outline) =>
  Object.keys(belief?.beliefs ?? {}).filter((name) => !Object.hasOwn(outline?.terms ?? {}, name));

function variable(name, distribution, focus) {
  const values = ranked(distribution);
  const isOpen = focus?.variable === name;
  const listed = values.slice(0, isOpen ? 50 : MOST_VALUES);
  const rest = values.length - listed.length;
  return html("div", { class: `variable ${isOpen ? "open" : ""}` },
    html("h3", {}, name, rest > 0 && html("small", {}, `${rest} more`)),
    listed.map(([value, chance]) => bar({
      key: `${name}=${value}`,
      name: value,
      figure: percent(chance),
      to: chance,
      isPressed: isOpen && focus.value === value,
      onclick: () => change({ focus: { variable: name, value } }),
    })));
}

const draw = whenChanged((belief, outline, focus, note) => {
  const beliefs = belief?.beliefs ?? {};
  const rank = (name) =>
    LEADING.includes(name) ? LEADING.indexOf(name) : LEADING.length + (Object.keys(beliefs[name]).length < 2);
  const names = variablesOf(belief, outline).sort((a, b) => rank(a) - rank(b)).slice(0, MOST_VARIABLES);
  fill(byId("beliefs"), names.map((name) => variable(name, beliefs[name], focus)));
  byId("beliefs-note").textContent = note;
});

export function drawBeliefs({ belief, focus, asked, outlineOf }) {
  const note = asked ? "if the rules chose" : belief ? `turn ${belief.turn}` : "";
  draw(belief, outlineOf(belief), focus, note);
}

export function revealBelief() {
  const [panel, open] = [byId("beliefs"), byId("beliefs").querySelector(".open")];
  if (open) panel.scrollTo(0, open.offsetTop);
}
