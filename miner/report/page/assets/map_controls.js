// Works the map by mouse, finger and keyboard.

// In pixels: how far a press may move and still be a click, and how far a click may miss a dot.
const [SLIP, REACH] = [6, 8];
// In milliseconds: how long a click waits for a second, and the wheel for the page to rest.
const [DOUBLE_CLICK, PAGE_AT_REST] = [250, 400];
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const least = (things, cost) => things.reduce((a, b) => (cost(b) < cost(a) ? b : a));
const nearestDot = (point) => least(atlas.dots, (dot) => apart(dot, point));

function toMap({ clientX, clientY }) {
  const { left, top, width, height } = byId("map").getBoundingClientRect();
  const { x, y, scale } = atlas.view;
  return {
    x: x + (clientX - left - width / 2) / scale,
    y: y + (clientY - top - height / 2) / scale,
  };
}

// Pulls a view back until there is a dot near its middle, so that it never shows only water.
function ashore(view) {
  const dot = nearestDot(view);
  const allowed = Math.min(atlas.frame.width, atlas.frame.height) / 4 / view.scale;
  const kept = Math.min(1, allowed / apart(dot, view));
  return { ...view, x: dot.x + (view.x - dot.x) * kept, y: dot.y + (view.y - dot.y) * kept };
}

// The point `fixed` stays where it is on the screen.
function zoomed(factor, fixed) {
  const { x, y, scale } = atlas.view;
  factor = Math.min(factor, CLOSEST / scale);
  return {
    x: fixed.x + (x - fixed.x) / factor,
    y: fixed.y + (y - fixed.y) / factor,
    scale: scale * factor,
  };
}

function zoomBy(factor) {
  const target = [atlas.cursor, atlas.marked[0]].find((dot) => dot && isInView(dot));
  drawMap(ashore(zoomed(factor, target ?? atlas.view)));
}

function showTip(dot) {
  const tip = byId("tip");
  tip.hidden = !dot;
  if (!dot) return;
  const { cluster } = dot.island;
  const facts = dotted(genreOf(dot.item)?.name, playsText(items.plays[dot.item]));
  fill(
    tip,
    h("strong", {}, nameOf(dot.item)),
    h("small", {}, facts),
    h("small", {}, `Cluster ${cluster.mark}, ${cluster.name}`),
  );
  const { x, y } = toScreen(dot);
  const { width, height } = atlas.frame;
  tip.style.left = `${Math.max(0, Math.min(x + 12, width - tip.offsetWidth))}px`;
  tip.style.top = `${y + 14 + tip.offsetHeight < height ? y + 14 : y - 14 - tip.offsetHeight}px`;
}

// A label lies over dots, so it comes first.
function pointedAt(event) {
  const { cluster, item } = event.target.closest(".label")?.dataset ?? {};
  if (cluster) return { thing: clusterByNumber.get(Number(cluster)) };
  const point = toMap(event);
  const dot = item ? atlas.dotOf.get(Number(item)) : nearestDot(point);
  const isHit = item || apart(dot, point) < dot.radius + REACH / atlas.view.scale;
  if (isHit) return { thing: asItem(dot.item), dot };
  return { thing: atlas.islands.find((island) => apart(island, point) < island.radius)?.cluster };
}

// One pointer drags a zoomed map and two pinch. A finger on the whole map scrolls the page.
function listenToPointers(map) {
  const pressed = new Map();
  let travelled = 0;
  let waiting = null;
  const grip = () => {
    const [a, b = a] = pressed.values();
    const span = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    return { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2, span };
  };
  map.onpointerdown = (event) => {
    if (event.button) return;
    if (event.isPrimary) pressed.clear();
    travelled = pressed.size ? Infinity : 0;
    pressed.set(event.pointerId, event);
  };
  map.onpointermove = (event) => {
    if (!pressed.has(event.pointerId) || !event.buttons) {
      if (event.pointerType === "mouse") showTip(pointedAt(event).dot);
      return;
    }
    const before = grip();
    pressed.set(event.pointerId, event);
    const after = grip();
    const [dx, dy] = [after.clientX - before.clientX, after.clientY - before.clientY];
    travelled += Math.hypot(dx, dy);
    if (travelled < SLIP) return;
    map.setPointerCapture(event.pointerId);
    const { x, y, scale } = zoomed(after.span / before.span || 1, toMap(before));
    drawMap({ x: x - dx / scale, y: y - dy / scale, scale });
  };
  map.onpointerup = map.onpointercancel = (event) => {
    pressed.delete(event.pointerId);
    if (!pressed.size && travelled >= SLIP) drawMap(ashore(atlas.view));
  };
  map.onpointerleave = () => showTip(null);
  map.onclick = (event) => {
    if (travelled >= SLIP) return;
    const { thing } = pointedAt(event);
    const open = () => {
      waiting = null;
      if (thing) go(linkTo(thing));
    };
    if (waiting) drawMap(ashore(zoomed(2, toMap(event))));
    clearTimeout(waiting);
    waiting = waiting ? null : setTimeout(open, DOUBLE_CLICK);
  };
}

// The wheel scrolls the page if it was doing so already, or if there is no further out to go.
function listenToWheel(map) {
  let scrolledAt = -Infinity;
  addEventListener("scroll", (event) => (scrolledAt = event.timeStamp));
  const onWheel = (event) => {
    // A pinch on a touchpad arrives as a wheel with Ctrl, in far smaller steps.
    const isPinch = event.ctrlKey;
    const isForPage =
      event.timeStamp - scrolledAt < PAGE_AT_REST || (event.deltaY > 0 && !atlas.zoomed);
    if (isForPage && !isPinch) return;
    event.preventDefault();
    const doublings = Math.max(-1, Math.min(1, -event.deltaY / (isPinch ? 60 : 240)));
    drawMap(ashore(zoomed(2 ** doublings, toMap(event))));
  };
  map.addEventListener("wheel", onWheel, { passive: false });
}

function moveCursor(dot) {
  atlas.cursor = dot;
  const follows = dot && atlas.zoomed && !isInView(dot, 40);
  drawMap(follows ? { ...atlas.view, x: dot.x, y: dot.y } : atlas.view);
  showTip(dot);
}

// The nearest dot ahead, where a step to the side counts double.
function dotToward([right, down]) {
  const from = atlas.cursor;
  if (!from) return atlas.marked[0] ?? nearestDot(atlas.view);
  const ahead = (dot) => (dot.x - from.x) * right + (dot.y - from.y) * down;
  const aside = (dot) => Math.abs((dot.x - from.x) * down - (dot.y - from.y) * right);
  const candidates = atlas.dots.filter((dot) => ahead(dot) > 0);
  return candidates.length ? least(candidates, (dot) => ahead(dot) + 2 * aside(dot)) : from;
}

function islandAfter(step) {
  const { islands, cursor } = atlas;
  const place = cursor ? islands.indexOf(cursor.island) + step : 0;
  return atlas.dots.find((dot) => dot.island === islands.at(place % islands.length));
}

function listenToKeys(map) {
  const keys = {
    "+": () => zoomBy(2),
    "=": () => zoomBy(2),
    "-": () => zoomBy(0.5),
    0: () => drawMap(),
    PageDown: () => moveCursor(islandAfter(1)),
    PageUp: () => moveCursor(islandAfter(-1)),
    Enter: () => atlas.cursor && go(linkTo(asItem(atlas.cursor.item))),
  };
  for (const [key, way] of Object.entries(DIRECTIONS)) keys[key] = () => moveCursor(dotToward(way));
  map.onkeydown = (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  };
  map.onblur = () => showTip(null);
  byId("zoom-in").onclick = keys["+"];
  byId("zoom-out").onclick = keys["-"];
  byId("zoom-reset").onclick = keys[0];
}

function setUpMap() {
  const map = byId("map");
  const redraw = (printing) => {
    Object.assign(atlas, { printing, marked: [], cursor: null, zoomed: false });
    layOutMap();
    markOnMap(printing ? null : viewAt(location.hash).thing);
  };
  redraw(false);
  describeMap();
  phone.onchange = () => redraw(atlas.printing);
  addEventListener("beforeprint", () => redraw(true));
  addEventListener("afterprint", () => redraw(false));
  new ResizeObserver(() => drawMap(atlas.zoomed && atlas.view)).observe(map);
  listenToPointers(map);
  listenToWheel(map);
  listenToKeys(map);
}
