// The map: an island for each genre and a dot for each item. SVG, so it needs no WebGL.

const atlas = { marked: {}, ready: false };
// Item names appear once a unit of the map takes this many pixels; twice as many unzoomed.
const NAMES_FROM = 13;

function setUpMap() {
  const { item, x, y, islands } = data.map;
  // The layout is wider than tall, so a phone turns it.
  const turn = (a, b) => (narrow() ? { x: b, y: a } : { x: a, y: b });
  const most = Math.max(1, ...Array.from(item, (i) => items.plays[i]));
  const weight = (i) => (run.plays ? Math.sqrt(items.plays[i] / most) : 0.5);
  atlas.dots = Array.from(item, (i, at) => ({
    item: i,
    ...turn(x[at], y[at]),
    size: 0.95 + 0.6 * weight(i),
  }));
  atlas.dots.sort((a, b) => a.item - b.item);
  atlas.dotOf = new Map(atlas.dots.map((dot) => [dot.item, dot]));
  atlas.islands = islands.map(([n, a, b, radius]) => ({
    genre: genres[n - 1],
    ...turn(a, b),
    radius,
  }));
  const which =
    item.length < run.items
      ? `${number(item.length)} of ${count(run.items, run.level)}, the most played of each genre`
      : `All ${count(run.items, run.level)}`;
  const some =
    islands.length < genres.length
      ? `, in ${islands.length} of the ${number(genres.length)} genres`
      : "";
  byId("map-note").textContent =
    `${which}${some}. Alike ones lie near each other, not to scale. Zoom for names.`;
}

// A view is its centre and its scale, in pixels a unit.
function viewOf(discs, margin = 1) {
  const { clientWidth, clientHeight } = byId("map");
  const [[left, right], [low, high]] = ["x", "y"].map((axis) => [
    Math.min(...discs.map((disc) => disc[axis] - disc.radius)) - margin,
    Math.max(...discs.map((disc) => disc[axis] + disc.radius)) + margin,
  ]);
  const scale = Math.min(clientWidth / (right - left), clientHeight / (high - low), 60);
  return { x: (left + right) / 2, y: (low + high) / 2, scale };
}

// Dots grow more slowly than the map, which leaves room for names.
const dotSize = (dot, view) => dot.size * Math.min(1.15 * view.scale, 7 + view.scale / 7);

// Ways to label an island, the fullest first. Each is a list of lines.
function islandLabels({ mark, name }) {
  const first = name.split(/[,:] /)[0];
  const parts = [mark, ...first.split(" ")];
  const splits = range(parts.length - 1).map((at) => [
    parts.slice(0, at + 1).join(" "),
    parts.slice(at + 1).join(" "),
  ]);
  const longest = (lines) => Math.max(...lines.map((line) => line.length));
  return [
    [`${mark} ${name}`],
    [`${mark} ${first}`],
    splits.sort((a, b) => longest(a) - longest(b))[0],
    [mark],
  ];
}

// Labels in order of importance; one that would cover an earlier one is left out.
function mapLabels(view, width, height) {
  const taken = [];
  const labels = [];
  function place(x, y, lines, size, more) {
    const box = {
      x: (x - view.x) * view.scale,
      y: (y - view.y) * view.scale + (more.yshift ?? 0),
      width: Math.max(...lines.map((line) => line.length)) * size * 0.58 + 6,
      height: 1.3 * size * lines.length + 4,
    };
    const covers = (other) =>
      Math.abs(box.x - other.x) < (box.width + other.width) / 2 &&
      Math.abs(box.y - other.y) < (box.height + other.height) / 2;
    if (
      Math.abs(box.x) + box.width / 2 > width / 2 ||
      Math.abs(box.y) + box.height / 2 > height / 2 ||
      taken.some(covers)
    )
      return false;
    taken.push(box);
    const font = { size, color: "#1f1e1b", weight: hueEach && more.bordercolor ? 600 : 400 };
    return labels.push({
      x,
      y,
      text: lines.map(plain).join("<br>"),
      showarrow: false,
      font,
      bgcolor: "rgba(255,255,255,.92)",
      borderpad: 1,
      ...more,
    });
  }
  const close = view.scale >= NAMES_FROM * (atlas.zoomed ? 1 : 2);
  const short = (item) => [clip(items.title[item] || artistOf(item), 24)];
  const below = (dot) => -8 - dotSize(dot, view) / 2;
  const marked = atlas.dotOf.get(atlas.marked.item);
  if (marked)
    place(marked.x, marked.y, short(marked.item), 12, {
      yshift: below(marked) - 4,
      bordercolor: "#1f1e1b",
    });
  for (const { genre, x, y, radius } of atlas.islands) {
    const style = { bordercolor: genre.colour, borderpad: hueEach ? 4 : 2 };
    const size = hueEach ? 13 : 11;
    const room = (2 * radius * view.scale + 18) / (0.58 * size);
    const rows = radius * view.scale > 25 ? 2 : 1;
    const fitting = islandLabels(genre).filter(
      (lines) => lines.length <= rows && lines.every((line) => line.length <= room),
    );
    // Close up, the label moves to the island's top, or to the view's if that is lower.
    const top = Math.min(y + radius, view.y + (height / 2 - 16) / view.scale);
    if (top > y - radius / 2)
      fitting.some((lines) => place(x, close ? top : y, lines, size, style));
  }
  for (const dot of close ? atlas.dots : []) {
    if (labels.length >= 70) break;
    if (dot !== marked) place(dot.x, dot.y, short(dot.item), 11, { yshift: below(dot) });
  }
  return labels;
}

function mapTraces(view) {
  const { item, genre } = atlas.marked;
  const near =
    item === undefined ? [] : [item, ...neighboursOf(item).map((at) => data.neighbours.item[at])];
  const trace = (dots, more, marker) => ({
    type: "scatter",
    mode: "markers",
    x: dots.map((dot) => dot.x),
    y: dots.map((dot) => dot.y),
    marker: {
      size: dots.map((dot) => dotSize(dot, view)),
      opacity: 1,
      line: { width: 0 },
      ...marker,
    },
    ...more,
  });
  const traces = atlas.islands.map((island) => {
    const dots = (island.dots ??= atlas.dots.filter((dot) => genreOf(dot.item) === island.genre));
    const about = plain(`${island.genre.mark}  ${clip(island.genre.name, 44)}`);
    island.texts ??= dots.map(
      (dot) => `<b>${plain(clip(nameOf(dot.item), 50))}</b><br>${about}<br>${playsOf(dot.item)}`,
    );
    const opacity = genre && genre !== island.genre ? 0.22 : 1;
    const more = {
      opacity,
      hoverinfo: "text",
      hovertext: island.texts,
      customdata: dots.map((dot) => dot.item),
    };
    return trace(dots, more, { color: island.genre.colour });
  });
  const ringed = near.map((i) => atlas.dotOf.get(i)).filter(Boolean);
  const line = { color: "#000", width: ringed.map((dot) => (dot.item === item ? 3.5 : 1.5)) };
  return [...traces, trace(ringed, { hoverinfo: "skip" }, { color: "rgba(0,0,0,0)", line })];
}

function drawMap(view) {
  const map = byId("map");
  const { clientWidth: width, clientHeight: height } = map;
  const whole = viewOf(atlas.islands);
  atlas.zoomed = Boolean(view) && view.scale > whole.scale * 1.01;
  view = atlas.view = atlas.zoomed ? { ...view, scale: Math.min(view.scale, 120) } : whole;
  const axis = (centre, pixels) => ({
    visible: false,
    range: [-1, 1].map((side) => centre + (side * pixels) / 2 / view.scale),
  });
  const layout = plotLayout({
    width,
    height,
    margin: { l: 0, r: 0, t: 0, b: 0 },
    xaxis: axis(view.x, width),
    yaxis: axis(view.y, height),
    // Until the map is zoomed, a finger on it scrolls the page.
    dragmode: atlas.zoomed ? "pan" : matchMedia("(pointer: coarse)").matches ? false : "zoom",
    annotations: mapLabels(view, width, height),
  });
  return Plotly.react(map, mapTraces(view), layout, {
    ...PLOT_CONFIG,
    responsive: false,
    doubleClick: false,
  });
}

// Rings an item and its neighbours, or dims all genres but one. Tells whether it is on the map.
function markOnMap(target) {
  atlas.marked = target;
  if (atlas.ready) setTimeout(() => drawMap(atlas.view));
  return Boolean(markedDisc());
}

function markedDisc() {
  const dot = atlas.dotOf?.get(atlas.marked.item);
  return dot
    ? { ...dot, radius: 4 }
    : atlas.islands?.find(({ genre }) => genre === atlas.marked.genre);
}

const zoomToMark = () => atlas.ready && drawMap(viewOf([markedDisc()], 2));

async function startMap() {
  const map = byId("map");
  await drawMap();
  atlas.ready = true;
  const zoom = (factor) => drawMap({ ...atlas.view, scale: atlas.view.scale * factor });
  const move = (right, up) => {
    const { x, y, scale } = atlas.view;
    drawMap({ x: x + (100 * right) / scale, y: y + (100 * up) / scale, scale });
  };
  const keys = {
    "+": () => zoom(2),
    "=": () => zoom(2),
    "-": () => zoom(0.5),
    0: () => drawMap(),
    ArrowLeft: () => move(-1, 0),
    ArrowRight: () => move(1, 0),
    ArrowUp: () => move(0, 1),
    ArrowDown: () => move(0, -1),
  };
  byId("zoom-in").onclick = keys["+"];
  byId("zoom-out").onclick = keys["-"];
  byId("zoom-reset").onclick = keys[0];
  map.onkeydown = (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  };
  map.on("plotly_click", ({ points }) => showItem(points[0].customdata));
  // After a drag, square the axes again and choose the labels anew.
  map.on("plotly_relayout", () => {
    const [[left, right], [low, high]] = [map.layout.xaxis.range, map.layout.yaxis.range];
    const scale = Math.min(map.clientWidth / (right - left), map.clientHeight / (high - low));
    drawMap({ x: (left + right) / 2, y: (low + high) / 2, scale });
  });
  new ResizeObserver(() => {
    if (map.layout.width !== map.clientWidth || map.layout.height !== map.clientHeight)
      drawMap(atlas.zoomed && atlas.view);
  }).observe(map);
}
