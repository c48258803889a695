// The run's data, and the pieces that every section is built from.
"use strict";

const byId = (id) => document.getElementById(id);

function unpack(value) {
  if (!value || typeof value !== "object" || Array.isArray(value)) return value;
  if (!("base64" in value)) {
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, unpack(part)]));
  }
  const text = atob(value.base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array }[value.width](bytes.buffer);
}

const data = unpack(JSON.parse(byId("data").textContent));
const { run, items, genres } = data;

// Children are appended as nodes or as text, never parsed, so a name cannot become markup.
function h(tagAndClasses, attributes, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

const range = (count) => Array.from({ length: count }, (_, i) => i);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const number = new Intl.NumberFormat("en").format;
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const clip = (text, most) => (text.length > most ? `${text.slice(0, most - 1).trim()}…` : text);
const percent = (share) => (share > 0 && share < 0.001 ? "<0.1%" : `${(100 * share).toFixed(1)}%`);

// Gives an item's places in a flat list that holds `counts[i]` entries for each item in turn.
function ragged(counts) {
  const starts = new Uint32Array(counts.length + 1);
  counts.forEach((n, i) => (starts[i + 1] = starts[i] + n));
  return (item) => range(counts[item]).map((i) => starts[item] + i);
}

const itemCount = items.plays.length;
const titled = run.level === "title";
const artistOf = (item) => items.artists[items.artist[item]];
const joined = (artist, title) => (title ? `${artist} – ${title}` : artist);
const nameOf = (item) => joined(artistOf(item), items.title[item]);
const genreOf = (item) => genres[items.genre[item] - 1];
const spellingsOf = ragged(data.spellings.counts);
const neighboursOf = ragged(data.neighbours.counts);
const spelling = (item, at) =>
  joined(
    data.spellings.artist[at] || artistOf(item),
    data.spellings.title[at] || items.title[item],
  );

// Page counts have no plays, so there a genre's size is its number of items.
const sizeUnit = run.plays ? "play" : run.level;
const sizeOf = (genre) => (run.plays ? genre.plays : genre.items);
const shareOf = (...some) => sum(some.map(sizeOf)) / (run.plays || run.items);

const PALETTE = [
  "#3b6fb6",
  "#e08a1e",
  "#2f9470",
  "#c8453f",
  "#8761b3",
  "#35a6c0",
  "#d765a0",
  "#8c9a2b",
  "#96603c",
  "#46508f",
  "#c9a613",
  "#5f7f86",
];
const GREY = "#b4b1aa";

// Towards white for an amount above 0, towards black for one below.
function shade(colour, amount) {
  const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  const mixed = channels.map((c) => c + ((amount > 0 ? 255 : 0) - c) * Math.abs(amount));
  return `#${mixed.map((c) => Math.round(c).toString(16).padStart(2, "0")).join("")}`;
}

// Black or white, whichever has more contrast.
function inkOn(colour) {
  const [r, g, b] = [1, 3, 5].map((at) => (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b > 0.18 ? "#000" : "#fff";
}

// A few genres get a hue each. Many get shades of their broad genre's hue.
const hueEach = genres.length <= PALETTE.length;
const families = [];
genres.forEach((genre, place) => {
  const family = (families[genre.broad] ??= {
    name: genre.broadName,
    mark: String.fromCharCode(65 + (genre.broad % 26)).repeat(1 + genre.broad / 26),
    colour: hueEach ? "#e4e1da" : PALETTE[genre.broad % PALETTE.length],
    genres: [],
  });
  const amount = [0, 0.3, -0.28, 0.15, -0.14, 0.42][family.genres.length % 6];
  const colour = hueEach ? PALETTE[place] : shade(family.colour, amount);
  Object.assign(genre, { number: place + 1, mark: `${place + 1}`, colour, family, members: [] });
  family.genres.push(genre);
});
const unplaced = { name: "Unplaced", mark: "–", colour: GREY, members: [] };
for (let item = 0; item < itemCount; item++) (genreOf(item) ?? unplaced).members.push(item);

// A genre's number goes wherever its colour does.
const badge = ({ mark, colour }) =>
  h("span.badge", { style: `background:${colour};color:${inkOn(colour)}` }, mark);

const meter = (share, colour) =>
  h("span.meter", {}, h("span", { style: `width:${100 * share}%;background:${colour}` }));

function row(action, mark, name, detail, figure) {
  const text = h("span.text", {}, h("span.name", {}, name), detail && h("small", {}, detail));
  return h(
    "button.row",
    { onclick: action, title: name },
    mark && badge(mark),
    text,
    h("span.figure", {}, figure),
  );
}

const playsOf = (item) => (run.plays ? count(items.plays[item], "play") : "");
const itemRow = (item) =>
  row(
    () => showItem(item),
    null,
    items.title[item] || artistOf(item),
    titled && artistOf(item),
    playsOf(item),
  );

// Fills `list` with the first few things, and gives the button that adds more.
function paged(list, things, draw, first, step = 50) {
  const more = h("button.more", {});
  const add = (n) => {
    const added = things.slice(list.children.length, list.children.length + n).map(draw);
    list.append(...added);
    const left = things.length - list.children.length;
    more.textContent = left > step ? `Show ${step} more of ${number(left)}` : `Show ${left} more`;
    more.hidden = !left;
    return added[0];
  };
  more.onclick = () => {
    const next = add(step);
    if (!next.matches("button")) next.tabIndex = -1;
    next.focus({ preventScroll: true });
  };
  add(things.length <= first + 2 ? things.length : first);
  return more;
}

function pagedList(things, draw, first) {
  const list = h("div", {});
  return [list, paged(list, things, draw, first)];
}

// A heading that starts with "#" marks a column of numbers.
function table(headings, rows, first = 8) {
  const cell = (tag, content, column) =>
    h(headings[column].startsWith("#") ? `${tag}.numeric` : tag, {}, content);
  const head = h(
    "tr",
    {},
    headings.map((text, i) => cell("th", text.replace("#", ""), i)),
  );
  const body = h("tbody", {});
  const draw = (cells) =>
    h(
      "tr",
      {},
      cells.map((content, i) => cell("td", content, i)),
    );
  const more = paged(body, rows, draw, first);
  return [h("div.scroller", {}, h("table", {}, h("thead", {}, head), body)), more];
}

// A <details> whose content is made when it first opens.
function disclosure(summary, content) {
  const body = h("div.inside", {});
  const details = h("details", {}, h("summary", {}, summary), body);
  details.ontoggle = () => body.firstChild || fill(body, content());
  return details;
}

// Plotly reads tags and entities in any text.
const plain = (text) => text.replace(/&/g, "&amp;").replace(/</g, "&lt;").replace(/>/g, "&gt;");
const PLOT_CONFIG = { displayModeBar: false, responsive: true, showTips: false };
const plotLayout = (more) => ({
  font: { family: getComputedStyle(document.body).fontFamily, size: 12, color: "#57544e" },
  hoverlabel: {
    bgcolor: "#fff",
    bordercolor: "#b4b1aa",
    align: "left",
    font: { color: "#1f1e1b" },
  },
  hovermode: "closest",
  showlegend: false,
  ...more,
});
// Lets the browser paint and answer the reader between two long jobs.
const breathe = () => new Promise((resume) => setTimeout(resume, 20));
const narrow = () => innerWidth < 700;
