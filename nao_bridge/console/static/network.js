// The variables as a graph: thin arrows for triggers, bold ones for live dependencies.
// The variable in focus also shows what its rules read, and which rules read it.

import { revealBelief, variablesOf } from "./beliefs.js";
import { byId, fill, svg, whenChanged } from "./dom.js";
import { arrange } from "./layers.js";
import { change } from "./view.js";
import { NONE, ranked, shortened } from "./words.js";

const [WIDTH, HEIGHT, COLUMN, ROW] = [92, 30, 118, 44];
const COLUMNS = [0, -1, 1];
const MOST_VARIABLES = 36;

function curve([x1, y1], [x2, y2]) {
  const [across, down] = [WIDTH / 2, HEIGHT / 2];
  const side = Math.sign(x2 - x1);
  if (y1 === y2) return `M${x1 + side * across},${y1} L${x2 - side * across},${y2}`;
  if (!side && y2 - y1 !== ROW) {
    const out = y2 > y1 ? -1 : 1;
    const [x, bulge] = [x1 + out * across, x1 + out * (across + 10 + Math.abs(y2 - y1) / 10)];
    return `M${x},${y1} C${bulge},${y1} ${bulge},${y2} ${x},${y2}`;
  }
  const sense = Math.sign(y2 - y1);
  const [start, end] = [y1 + sense * down, y2 - sense * down];
  const [from, to] = [x1 + side * 20, x2 - side * 26];
  return `M${from},${start} C${from},${(start + end) / 2} ${(from + to) / 2},${start} ${to},${end}`;
}

function box(name, [x, y], distribution, isPressed) {
  const [value, chance] = ranked(distribution ?? NONE)[0];
  const onclick = () => {
    change({ focus: { variable: name, value } });
    revealBelief();
  };
  return svg("g", {
    class: `node ${distribution ? "" : "unset"} ${chance < 0.995 ? "uncertain" : ""}`,
    transform: `translate(${x},${y})`,
    role: "button",
    tabindex: 0,
    "data-key": name,
    "aria-pressed": isPressed,
    onclick,
    onkeydown: (event) => ["Enter", " "].includes(event.key) && onclick(),
  },
  svg("rect", { x: -WIDTH / 2, y: -HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: 7 }),
  svg("text", { y: -2, class: "variable-name" }, shortened(name, 13)),
  svg("text", { y: 10 }, shortened(value, 18)));
}

const arrowHead = (id) =>
  svg("marker", {
    id, viewBox: "0 0 6 6", refX: 5.5, refY: 3, orient: "auto",
    markerUnits: "userSpaceOnUse", markerWidth: 6.5, markerHeight: 6.5,
  }, svg("path", { d: "M0 0 L6 3 L0 6 Z" }));

const draw = whenChanged((belief, outline, focused) => {
  if (!belief || !outline) return;
  const { user, triggers, reads } = outline;
  const plain = triggers.flat().filter((name) => !/[{*]/.test(name));
  const names = [...new Set([...plain, ...variablesOf(belief, outline)])].slice(0, MOST_VARIABLES);
  const rows = arrange(names, user, triggers, reads);
  const places = new Map(rows.flatMap((row, depth) =>
    row.map((name, column) => [name, [COLUMNS[column] * COLUMN, depth * ROW]])));
  const kinds = new Map();
  const mark = (links, kind) => links.forEach((link) => kinds.set(link.join("\n"), kind));
  mark(triggers, "link");
  mark([...triggers, ...reads].filter((link) => link.includes(focused)), "link near");
  mark(belief.edges, "link dependent");
  const arrows = [...kinds].map(([key, kind]) => {
    const ends = key.split("\n").map((name) => places.get(name));
    return ends.every(Boolean) && svg("path", { d: curve(...ends), class: kind });
  });
  const left = COLUMN + WIDTH / 2 + 4;
  byId("network").setAttribute("viewBox", `${-left} ${-ROW / 2} ${2 * left} ${rows.length * ROW}`);
  fill(byId("network"), arrowHead("thin-head"), arrowHead("bold-head"), arrows,
    [...places].map(([name, place]) => box(name, place, belief.beliefs[name], name === focused)));
});

export const drawNetwork = ({ belief, focus, outlineOf }) =>
  draw(belief, outlineOf(belief), focus?.variable);
