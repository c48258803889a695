// A colour and a mark for each genre and cluster. The mark goes wherever the colour does.

const PALETTE =
  "#3b6fb6 #e08a1e #2f9470 #c8453f #8761b3 #35a6c0 #d765a0 #8c9a2b #96603c #2c3470 #d9bb2b #5f7f86".split(
    " ",
  );
const GREY = "#c4c1ba";
const PALE = "#e4e1da";
// How the groups that share a hue differ: towards white above 0, towards black below.
const SHADES = [0, 0.4, -0.3, 0.2, -0.15, 0.55];

const channelsOf = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

function shade(colour, turn) {
  const amount = SHADES[turn % SHADES.length];
  const mixed = channelsOf(colour).map((c) => c + ((amount > 0 ? 255 : 0) - c) * Math.abs(amount));
  return `#${mixed.map((c) => Math.round(c).toString(16).padStart(2, "0")).join("")}`;
}

const nthColour = (n) => shade(PALETTE[n % PALETTE.length], Math.floor(n / PALETTE.length));

// Black or white, whichever has more contrast by WCAG's luminance.
function inkOn(colour) {
  const [r, g, b] = channelsOf(colour).map((c) => (c / 255) ** 2.2);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b > 0.18 ? "#000" : "#fff";
}

// A genre's mark is two of its letters that no larger genre has taken: Ro, Re, HH.
const marksTaken = new Set();
genres.forEach((genre, place) => {
  const [first = "?", ...rest] = genre.name.match(/[\p{L}\p{N}]/gu) ?? [];
  const second = genre.name.match(/[ &](\p{L})/u)?.[1].toUpperCase();
  const marks = [second, ...rest].filter(Boolean).map((letter) => first.toUpperCase() + letter);
  genre.mark = marks.find((mark) => !marksTaken.has(mark.toLowerCase())) ?? `${first}${place + 1}`;
  genre.colour = nthColour(place);
  marksTaken.add(genre.mark.toLowerCase());
});
for (const style of styles) {
  const { mark, colour } = genres[style.genre - 1];
  Object.assign(style, { mark, colour });
}
const noGenre = { name: "No genre", mark: "–", colour: GREY };
const unplaced = { name: "In no cluster", mark: "–", colour: GREY };

// A cluster takes its main genre's colour. Where clusters lead, a few get a hue each, and many get
// shades of their broad cluster's hue.
const hueEach = clusters.length <= PALETTE.length;
const families = [];
largestFirst(clusters).forEach((cluster, place) => {
  const family = (families[cluster.broad] ??= {
    name: cluster.broadName,
    mark: String.fromCharCode(65 + (cluster.broad % 26)).repeat(1 + cluster.broad / 26),
    colour: genresLead || hueEach ? PALE : PALETTE[cluster.broad % PALETTE.length],
    clusters: [],
  });
  const [mainGenre] = cluster.genres.find(([genre]) => genre) ?? [0];
  const ownColour = hueEach ? PALETTE[place] : shade(family.colour, family.clusters.length);
  cluster.colour = genresLead ? (genres[mainGenre - 1] ?? noGenre).colour : ownColour;
  Object.assign(cluster, { mark: `${cluster.number}`, family });
  family.clusters.push(cluster);
});

const leaderOf = (item) =>
  genresLead ? (genreOf(item) ?? noGenre) : (clusterOf(item) ?? unplaced);
