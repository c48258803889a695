// The pieces that every section is built from.

const number = new Intl.NumberFormat("en").format;
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const percent = (share) => (share > 0 && share < 0.001 ? "<0.1%" : `${(100 * share).toFixed(1)}%`);
const capital = (text) => text.replace(/^./, (letter) => letter.toUpperCase());
const dotted = (...parts) => parts.filter(Boolean).join(" · ");
const playsText = (plays) => (run.plays ? count(plays, "play") : "");

function clip(text, most) {
  const letters = [...text];
  return letters.length > most
    ? `${letters
        .slice(0, most - 1)
        .join("")
        .trim()}…`
    : text;
}

// Children are appended as nodes or as text, never parsed, so a name cannot become markup.
function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  return element;
}

const maker =
  (namespace) =>
  (tagAndClasses, attributes, ...children) => {
    const [tag, ...classes] = tagAndClasses.split(".");
    const element = document.createElementNS(namespace, tag);
    element.classList.add(...classes);
    return fill(setAttributes(element, attributes), children);
  };
const h = maker("http://www.w3.org/1999/xhtml");
const svg = maker("http://www.w3.org/2000/svg");

const pen = document.createElement("canvas").getContext("2d");
const DRAWING_FONT = "Helvetica, Arial, sans-serif";

function textWidth(text, size, weight = "") {
  pen.font = `${weight} ${size}px ${DRAWING_FONT}`;
  return pen.measureText(text).width;
}

// A few round numbers from 0, none above `top`.
function ticks(top) {
  const unit = 10 ** Math.floor(Math.log10(top / 5));
  const step = unit * [1, 2, 5, 10].find((factor) => top / (unit * factor) <= 5);
  return range(Math.floor(top / step + 1e-6) + 1).map((n) => Number((n * step).toPrecision(6)));
}

const note = (...content) => h("p.note", {}, content);
const paint = ({ colour }) => `background:${colour};color:${inkOn(colour)}`;
const badge = (group) =>
  h(`span.badge.${group.kind ?? "genre"}`, { style: paint(group) }, group.mark);

const meter = (share, colour) =>
  h("span.meter", {}, h("span", { style: `width:${100 * share}%;background:${colour}` }));

const rowContent = (group, name, detail, figure) => [
  group && badge(group),
  h("span.text", {}, h("span.name", {}, name), detail && h("small", {}, detail)),
  h("span.figure", {}, figure),
];

// A link to a thing, with the badge of `group`.
const row = (thing, group, name, detail, figure) =>
  h("a.row", { href: linkTo(thing) }, rowContent(group, name, detail, figure));

const itemRow = (item) =>
  row(
    asItem(item),
    leaderOf(item),
    shortNameOf(item),
    items.title[item] && artistOf(item),
    playsText(items.plays[item]),
  );

const PAGE = 50;

// Fills `list` with the first few things, and gives it with the button that adds more.
function paged(things, draw, first, list = h("div.rows", {})) {
  const more = h("button.more", {});
  const add = (n) => {
    const added = things.slice(list.children.length, list.children.length + n).map(draw);
    list.append(...added);
    const left = things.length - list.children.length;
    more.textContent = left > PAGE ? `Show ${PAGE} more of ${number(left)}` : `Show ${left} more`;
    more.dataset.left = number(left);
    more.hidden = !left;
    return added[0];
  };
  more.onclick = () => {
    const next = add(PAGE);
    if (!next.matches("a")) next.tabIndex = -1;
    next.focus({ preventScroll: true });
  };
  // A button that adds a row or two takes as much room as they do.
  add(things.length <= first + 2 ? things.length : first);
  return [list, more];
}

// A heading that starts with "#" marks a column of numbers.
function table(headings, rows, first = 8) {
  const line = (tag, cells) =>
    h(
      "tr",
      {},
      cells.map((cell, i) => h(headings[i].startsWith("#") ? `${tag}.numeric` : tag, {}, cell)),
    );
  const names = headings.map((text) => text.replace("#", ""));
  const [body, more] = paged(rows, (cells) => line("td", cells), first, h("tbody", {}));
  return [h("div.scroller", {}, h("table", {}, h("thead", {}, line("th", names)), body)), more];
}

// A <details> whose content is made when it first opens; `reveal` opens it at once.
function disclosure(summary, content) {
  const body = h("div.inside", {});
  const details = h("details", {}, h("summary", {}, summary), body);
  details.ontoggle = () => body.firstChild || fill(body, content());
  details.reveal = () => {
    details.open = true;
    details.ontoggle();
  };
  return details;
}

function copyButton(label, text, done = "Copied") {
  const button = h("button", { "aria-live": "polite" }, label);
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = done;
    } catch {
      // A page served without HTTPS has no clipboard.
      prompt("Copy this:", text());
    }
  };
  button.onblur = () => (button.textContent = label);
  return button;
}
