// The table from above. The drawing's unit is the centimetre, and y points up as on the table.

import { byId, fill, svg, whenChanged } from "./dom.js";

const MARGIN = 4;
const [ground, trail, sight, things, body] = Array.from({ length: 5 }, () => svg("g"));

const at = ([x, y]) => [100 * x, -100 * y];
const points = (list) => list.map((point) => at(point).join()).join(" ");
const placed = ([x, y, theta]) => `translate(${at([x, y])}) rotate(${(-180 * theta) / Math.PI})`;
const paint = (colour) => `rgb(${colour.join()})`;
const disc = (point, radius, attributes) =>
  svg("circle", { cx: at(point)[0], cy: at(point)[1], r: 100 * radius, ...attributes });

function label(point, below, text) {
  const [x, y] = at(point);
  return svg("text", { x, y: y + 100 * below + 8 }, text);
}

function robot(radius) {
  return svg("g", { class: "robot", transform: `scale(${radius * 10})` },
    svg("rect", { x: -5, y: -12, width: 10, height: 24, rx: 5 }),
    svg("path", { d: "M9.5 -3.5 L15 0 L9.5 3.5 Z", class: "heading" }),
    svg("circle", { r: 6.5, class: "head" }),
    [-2.5, 2.5].map((cy) => svg("circle", { cx: 3, cy, r: 1.2, class: "eye" })));
}

const drawGround = whenChanged((table) => {
  const [width, depth] = table.size.map((metres) => 100 * metres);
  const edge = 100 * table.edge_margin;
  const inset = (by) => ({ x: by, y: by - depth, width: width - 2 * by, height: depth - 2 * by });
  const { position, radius, colour } = table.landmark;
  byId("table").setAttribute("viewBox", Object.values(inset(-MARGIN)).join(" "));
  fill(ground,
    svg("rect", { ...inset(0), rx: 4, class: "surface" }),
    svg("rect", { ...inset(edge), class: "fence" }),
    disc(position, radius, { fill: paint(colour), class: "landmark" }),
    label(position, radius, "landmark"),
    table.walls.map(({ start, end }) =>
      svg("polyline", { points: points([start, end]), class: "wall" })));
  fill(body, robot(table.robot_radius));
  fill(byId("table"),
    svg("clipPath", { id: "table-top" }, svg("rect", { ...inset(0), rx: 4 })),
    ground, svg("g", { "clip-path": "url(#table-top)" }, sight), trail, body, things);
});

const drawTrail = whenChanged((path, steps) =>
  fill(trail, svg("polyline", { points: points(path.slice(0, steps)), class: "trail" })),
);

const drawSight = whenChanged((patch) =>
  fill(sight, patch && svg("polygon", { points: points([[0, 0], ...patch]), class: "sight" })),
);

const drawWorld = whenChanged((table, world) => {
  for (const layer of [body, sight]) layer.setAttribute("transform", placed(world?.robot ?? table.start));
  fill(things, table.objects.map(({ name, position, radius, colour }) => {
    const point = world?.objects[name] ?? position;
    const mark = disc(point, radius, { fill: paint(colour), class: "object" });
    return [mark, name !== world?.held && label(point, radius, name)];
  }));
  const hits = world?.wall_hits && `wall hits: ${world.wall_hits}`;
  const notes = [world?.held && `holding ${world.held}`, hits];
  byId("table-note").textContent = notes.filter(Boolean).join(" · ");
});

export function drawTable({ state, story, turn, isLive }) {
  const table = story.recording?.table ?? state.setup?.table;
  if (!table) return;
  drawGround(table);
  drawTrail(story.path, isLive ? story.path.length : turn?.steps);
  drawSight(isLive ? state.outlook?.patch : turn?.patch);
  drawWorld(table, isLive ? state.world : turn?.world);
}
