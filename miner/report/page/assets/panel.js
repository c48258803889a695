// The panel that shows one thing.

const MEETINGS = {
  beside: (n) => `${number(n)}× side by side`,
  near: (n) => `${number(n)}× a track or two apart`,
  sets: (n) => `${number(n)}× on one disc or set`,
  pages: (n) => `${count(n, "page")} with both`,
};
const FIRST_PARTS = 5;
const FIRST_MEMBERS = 15;
const NEAR_ARTISTS = 8;

const part = (heading, unit, ...content) => [
  h("div.bar", {}, h("h3", {}, heading), unit && note(unit)),
  content,
];

// The genres, styles or clusters that make up a whole, from [group, size] pairs.
function makeUp(heading, pairs, whole) {
  const draw = ([group, size]) => row(group, group, group.name, "", percent(size / whole));
  const known = pairs.filter(([group, size]) => group && size).sort((a, b) => b[1] - a[1]);
  return (
    known.length && part(heading, `Share of its ${sizeUnit}s`, paged(known, draw, FIRST_PARTS))
  );
}

const heldNote = (held, all) =>
  held < all &&
  note(`This page holds ${number(held)} of its ${count(all, run.level)}; clusters.csv has all.`);

function memberList(thing, all, draw = itemRow) {
  const members = membersOf(thing);
  const list = paged(members, draw, FIRST_MEMBERS);
  return part(run.plays ? "Most played" : "Members", "", list, heldNote(members.length, all));
}

function evidence(item, at) {
  const { met, item: other } = data.neighbours;
  const ways = Object.keys(met).filter((way) => met[way][at]);
  if (ways.length) return dotted(...ways.map((way) => MEETINGS[way](met[way][at])));
  const same = items.artist[item] === items.artist[other[at]];
  return dotted("Never met", same ? "same artist" : "alike in other ways");
}

function neighbourList(item) {
  const rows = neighboursOf(item).map((at) => {
    const other = data.neighbours.item[at];
    const similarity = (1 - data.neighbours.unlikeness[at] / 1000).toFixed(3);
    return row(asItem(other), leaderOf(other), nameOf(other), evidence(item, at), similarity);
  });
  if (rows.length)
    return part("Nearest neighbours", "Similarity", h("div", { id: "neighbours" }, rows));
  const rare = run.plays && items.plays[item] < run.min_plays;
  const why = `They are found for ${run.level}s with ${run.qualification}.`;
  return part("Nearest neighbours", "", note(rare ? why : "None found."));
}

function spellingList(item) {
  const { all, allPlays, counts, plays, artist, title } = data.spellings;
  const text = (at) => joined(artist[at] || artistOf(item), title[at] || items.title[item]);
  const written = spellingsOf(item).map((at) => [text(at), plays[at]]);
  const left = all[item] - counts[item];
  const leftPlays = allPlays[item] - sum(written.map(([, n]) => n));
  written.push([nameOf(item), items.plays[item] - allPlays[item]]);
  written.sort((a, b) => b[1] - a[1]);
  written.push([note(count(left, "other spelling")), leftPlays]);
  const rows = written.filter(([, n]) => n > 0).map(([spelling, n]) => [spelling, number(n)]);
  return rows.length && part("Spellings", "", table(["Written as", "#Plays"], rows));
}

function genreSource(item) {
  const [genre, style, basis] = [
    genreOf(item),
    styles[items.style[item] - 1],
    bases[items.basis[item] - 1],
  ];
  if (!genre) return genres.length && note("No genre is known: the evidence is too thin or mixed.");
  const sure = items.confidence[item] && `${items.confidence[item]}% confidence`;
  const name = dotted(genre.name, style && isFinerThanGenre(style) && style.name);
  return row(
    genre,
    genre,
    name,
    dotted(basis ? `Genre from ${basis.name}` : "Its genre", sure),
    "",
  );
}

function itemView({ number: item }) {
  const cluster = clusterOf(item);
  const how = items.inferred[item] ? "Its likeliest cluster, from little evidence" : "Its cluster";
  const artist = h("a", { href: linkTo(asArtist(items.artist[item])) }, artistOf(item));
  const plays = playsText(items.plays[item]);
  return {
    kind: capital(run.level),
    name: shortNameOf(item),
    lead: titled ? [artist, plays && ` · ${plays}`] : plays,
    top: [
      genreSource(item),
      cluster
        ? row(cluster, cluster, cluster.name, how, "")
        : note("Nothing links it to a cluster."),
    ],
    body: [neighbourList(item), spellingList(item)],
  };
}

// Adds up `weigh` for each value of `keyOf`, as [key, total] pairs, the largest first.
function totalsBy(things, keyOf, weigh) {
  const totals = new Map();
  for (const thing of things) {
    totals.set(keyOf(thing), (totals.get(keyOf(thing)) ?? 0) + weigh(thing));
  }
  return [...totals].sort((a, b) => b[1] - a[1]);
}

const artistFacts = (artist) =>
  dotted(count(artists.items[artist], "title"), playsText(artists.plays[artist]));
const artistRow = (artist) =>
  row(
    asArtist(artist),
    leaderOf(items.artist.indexOf(artist)),
    artists.name[artist],
    `Artist · ${count(artists.items[artist], "title")}`,
    playsText(artists.plays[artist]),
  );

function artistView(thing) {
  const artist = thing.number;
  const titles = membersOf(thing);
  const size = (item) => (run.plays ? items.plays[item] : 1);
  const whole = (run.plays ? artists.plays : artists.items)[artist];
  const byBasis = totalsBy(titles, (item) => items.basis[item], size);
  const sources = sourcesText(byBasis, whole).join(", ");
  const beside = titles.flatMap(neighboursOf).map((at) => items.artist[data.neighbours.item[at]]);
  const near = totalsBy(beside, Number, () => 1).filter(([other]) => other !== artist);
  const nearRows = near.slice(0, NEAR_ARTISTS).map(([other]) => artistRow(other));
  const aliases = aliasesOf(artist).map((at) => artists.aliases.name[at]);
  const titleRow = (item) =>
    row(asItem(item), leaderOf(item), shortNameOf(item), "", playsText(items.plays[item]));
  return {
    kind: "Artist",
    name: artists.name[artist],
    lead: artistFacts(artist),
    body: [
      makeUp("Genres", totalsBy(titles, genreOf, size), whole),
      sources && note(`Where they came from: ${sources}.`),
      memberList(thing, artists.items[artist], titleRow),
      makeUp("Clusters", totalsBy(titles, clusterOf, size), whole),
      nearRows.length && part("Artists most often near its titles", "", nearRows),
      aliases.length && part("Also written", "", h("p", {}, dotted(...aliases))),
    ],
  };
}

const groupView = (group, kind, ...body) => ({
  kind: [badge(group), " ", kind],
  name: group.name,
  lead: dotted(
    `${percent(shareOf(group))} of ${sizeUnit}s`,
    playsText(group.plays),
    count(group.items, run.level),
  ),
  body: [
    group.leading && part("Leading artists", "", h("p", {}, dotted(...group.leading))),
    body,
    memberList(group, group.items),
  ],
});

function genreView(genre) {
  const own = styles.filter((style) => style.genre === genre.number && isFinerThanGenre(style));
  const within = (cluster) => cluster.genres.find(([n]) => n === genre.number)?.[1];
  const sources = sourcesText(genre.bases, sizeOf(genre)).join(", ");
  const pairs = (groups, size) => groups.map((group) => [group, size(group)]);
  return groupView(
    genre,
    "Genre",
    sources &&
      part("Where this genre came from", "", h("p", {}, `Of its ${sizeUnit}s, ${sources}.`)),
    makeUp("Styles", pairs(own, sizeOf), sizeOf(genre)),
    makeUp("Clusters", pairs(clusters, within), sizeOf(genre)),
  );
}

function styleView(style) {
  const genre = genres[style.genre - 1];
  return groupView(style, ["Style of ", h("a", { href: linkTo(genre) }, genre.name)]);
}

function clusterView(cluster) {
  const pairs = cluster.genres.map(([genre, size]) => [genres[genre - 1], size]);
  return groupView(cluster, "Cluster", makeUp("Genres", pairs, sizeOf(cluster)));
}

const VIEWS = {
  item: itemView,
  artist: artistView,
  style: styleView,
  genre: genreView,
  cluster: clusterView,
  search: searchView,
};
let opener = null;

function openPanel(thing) {
  const panel = byId("panel");
  const { kind, name, lead, top, body } = VIEWS[thing.kind](thing);
  if (!panel.contains(document.activeElement)) opener = document.activeElement;
  const button = (section, text) => h("a.button", { href: linkTo(thing, section) }, text);
  const copy = copyButton("Copy link", shareableLink, "Copied; paste it in any copy's search box");
  const close = h("a.button", { href: linkTo(null), "aria-label": "Close" }, "✕");
  fill(
    panel,
    h("div.bar", {}, note(kind), h("div.buttons", {}, copy, close)),
    h("h2", { id: "panel-name" }, name),
    h("p.lead", {}, lead),
    top,
    h(
      "div.buttons.places",
      {},
      discsOf(thing).length && button("map", "Show on the map"),
      clusterFor(thing) && button("tree", "Open in the tree"),
      isOnAir(thing) && button("airtime", "On air"),
    ),
    body,
  );
  panel.hidden = false;
  panel.scrollTop = 0;
  panel.focus({ preventScroll: true });
  return name;
}

function closePanel() {
  if (byId("panel").hidden) return;
  byId("panel").hidden = true;
  opener?.focus({ preventScroll: true });
}
