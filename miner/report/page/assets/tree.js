// The tree: broad clusters, clusters, artists and titles. An open cluster has its dendrogram.

const FIRST_BRANCHES = 12;
const CLUSTERS_PRINTED = 48;
const phone = matchMedia("(max-width: 699px)");

// The cluster in whose branch a thing stands.
const clusterFor = (thing) =>
  thing?.kind === "item" ? clusterOf(thing.number) : thing?.kind === "cluster" ? thing : null;

function artistBranch([artist, titles]) {
  const all = count(artists.items[artist], "title");
  const figure = titles.length < artists.items[artist] ? `${number(titles.length)} of ${all}` : all;
  const titleRow = (item) =>
    row(asItem(item), null, shortNameOf(item), "", playsText(items.plays[item]));
  return disclosure(rowContent(null, artists.name[artist], "", figure), () => [
    paged(titles, titleRow, FIRST_BRANCHES),
    h("a.row.all", { href: linkTo(asArtist(artist)) }, `The artist, with all ${all}`),
  ]);
}

function memberBranches(cluster) {
  const members = membersOf(cluster);
  const byArtist = new Map();
  for (const item of titled ? members : []) {
    if (!byArtist.has(items.artist[item])) byArtist.set(items.artist[item], []);
    byArtist.get(items.artist[item]).push(item);
  }
  const ranked = totalsBy(
    members,
    (item) => items.artist[item],
    (item) => items.plays[item],
  );
  const branch = ([artist]) => artistBranch([artist, byArtist.get(artist)]);
  return h(
    "div.members",
    {},
    h("a.row.all", { href: linkTo(cluster) }, "About this cluster"),
    titled ? paged(ranked, branch, FIRST_BRANCHES) : paged(members, itemRow, FIRST_BRANCHES),
    heldNote(members.length, cluster.items),
  );
}

// Draws the branch around an item, if it has one, or else the cluster's most played.
function showDendrogram(cluster, item) {
  const around = dendrograms.around[item];
  const drawing = around || cluster.number;
  const drawn = namesIn(drawing).length;
  const which = drawn < cluster.leaves ? `The ${drawn} most played of the` : "All";
  const heading = around
    ? `The ${count(drawn, run.level)} around ${nameOf(item)}`
    : `${which} ${count(cluster.leaves, `clustered ${run.level}`)} of cluster ${cluster.number}, ${cluster.name}`;
  const absent =
    item !== undefined && !around && note(`${nameOf(item)} has too few plays to be in the tree.`);
  if (drawn < 2) return fill(cluster.figure, absent, note("It takes two to draw a dendrogram."));
  const onclick = ({ target }) => {
    const file = new XMLSerializer().serializeToString(
      drawDendrogram(drawing, item, SAVED, heading),
    );
    target.href = `data:image/svg+xml,${encodeURIComponent(file)}`;
  };
  const download = around ? "branch.svg" : `cluster-${cluster.number}.svg`;
  const save = h("a.button", { download, href: "data:,", onclick }, "Save SVG");
  fill(
    cluster.figure,
    h("div.bar", {}, h("h3", {}, heading), save),
    absent,
    drawDendrogram(drawing, item, phone.matches ? CRAMPED : ROOMY),
    note(dendrograms.key.join(" ")),
  );
}

function clusterBranch(cluster) {
  const others = cluster.leading.filter((name) => !cluster.name.includes(name)).join(", ");
  const summary = rowContent(cluster, cluster.name, others, percent(shareOf(cluster)));
  cluster.figure = h("figure.dendrogram", {});
  cluster.branch = disclosure(summary, () => {
    showDendrogram(cluster);
    return [cluster.figure, memberBranches(cluster)];
  });
  cluster.branch.classList.add("cluster");
  return cluster.branch;
}

function familyBranch(family) {
  const branches = family.clusters.map(clusterBranch);
  if (families.length === clusters.length) return branches;
  const held = dotted(...family.clusters.map(({ mark, name }) => `${mark} ${name}`));
  const summary = rowContent(family, family.name, held, percent(shareOf(...family.clusters)));
  family.branch = h("details.family", {}, h("summary", {}, summary), h("div.inside", {}, branches));
  family.branch.open = hueEach || family === families[0];
  return family.branch;
}

// An open cluster's dendrogram follows the chosen item.
function followInTree(thing) {
  const cluster = clusterFor(thing);
  if (cluster?.branch.open)
    showDendrogram(cluster, thing.kind === "item" ? thing.number : undefined);
}

function openInTree(thing) {
  const { branch, family } = clusterFor(thing);
  if (family.branch) family.branch.open = true;
  branch.reveal();
  followInTree(thing);
  branch.scrollIntoView();
  branch.firstChild.focus({ preventScroll: true });
}

function drawTree() {
  byId("tree-note").textContent =
    `A cluster is a group of ${run.level}s that keep the same company, whatever their genre.`;
  fill(byId("branches"), families.map(familyBranch));
  // Paper has no branches to open, so it gets a list, unless the page already leads with one.
  if (genresLead) fill(byId("cluster-list"), shareList(largestFirst(clusters), CLUSTERS_PRINTED));
}
