// The panel that shows one item or one genre.

const MEETINGS = {
  beside: (n) => `${number(n)}× side by side`,
  near: (n) => `${number(n)}× a track or two apart`,
  sets: (n) => `${number(n)}× on one disc or set`,
  pages: (n) => `${count(n, "page")} with both`,
};
let opener = null;

function openPanel(kind, name, ...content) {
  const panel = byId("panel");
  if (!panel.contains(document.activeElement)) opener = document.activeElement;
  const close = h("button", { onclick: closePanel, "aria-label": "Close" }, "✕");
  fill(
    panel,
    h("div.bar", {}, h("span.note", {}, kind), close),
    h("h2", { id: "panel-name" }, name),
    content,
  );
  panel.hidden = false;
  panel.scrollTop = 0;
  panel.focus({ preventScroll: true });
}

function closePanel() {
  if (byId("panel").hidden) return;
  byId("panel").hidden = true;
  markOnMap({});
  opener?.focus({ preventScroll: true });
}

// On a phone the panel would hide the place that it sends the reader to.
function goTo(id) {
  if (narrow() || id === "tree") byId("panel").hidden = true;
  byId(id).scrollIntoView({ block: id === "atlas" ? "center" : "start" });
}

function evidence(item, at) {
  const { met, item: other } = data.neighbours;
  const counts = Object.keys(met)
    .filter((way) => met[way][at])
    .map((way) => MEETINGS[way](met[way][at]));
  if (counts.length) return counts.join(" · ");
  const own = new Set(neighboursOf(item).map((place) => other[place]));
  const shared = neighboursOf(other[at]).filter((place) => own.has(other[place])).length;
  const same = items.artist[item] === items.artist[other[at]];
  const reasons = ["Never met", same && "same artist", shared && count(shared, "shared neighbour")];
  return reasons.filter(Boolean).join(" · ");
}

function neighbourList(item) {
  const rows = neighboursOf(item).map((at) => {
    const other = data.neighbours.item[at];
    const similarity = (data.neighbours.similarity[at] / 1000 - 1).toFixed(3);
    return row(
      () => showItem(other),
      genreOf(other) ?? unplaced,
      nameOf(other),
      evidence(item, at),
      similarity,
    );
  });
  const none =
    run.plays && items.plays[item] < run.min_plays
      ? `Neighbours are found for ${run.level}s with ${run.min_plays} or more plays.`
      : "None found.";
  return [
    h(
      "div.bar",
      {},
      h("h3", {}, "Nearest neighbours"),
      rows.length && h("span.note", {}, "Similarity"),
    ),
    rows.length ? h("div", { id: "neighbours" }, rows) : h("p.note", {}, none),
  ];
}

function spellingList(item) {
  const { all, allPlays, counts, plays } = data.spellings;
  const rows = spellingsOf(item).map((at) => [spelling(item, at), plays[at]]);
  rows.push([nameOf(item), items.plays[item] - allPlays[item]]);
  const written = rows.filter(([, n]) => n > 0).sort((a, b) => b[1] - a[1]);
  const left = all[item] - counts[item];
  return (
    items.plays[item] && [
      h("h3", {}, "Spellings"),
      table(
        ["Written as", "#Plays"],
        written.map(([text, n]) => [text, number(n)]),
      ),
      left && h("p.note", {}, `And ${count(left, "rarer spelling")}.`),
    ]
  );
}

function mapButton(target) {
  const onclick = () => {
    goTo("atlas");
    zoomToMark();
  };
  return markOnMap(target) && h("button", { onclick }, "Show on the map");
}

function showItem(item) {
  const genre = genreOf(item);
  const basis = items.inferred[item]
    ? "Its likeliest genre, inferred from little evidence"
    : "Its genre";
  openPanel(
    titled ? "Title" : "Artist",
    items.title[item] || artistOf(item),
    h("p.lead", {}, [titled && artistOf(item), playsOf(item)].filter(Boolean).join(" · ")),
    genre
      ? row(() => showGenre(genre), genre, genre.name, basis, "")
      : h("p", {}, "Unplaced: nothing links it to a genre."),
    h("div.buttons", {}, mapButton({ item })),
    neighbourList(item),
    spellingList(item),
  );
}

function showGenre(genre) {
  const facts = [
    `${percent(shareOf(genre))} of ${sizeUnit}s`,
    run.plays && count(genre.plays, "play"),
    count(genre.items, run.level),
  ];
  openPanel(
    [badge(genre), " Genre"],
    genre.name,
    h("p.lead", {}, facts.filter(Boolean).join(" · ")),
    h(
      "div.buttons",
      {},
      mapButton({ genre }),
      h("button", { onclick: () => openInTree(genre) }, "Open in the tree"),
    ),
    h("h3", {}, "Leading artists"),
    h("p", {}, genre.leading.join(" · ")),
    h("h3", {}, run.plays ? "Most played" : "Members"),
    pagedList(genre.members, itemRow, 15),
    partNote(genre),
  );
}

const partNote = (genre) =>
  genre.members.length < genre.items &&
  h(
    "p.note",
    {},
    `This page holds ${number(genre.members.length)} of its ${count(genre.items, run.level)}; clusters.csv has all.`,
  );
