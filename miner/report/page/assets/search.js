// The search box, and the full list of results in the panel.

const SUGGESTIONS = 8;

function resultRow(thing) {
  if (thing.kind === "item") return itemRow(thing.number);
  if (thing.kind === "artist") return artistRow(thing.number);
  return row(thing, thing, thing.name, capital(thing.kind), percent(shareOf(thing)));
}

function describeResults(found, query) {
  const held =
    itemCount < run.items &&
    `This page holds the ${number(itemCount)} most played of ${count(run.items, run.level)}; clusters.csv has all.`;
  const sentences = found.length
    ? [`${count(found.length, "result")}.`, held]
    : [
        `Nothing found: no name here has words that begin “${clip(query, 60)}”.`,
        !titled && "This report is of artists, so it has no titles.",
        held || "It is spelt otherwise, or no row that was counted names it.",
      ];
  return sentences.filter(Boolean).join(" ");
}

function searchView({ query }) {
  const found = search(query);
  const body = paged(found, resultRow, PAGE);
  return { kind: "Search", name: query, lead: describeResults(found, query), body };
}

function setUpSearch() {
  const [input, list, dropdown] = ["search", "results", "dropdown"].map(byId);
  let active = 0;
  let waiting = null;
  input.placeholder = input.ariaLabel = `Find an artist${titled ? ", title" : ""} or genre`;

  function setOpen(open) {
    clearTimeout(waiting);
    waiting = null;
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

  function suggest(query) {
    // A link that somebody copied from another copy of the report.
    const [link] = query.match(/#(artist|genre|cluster|search|in)=.*/) ?? [];
    if (link) return [[h("a.row", { href: link }, "Open this link")], ""];
    const found = search(query);
    const all = { href: linkTo({ kind: "search", query }) };
    const rows = found.slice(0, SUGGESTIONS).map(resultRow);
    if (found.length > SUGGESTIONS) rows.push(h("a.row.all", all, "Show all results"));
    return [rows, describeResults(found, query)];
  }

  function update() {
    const query = input.value.trim();
    const [rows, summary] = query ? suggest(query) : [[], ""];
    rows.forEach((one, i) =>
      setAttributes(one, { id: `result-${i}`, role: "option", tabindex: -1 }),
    );
    fill(list, rows);
    byId("found").textContent = summary;
    setOpen(Boolean(query));
    activate(0);
  }

  // In a large report a search outlasts a keystroke, so keys already typed are taken first.
  input.oninput = () => {
    clearTimeout(waiting);
    waiting = setTimeout(update, 60);
  };
  input.onclick = update;
  input.onfocus = () => setTimeout(indexNames);
  input.onblur = list.onclick = () => setOpen(false);
  dropdown.onmousedown = (event) => event.preventDefault();
  input.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step && event.key !== "Enter") return;
    event.preventDefault();
    if (waiting) update();
    if (dropdown.hidden) update();
    else if (step) activate(active + step);
    else list.children[active]?.click();
  };
}
