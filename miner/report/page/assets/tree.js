// The genre tree, from broad genres down to titles, and the chosen genre's dendrogram.

const summaryOf = (mark, name, figure) => [
  mark && badge(mark),
  h("span.text", {}, name),
  h("span.figure", {}, figure),
];

function artistBranches(genre) {
  const byArtist = new Map();
  for (const item of genre.members) {
    const artist = items.artist[item];
    byArtist.has(artist) ? byArtist.get(artist).push(item) : byArtist.set(artist, [item]);
  }
  const plays = (titles) => sum(titles.map((item) => items.plays[item]));
  const titleRow = (item) => row(() => showItem(item), null, items.title[item], "", playsOf(item));
  const branch = (titles) =>
    disclosure(summaryOf(null, artistOf(titles[0]), count(titles.length, "title")), () =>
      pagedList(titles, titleRow, 10),
    );
  return pagedList(
    [...byArtist.values()].sort((a, b) => plays(b) - plays(a)),
    branch,
    8,
  );
}

function genreBranch(genre) {
  genre.branch = disclosure(summaryOf(genre, genre.name, percent(shareOf(genre))), () => [
    titled ? artistBranches(genre) : pagedList(genre.members, itemRow, 8),
    partNote(genre),
  ]);
  genre.branch.firstChild.onclick = () => genre.branch.open || drawDendrogram(genre);
  return genre.branch;
}

function familyBranch(family) {
  const branches = family.genres.map(genreBranch);
  if (families.length === genres.length) return branches;
  const name = [h("strong", {}, family.name), h("small", {}, count(family.genres.length, "genre"))];
  const summary = h("summary", {}, summaryOf(family, name, percent(shareOf(...family.genres))));
  family.branch = h("details", {}, summary, h("div.inside", {}, branches));
  family.branch.open = hueEach || family === families[0];
  return family.branch;
}

function drawDendrogram(genre) {
  const things = count(genre.leaves, `clustered ${run.level}`);
  const which =
    genre.drawn < genre.leaves
      ? `The ${genre.drawn} most played of its ${things}`
      : `Its ${things}`;
  // The SVG was escaped when it was drawn; as XML it is parsed strictly.
  const drawing =
    genre.dendrogram &&
    new DOMParser().parseFromString(genre.dendrogram, "image/svg+xml").documentElement;
  const file = {
    download: `genre-${genre.number}.svg`,
    href: `data:image/svg+xml,${encodeURIComponent(genre.dendrogram)}`,
  };
  const missing =
    genre.leaves < 2
      ? "It takes two to draw a dendrogram."
      : `Draw this one with: miner tree --cluster ${genre.number}`;
  fill(
    byId("dendrogram"),
    h(
      "div.bar",
      {},
      h("h3", {}, badge(genre), " ", genre.name),
      drawing && h("a.button", file, "Save SVG"),
    ),
    h(
      "p.note",
      {},
      drawing
        ? `${which}. Each join shows the (min, max) distance among the names under it: 0 is alike, 1 is unlike.`
        : missing,
    ),
    drawing &&
      h("div.scroller", { tabindex: 0, role: "group", "aria-label": "Dendrogram" }, drawing),
  );
  // Where it does not fit, start at the names, with enough of the tree to invite a swipe.
  if (drawing && narrow())
    drawing.parentNode.scrollLeft = drawing.querySelector(".names").getBBox().x - 130;
}

function openInTree(genre) {
  if (genre.family.branch) genre.family.branch.open = true;
  genre.branch.open = true;
  drawDendrogram(genre);
  goTo("tree");
  genre.branch.firstChild.focus();
}

function drawTree() {
  const levels = families.length < genres.length ? "broad genres" : "genres";
  byId("tree-note").textContent =
    `From ${levels} down to ${run.level}s. Open a genre to see its dendrogram.`;
  fill(byId("branches"), families.map(familyBranch));
  drawDendrogram(families[0].genres[0]);
}
