// Search over names and their spellings, blind to case, accents, punctuation and word order.

const RESULTS = 20;
const LETTERS = {
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  ħ: "h",
  ı: "i",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  þ: "th",
  ς: "σ",
  $: "s",
  "&": " and ",
};

function words(text) {
  const lower = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  const folded = lower
    .replace(/[øłđðħıßæœþς$&]/g, (letter) => LETTERS[letter])
    .replace(/['’.]/g, "");
  // A name made of symbols keeps them.
  return folded.match(/[\p{L}\p{N}]+/gu) ?? lower.match(/\S+/g) ?? [];
}

const keyOf = (text) => words(text).join("");
let searchKeys = null;

function indexNames() {
  if (searchKeys) return searchKeys;
  const artists = items.artists.map(keyOf);
  const { artist: otherArtist, title: otherTitle } = data.spellings;
  return (searchKeys = range(itemCount).map((item) => {
    const own = [artists[items.artist[item]], keyOf(items.title[item])];
    const others = spellingsOf(item).flatMap((at) => [otherArtist[at], otherTitle[at]]);
    return ` ${[...own, ...others.filter(Boolean).map(keyOf)].join(" ")} `;
  }));
}

// Whole names first, then names that begin so, then the rest; each by plays.
function search(query) {
  const all = words(query);
  const wanted = all.length > 1 ? all.filter((word) => word !== "the" && word !== "and") : all;
  if (!wanted.length) wanted.push(...all);
  const whole = all.join("");
  const [exact, exactAfterThe, start] = [` ${whole} `, ` the${whole} `, ` ${whole}`];
  const ranks = [[], [], []];
  indexNames().forEach((key, item) => {
    if (!wanted.every((word) => key.includes(word))) return;
    ranks[
      key.includes(exact) || key.includes(exactAfterThe) ? 0 : key.includes(start) ? 1 : 2
    ].push(item);
  });
  return ranks.flat();
}

function setUpSearch() {
  const [input, list, dropdown] = ["search", "results", "dropdown"].map(byId);
  let active = 0;
  input.placeholder = input.ariaLabel = titled ? "Find an artist or title" : "Find an artist";

  function setOpen(open) {
    dropdown.hidden = !open;
    input.ariaExpanded = `${open}`;
  }

  function activate(place) {
    const options = [...list.children];
    active = (place + options.length) % options.length;
    options.forEach((option, i) => (option.ariaSelected = `${i === active}`));
    input.setAttribute("aria-activedescendant", options[active]?.id ?? "");
    options[active]?.scrollIntoView({ block: "nearest" });
  }

  function option(item, place) {
    const onclick = () => {
      setOpen(false);
      showItem(item);
    };
    const content = itemRow(item).childNodes;
    return h(
      "li.row",
      { id: `result-${place}`, role: "option", onclick },
      badge(genreOf(item) ?? unplaced),
      [...content],
    );
  }

  function update() {
    const query = input.value.trim();
    const found = query ? search(query) : [];
    fill(list, found.slice(0, RESULTS).map(option));
    const shown = found.length > RESULTS ? `The first ${RESULTS} of ` : "";
    const part =
      itemCount < run.items
        ? ` This page holds the ${number(itemCount)} most played of ${count(run.items, run.level)}; clusters.csv has all.`
        : "";
    byId("found").textContent =
      `${found.length ? shown + count(found.length, "result") : "Nothing found"}.${part}`;
    setOpen(Boolean(query));
    activate(0);
  }

  input.oninput = input.onclick = update;
  input.onfocus = () => setTimeout(indexNames);
  input.onblur = () => setOpen(false);
  dropdown.onmousedown = (event) => event.preventDefault();
  input.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step && event.key !== "Enter") return;
    event.preventDefault();
    if (dropdown.hidden) update();
    else if (step) activate(active + step);
    else list.children[active]?.click();
  };
}
