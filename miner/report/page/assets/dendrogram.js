// One dendrogram as SVG: the figure of `miner tree` (dendrogram.py), fitted to the room at hand.

const { dendrograms } = data;
const namesIn = ragged(dendrograms.counts);
// In pixels. The gutter keeps the label of a join at distance 0 clear of the names.
const [MARGIN, GUTTER, KEY_LINE] = [16, 84, 16];
const ROOMY = { margin: MARGIN, top: 16, tree: 280, row: 24, letters: 70 };
// A phone gives a title's artist a line of its own.
const CRAMPED = { margin: 4, top: 20, tree: 64, row: 34, letters: 24, twoLines: true };
const SAVED = { ...ROOMY, top: 52 };
// A tree lower than this needs a fourth decimal for its labels to differ.
const LOW_TREE = 0.05;
const LOWEST_SCALE = 0.001;

const svgText = (x, y, text, more) =>
  svg("text", { x: x.toFixed(1), y: y.toFixed(1), ...more }, text);
const svgGroup = (name, size, colour, texts) =>
  svg(`g.${name}`, { "font-size": size, fill: colour }, texts);
const distanceAt = (name, at) => dendrograms[name][at] / dendrograms.parts;

function joinsOf(places, xOf, yOf, digits) {
  // For a stretch of joined names, kept at both of its ends: the other end and its stem.
  const ends = places.map((_, row) => [row, xOf(0) + GUTTER - 5, yOf(row)]);
  const size = (gap) => dendrograms.size[places[gap]];
  let path = "";
  const gaps = range(places.length - 1).sort((a, b) => size(a) - size(b));
  const labels = gaps.map((gap) => {
    const [[first, x1, y1], [last, x2, y2]] = [ends[gap], ends[gap + 1]];
    const [x, y] = [xOf(distanceAt("height", places[gap])), (y1 + y2) / 2];
    path += `M${x1.toFixed(1)} ${y1}H${x.toFixed(1)}V${y2}H${x2.toFixed(1)}`;
    ends[first] = [last, x, y];
    ends[last] = [first, x, y];
    const [low, high] = ["low", "high"].map((end) => distanceAt(end, places[gap]).toFixed(digits));
    return svgText(x + 4, yOf(gap + 0.5) + 3.5, `(${low}, ${high})`);
  });
  return [
    svg("path", { d: path, fill: "none", stroke: "#222" }),
    svgGroup("ranges", 10, "#555", labels),
  ];
}

function scaleOf(top, xOf, y, every) {
  const marks = ticks(top).filter((_, i, all) => every || i === 0 || i === all.length - 1);
  const path = `M${xOf(top)} ${y}H${xOf(0)}${marks.map((tick) => `M${xOf(tick)} ${y}v4`).join("")}`;
  const labels = marks.map((tick) =>
    svgText(xOf(tick), y + 16, `${tick}`, { "text-anchor": every ? "middle" : "start" }),
  );
  return [svg("path", { d: path, stroke: "#888" }), svgGroup("scale", 11, "#555", labels)];
}

// With a `heading` it is a file that stands alone: it has a key, and its names are no links.
function drawDendrogram(drawing, chosen, layout, heading) {
  const places = namesIn(drawing);
  const top = Math.max(LOWEST_SCALE, ...places.map((at) => distanceAt("height", at)));
  const xOf = (distance) => layout.margin + layout.tree * (1 - distance / top);
  const yOf = (row) => layout.top + layout.row * row;
  const [left, bottom] = [xOf(0) + GUTTER, yOf(places.length)];
  let right = heading
    ? MARGIN +
      Math.max(textWidth(heading, 15), ...dendrograms.key.map((line) => textWidth(line, 11)))
    : 0;

  const names = places.map((at, row) => {
    const item = dendrograms.item[at];
    const split = layout.twoLines && items.title[item];
    const lines = (split ? [items.title[item], artistOf(item)] : [nameOf(item)]).map((line) =>
      clip(line.replace(/\p{Cc}/gu, " "), layout.letters),
    );
    const weight = item === chosen ? "bold" : "normal";
    right = Math.max(right, ...lines.map((line) => left + textWidth(line, 13, weight)));
    const texts = [
      svgText(left, yOf(row) + (split ? -1 : 4), lines[0], { "font-weight": weight }),
      split && svgText(left, yOf(row) + 12, lines[1], { "font-size": 11, fill: "#555" }),
    ];
    return heading ? texts : svg("a", { href: linkTo(asItem(item)) }, texts);
  });
  const key = heading ? dendrograms.key : [];
  const [width, height] = [
    Math.ceil(right + layout.margin),
    bottom + KEY_LINE * (key.length + (heading ? 2 : 1)),
  ];
  return svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": DRAWING_FONT },
    heading && svg("title", {}, heading),
    svg("rect", { width, height, fill: "#fff" }),
    joinsOf(places, xOf, yOf, top < LOW_TREE ? 4 : 3),
    scaleOf(top, xOf, bottom - 6, !layout.twoLines),
    svgGroup("names", 13, "#111", names),
    heading && svgGroup("heading", 15, "#111", svgText(MARGIN, 24, heading)),
    svgGroup(
      "key",
      11,
      "#555",
      key.map((line, i) => svgText(MARGIN, bottom + KEY_LINE * (i + 2), line)),
    ),
  );
}
