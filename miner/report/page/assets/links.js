// The address of each view: a thing, by name so that it holds in any copy, and the section to show
// it in. #artist=Can&title=Spoon opens a title, and #cluster=3&in=tree a cluster's branch.

const itemsNamed = (artist, title) =>
  placesOf(artists.name, artist)
    .flatMap((number) => membersOf(asArtist(number)))
    .filter((item) => items.title[item] === title);

// Namesakes are told apart by `n`, their place among those of that name.
function withPlace(fields, namesakes, number) {
  const place = namesakes.indexOf(number);
  return place > 0 ? { ...fields, n: place + 1 } : fields;
}

const FIELDS = {
  item: ({ number }) => {
    const [artist, title] = [artistOf(number), items.title[number]];
    return withPlace(titled ? { artist, title } : { artist }, itemsNamed(artist, title), number);
  },
  artist: ({ number }) => {
    const artist = artists.name[number];
    return withPlace({ artist }, placesOf(artists.name, artist), number);
  },
  style: (style) => ({ genre: genres[style.genre - 1].name, style: style.name }),
  genre: (genre) => ({ genre: genre.name }),
  cluster: (cluster) => ({ cluster: cluster.number }),
  search: ({ query }) => ({ search: query }),
};

function linkTo(thing, section) {
  const fields = { ...(thing && FIELDS[thing.kind](thing)), ...(section && { in: section }) };
  // A bare "#" would scroll to the top.
  return `#${new URLSearchParams(fields).toString() || "report"}`;
}

function thingIn({ artist, title, n = 1, genre, style, cluster }) {
  if (artist !== undefined) {
    const isArtist = titled && title === undefined;
    const named = isArtist ? placesOf(artists.name, artist) : itemsNamed(artist, title ?? "");
    return n - 1 in named ? (isArtist ? asArtist : asItem)(named[n - 1]) : undefined;
  }
  const named = genres.find(({ name }) => name === genre);
  if (style) return styles.find((one) => one.name === style && one.genre === named?.number);
  return named ?? clusterByNumber.get(Number(cluster));
}

// A name that this report lacks, as in a link from another run, becomes a search for it.
function viewAt(hash) {
  const { in: section, ...fields } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const { search, artist, title, genre, style, cluster } = fields;
  const names = [artist, title, style ?? genre, cluster && `cluster ${cluster}`];
  const query = search ?? names.filter(Boolean).join(" ");
  const thing = thingIn(fields);
  if (!thing && query) return { thing: { kind: "search", query } };
  return { thing, section };
}

// Going to the address already shown makes no event, so one is sent.
function go(hash) {
  if (hash === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = hash;
}

// A file's folders mean nothing on another computer, and are nobody's business.
const shareableLink = () =>
  location.protocol === "file:"
    ? location.pathname.split("/").pop() + location.hash
    : location.href;
