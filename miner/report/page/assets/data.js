// The run's data. A "thing" is an item, artist, style, genre or cluster, and has a `kind`.

const byId = (id) => document.getElementById(id);
const range = (count) => Array.from({ length: count }, (_, i) => i);
const sum = (values) => values.reduce((total, value) => total + value, 0);

// The reverse of packing.py.
async function unpackColumn({ packed, length, base64 }) {
  const text = atob(base64);
  const compressed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) compressed[i] = text.charCodeAt(i);
  const stream = new Response(compressed).body.pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  if (packed === "texts") return new TextDecoder().decode(bytes).split("\n", length);
  const numbers = bytes.length > 4 * length ? new Float64Array(length) : new Uint32Array(length);
  for (let at = 0, unit = 1; at < bytes.length; unit *= 256) {
    for (let i = 0; i < length; i++) numbers[i] += unit * bytes[at++];
  }
  return numbers;
}

async function unpack(value) {
  if (!value || typeof value !== "object" || Array.isArray(value)) return value;
  if ("packed" in value) return unpackColumn(value);
  const parts = Object.entries(value).map(async ([key, part]) => [key, await unpack(part)]);
  return Object.fromEntries(await Promise.all(parts));
}

const data = await unpack(JSON.parse(byId("data").textContent));
const { run, items, artists, genres, styles, bases, clusters } = data;

// Gives the places of one owner's entries in a flat list that has `counts[i]` for each in turn.
function ragged(counts) {
  const starts = new Uint32Array(counts.length + 1);
  counts.forEach((n, i) => (starts[i + 1] = starts[i] + n));
  return (owner) => range(counts[owner] ?? 0).map((i) => starts[owner] + i);
}

// The places in a column that hold a value.
function placesOf(column, value) {
  const found = [];
  for (let at = column.indexOf(value); at >= 0; at = column.indexOf(value, at + 1)) found.push(at);
  return found;
}

for (const [kind, groups] of Object.entries({ genre: genres, style: styles, cluster: clusters })) {
  groups.forEach((group, place) =>
    Object.assign(group, { kind, number: group.number ?? place + 1 }),
  );
}
const isFinerThanGenre = (style) =>
  style.name.toLowerCase() !== genres[style.genre - 1].name.toLowerCase();
const clusterByNumber = new Map(clusters.map((cluster) => [cluster.number, cluster]));

// Items and artists are too many to be objects, so they are numbers: the most played first.
const itemCount = items.plays.length;
const titled = run.level === "title";
const asItem = (number) => ({ kind: "item", number });
const asArtist = (number) => ({ kind: "artist", number });
const membersOf = ({ kind, number }) => placesOf(items[kind], number);
const artistOf = (item) => artists.name[items.artist[item]];
const joined = (artist, title) => (title ? `${artist} – ${title}` : artist);
const nameOf = (item) => joined(artistOf(item), items.title[item]);
const shortNameOf = (item) => items.title[item] || artistOf(item);
const genreOf = (item) => genres[items.genre[item] - 1];
const clusterOf = (item) => clusterByNumber.get(items.cluster[item]);
const aliasesOf = ragged(artists.aliases.counts);
const spellingsOf = ragged(data.spellings.counts);
const neighboursOf = ragged(data.neighbours.counts);

// Page counts have no plays, so there a group's size is its number of items.
const sizeUnit = run.plays ? "play" : run.level;
const wholeSize = run.plays || run.items;
const sizeOf = (group) => (run.plays ? group.plays : group.items);
const shareOf = (...groups) => sum(groups.map(sizeOf)) / wholeSize;
const largestFirst = (groups) => [...groups].sort((a, b) => sizeOf(b) - sizeOf(a));

// The named genres lead the page and colour it, unless too little has one; then the clusters do.
const LEAST_NAMED_SHARE = 0.25;
const genresLead = shareOf(...genres) >= LEAST_NAMED_SHARE || !clusters.length;
const leaders = genresLead ? genres : largestFirst(clusters);
