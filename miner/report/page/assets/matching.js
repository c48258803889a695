// Finds names by the beginnings of their words, blind to case, accents, punctuation and order.

// Letters that Unicode does not take apart, and signs that stand for letters.
const LETTERS = Object.fromEntries(
  "øo łl đd ðd ħh ıi ßss æae œoe þth ςσ $s".split(" ").map((pair) => [pair[0], pair.slice(1)]),
);
const ODD_LETTER = new RegExp(`[${Object.keys(LETTERS).join("")}]`, "g");
// These scripts put no spaces between words, so each character counts as one.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
const FILLERS = ["the", "and"];

// Each name as " its words ". All are folded as one text, which is many times quicker.
function keysOf(names) {
  const folded = ` ${names.join(" \n ")} `
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’.]/gu, "")
    .replace(ODD_LETTER, (letter) => LETTERS[letter])
    .replace(UNSPACED, " $& ")
    .replace(/[^\p{L}\p{N}\n ]+/gu, " ")
    .replace(/ {2,}/g, " ");
  // A name made of symbols keeps them.
  return folded.split("\n", names.length).map((key, i) => (key.trim() ? key : ` ${names[i]} `));
}

const bare = (key) => key.replace(/^ the (?=.)| and(?= )/g, "").replaceAll(" ", "");
const groups = [...genres, ...styles.filter(isFinerThanGenre), ...clusters];
let searchIndex = null;

function indexNames() {
  if (searchIndex) return searchIndex;
  const [own, aliases] = [artists.name, artists.aliases.name].map(keysOf);
  const { artist, title } = data.spellings;
  const spellings = keysOf(artist.map((name, at) => `${name} ${title[at]}`));
  const titles = keysOf(items.title);
  const withOthers = (key, places, others) => key + places.map((at) => others[at]).join("");
  return (searchIndex = {
    groups: keysOf(groups.map((group) => group.name)),
    artists: own,
    // With its words run together too, so that "acdc" finds AC/DC.
    artistWords: own.map((key, n) => `${withOthers(key, aliasesOf(n), aliases)}=${bare(key)} `),
    titles,
    titleWords: titles.map((key, item) =>
      data.spellings.counts[item] ? withOthers(key, spellingsOf(item), spellings) : key,
    ),
    aliases,
  });
}

// Whole names come first, then names with the whole words, then the rest. Within each come groups,
// artists and titles, by plays.
function search(query) {
  const index = indexNames();
  const [key] = keysOf([query.replace(/\s+/g, " ")]);
  const all = key.trim().split(" ");
  const telling = all.filter((word) => !FILLERS.includes(word));
  const words = (telling.length ? telling : all).map((word) => ({
    start: ` ${word}`,
    whole: ` ${word} `,
    joined: `=${word} `,
  }));
  const whole = bare(key);
  const isWhole = (name) => bare(name) === whole;
  const missing = (text) =>
    words.filter((w) => !text.includes(w.start) && !text.includes(w.joined));
  const rankOf = (text, exact) => (exact ? 0 : words.every((w) => text.includes(w.whole)) ? 1 : 2);
  const ranks = [[], [], []];

  index.groups.forEach((name, n) => {
    if (!missing(name).length || isWhole(name)) ranks[rankOf(name, isWhole(name))].push(groups[n]);
  });
  const artistLacks = index.artistWords.map((text) =>
    text.includes(`=${whole} `) ? [] : missing(text),
  );
  const isNamed = artistLacks.map(
    (lacks, n) =>
      !lacks.length &&
      (isWhole(index.artists[n]) || aliasesOf(n).some((at) => isWhole(index.aliases[at]))),
  );
  artistLacks.forEach((lacks, n) => {
    if (titled && !lacks.length) ranks[rankOf(index.artists[n], isNamed[n])].push(asArtist(n));
  });
  index.titleWords.forEach((text, item) => {
    const artist = items.artist[item];
    if (!artistLacks[artist].every((word) => text.includes(word.start))) return;
    const name = index.artists[artist] + index.titles[item];
    const exact = isNamed[artist] || isWhole(index.titles[item]) || isWhole(name);
    ranks[rankOf(name, exact)].push(asItem(item));
  });
  return ranks.flat();
}
