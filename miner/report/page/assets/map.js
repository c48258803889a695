// Draws the map: an island for each cluster and a dot for each item.

// `view` is the centre and the scale, in pixels a unit; `frame` is the size in pixels.
const atlas = { islands: [], dots: [], dotOf: new Map(), marked: [] };
const CLOSEST = 64;
// Names appear once dots are this many pixels apart; a little more on the whole map.
const NAMES_FROM = 17;
const MOST_NAMES = 80;
// For an island's label, in pixels: radii from which it may have two lines, and larger letters.
const [TWO_LINES_FROM, LARGE_ISLAND, OVERHANG] = [27, 60, 14];
const PRINTED = { width: 680, height: 400 };

function layOutMap() {
  const { item, x, y, islands } = data.map;
  // The layout is wider than tall, so a phone turns it. Paper turns it back.
  const turned = phone.matches && !atlas.printing;
  const at = (a, b) => (turned ? { x: b, y: a } : { x: a, y: b });
  atlas.islands = islands.map(([n, a, b, radius, spacing]) => ({
    cluster: clusterByNumber.get(n),
    ...at(a, b),
    radius,
    spacing,
  }));
  atlas.islands.sort((a, b) => b.radius - a.radius);
  const most = Math.max(1, ...Array.from(item, (i) => items.plays[i]));
  atlas.dots = Array.from(item, (i, place) => {
    const island = atlas.islands.find(({ cluster }) => cluster === clusterOf(i));
    const weight = run.plays ? Math.sqrt(items.plays[i] / most) : 0.5;
    const radius = Math.min(island.spacing, 1) * (0.52 + 0.26 * weight);
    return { item: i, island, ...at(x[place], y[place]), radius };
  });
  atlas.dots.sort((a, b) => a.item - b.item);
  atlas.dotOf = new Map(atlas.dots.map((dot) => [dot.item, dot]));

  const circle = (name, { x: cx, y: cy, radius: r }, fill) => svg(name, { cx, cy, r, fill });
  for (const island of atlas.islands)
    island.shape = circle("circle.island", island, island.cluster.colour);
  for (const dot of atlas.dots) dot.shape = circle("circle.dot", dot, leaderOf(dot.item).colour);
  atlas.land = svg(
    "g",
    {},
    [...atlas.islands, ...atlas.dots].map(({ shape }) => shape),
  );
  atlas.overlay = svg("g", { "font-family": DRAWING_FONT, "text-anchor": "middle" });
  atlas.picture = svg("svg", { "aria-hidden": true }, atlas.land, atlas.overlay);
  fill(byId("map"), atlas.picture, byId("tip"));
}

function describeMap() {
  const { dots, islands } = atlas;
  const which =
    dots.length < run.items
      ? `${number(dots.length)} of ${count(run.items, run.level)}, each cluster's most played`
      : `all ${count(run.items, run.level)}`;
  const some =
    islands.length < clusters.length ? ` (${islands.length} of ${number(clusters.length)})` : "";
  byId("map-note").textContent =
    `An island${some} is a cluster, and its area is its share of ${sizeUnit}s. ` +
    `The dots are ${which}${genresLead ? ", coloured by genre" : ""}. Alike ones lie near each other.`;
}

// The dots or islands that stand for a thing.
function discsOf(thing) {
  if (thing.kind === "search") return [];
  if (thing.kind === "item") return [atlas.dotOf.get(thing.number)].filter(Boolean);
  if (thing.kind === "cluster") return atlas.islands.filter(({ cluster }) => cluster === thing);
  return atlas.dots.filter(({ item }) => items[thing.kind][item] === thing.number);
}

function viewOf(discs, margin) {
  const [[left, right], [top, bottom]] = ["x", "y"].map((axis) => [
    Math.min(...discs.map((disc) => disc[axis] - disc.radius)) - margin,
    Math.max(...discs.map((disc) => disc[axis] + disc.radius)) + margin,
  ]);
  const { width, height } = atlas.frame;
  const scale = Math.min(width / (right - left), height / (bottom - top), CLOSEST);
  return { x: (left + right) / 2, y: (top + bottom) / 2, scale };
}

const toScreen = ({ x, y }) => ({
  x: atlas.frame.width / 2 + (x - atlas.view.x) * atlas.view.scale,
  y: atlas.frame.height / 2 + (y - atlas.view.y) * atlas.view.scale,
});

// In pixels. Close up, dots grow more slowly than the map, which leaves room for names.
const drawnRadius = (dot) => dot.radius * Math.min(atlas.view.scale, 10 + atlas.view.scale / 6);

// Ways to label an island, the fullest first. Each is a list of lines.
function wordings({ mark, name }) {
  const [first] = name.split(/[,:] | \(/);
  const words = [mark, ...first.split(" ")];
  const halves = range(words.length - 1).map((at) =>
    [words.slice(0, at + 1), words.slice(at + 1)].map((half) => half.join(" ")),
  );
  const longest = (lines) => Math.max(...lines.map((line) => line.length));
  halves.sort((a, b) => longest(a) - longest(b));
  return [[`${mark} ${name}`], [`${mark} ${first}`], halves[0], [mark]];
}

// Takes labels in order of importance, and refuses one that would be cut off or cover another.
function labeller() {
  const boxes = [];
  const labels = [];
  function add({ x, y }, lines, size, attributes, room = Infinity) {
    const width = Math.max(...lines.map((line) => textWidth(line, size))) + 8;
    const height = (size + 1) * lines.length + 4;
    const box = { x: x - width / 2, y: y - height / 2, width, height };
    const overlaps = (other) =>
      box.x < other.x + other.width &&
      other.x < box.x + width &&
      box.y < other.y + other.height &&
      other.y < box.y + height;
    const inside =
      Math.min(
        box.x,
        box.y,
        atlas.frame.width - box.x - width,
        atlas.frame.height - box.y - height,
      ) >= 0;
    if (width > room || !inside || boxes.some(overlaps)) return false;
    boxes.push(box);
    const texts = lines.map((line, i) => svgText(x, box.y + (size + 1) * (i + 1) - 1, line));
    return labels.push(
      svg("g", { ...attributes, "font-size": size }, svg("rect", { ...box, rx: 5 }), texts),
    );
  }
  return { labels, add };
}

function mapLabels() {
  const { labels, add } = labeller();
  const { scale } = atlas.view;
  const isClose = (island) => island.spacing * scale >= NAMES_FROM * (atlas.zoomed ? 1 : 1.25);
  const name = (dot, kind) => {
    const { x, y } = toScreen(dot);
    const attributes = { class: kind, "data-item": dot.item };
    add({ x, y: y + drawnRadius(dot) + 9 }, [clip(shortNameOf(dot.item), 24)], 11, attributes);
  };
  const [chosen] = atlas.marked;
  if (chosen) name(chosen, "label chosen");
  for (const island of atlas.islands) {
    const { cluster } = island;
    const [{ x, y }, radius] = [toScreen(island), island.radius * scale];
    // Close up, the label moves to the island's top, or to the view's if that is lower.
    const at = { x, y: isClose(island) ? Math.min(Math.max(y - radius, 14), y + radius / 2) : y };
    const attributes = {
      class: "label cluster",
      "data-cluster": cluster.number,
      stroke: cluster.colour,
    };
    // A label may overhang its island a little, but not hide it.
    const fitting = wordings(cluster).filter(
      (lines) => lines.length === 1 || radius > TWO_LINES_FROM,
    );
    fitting.some((lines) =>
      add(at, lines, radius > LARGE_ISLAND ? 13 : 11, attributes, 2 * radius + OVERHANG),
    );
  }
  for (const dot of atlas.dots) {
    if (labels.length < MOST_NAMES && dot !== chosen && isClose(dot.island) && isInView(dot))
      name(dot, "label");
  }
  return labels;
}

function isInView(disc, margin = 0) {
  const { x, y } = toScreen(disc);
  return Math.min(x, y, atlas.frame.width - x, atlas.frame.height - y) >= margin;
}

function ring(dot, kind) {
  const { x: cx, y: cy } = toScreen(dot);
  return svg(`circle.ring.${kind}`, { cx, cy, r: drawnRadius(dot) + 1.5 });
}

// Without a view, or with one too far out, it shows the whole map.
function drawMap(view) {
  const { clientWidth: width, clientHeight: height } = byId("map");
  atlas.frame = atlas.printing ? PRINTED : { width, height };
  const whole = viewOf(atlas.islands, 0.5);
  atlas.zoomed = Boolean(view) && view.scale > whole.scale * 1.01;
  atlas.view = atlas.zoomed ? view : whole;
  const origin = toScreen({ x: 0, y: 0 });
  byId("map").classList.toggle("zoomed", atlas.zoomed);
  atlas.picture.setAttribute("viewBox", `0 0 ${atlas.frame.width} ${atlas.frame.height}`);
  atlas.land.setAttribute(
    "transform",
    `translate(${origin.x} ${origin.y}) scale(${atlas.view.scale})`,
  );
  for (const dot of atlas.dots) dot.shape.r.baseVal.value = drawnRadius(dot) / atlas.view.scale;
  const rings = atlas.marked.map((dot, i) => ring(dot, i ? "near" : "chosen"));
  fill(atlas.overlay, rings, mapLabels(), atlas.cursor && ring(atlas.cursor, "cursor"));
  byId("tip").hidden = true;
}

// Rings an item and its neighbours, or dims all that is not of an artist or a group.
function markOnMap(thing) {
  const discs = thing ? discsOf(thing) : [];
  const isItem = thing?.kind === "item" && discs.length > 0;
  const near = isItem ? neighboursOf(thing.number).map((at) => data.neighbours.item[at]) : [];
  atlas.marked = isItem
    ? [...discs, ...near.map((item) => atlas.dotOf.get(item))].filter(Boolean)
    : [];
  const lit = new Set(isItem ? [] : discs);
  for (const dot of atlas.dots) {
    dot.shape.classList.toggle("dim", lit.size > 0 && !lit.has(dot) && !lit.has(dot.island));
  }
  drawMap(atlas.zoomed && atlas.view);
}

const zoomTo = (thing) => drawMap(viewOf(discsOf(thing), thing.kind === "cluster" ? 1 : 6));
