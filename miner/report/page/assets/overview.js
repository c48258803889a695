// The first screen: what was read, the cautions and the genres.

// Every built-in genre fits in the list without paging.
const LEADERS_LISTED = 24;
const CORPORA_NAMED = 6;

function describeInput() {
  const day = (iso) =>
    new Date(iso).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
  const read = [
    run.rows && count(run.rows, "row"),
    run.pageCounts && count(run.pageCounts, "page count"),
  ];
  const others = run.corpora.length - CORPORA_NAMED;
  const corpora =
    run.corpora.slice(0, CORPORA_NAMED).join(", ") +
    (others > 0 ? ` and ${number(others)} more` : "");
  const span = run.span ? `, ${[...new Set(run.span)].map(day).join(" to ")}` : "";
  const { passedOver } = data.quality;
  return [
    `Read ${read.filter(Boolean).join(" and ")} from ${count(run.files, "file")} (`,
    h("strong", {}, corpora),
    `)${span}. `,
    passedOver && [
      h("a", { href: linkTo(null, "quality") }, `${count(passedOver, "row")} passed over`),
      ".",
    ],
  ];
}

// Genres or clusters, each with its leading artists and its share.
function shareList(groups, first) {
  const draw = (group) => {
    const others = group.leading.filter((name) => !group.name.includes(name)).join(", ");
    const bar = meter(sizeOf(group) / sizeOf(groups[0]), group.colour);
    return row(group, group, group.name, others, [percent(shareOf(group)), bar]);
  };
  return paged(groups, draw, first);
}

// From [basis number, size] pairs.
function sourcesText(parts, whole) {
  const known = parts.filter(([basis]) => basis);
  return known.map(([basis, size]) => `${percent(size / whole)} from ${bases[basis - 1].name}`);
}

function coverageNote() {
  const left = run.items - sum(leaders.map((group) => group.items));
  const rest = `${percent(1 - shareOf(...leaders))} (${count(left, run.level)})`;
  const parts = genresLead
    ? sourcesText(
        bases.map((basis, place) => [place + 1, sizeOf(basis)]),
        wholeSize,
      )
    : [];
  const sentences = [
    parts.length && `Where the ${sizeUnit}s' genres came from: ${parts.join(", ")}.`,
    left && `${genresLead ? "No genre is known for" : "In no cluster:"} ${rest}.`,
    !genresLead && "Too little of this music has a known genre, so its clusters are shown.",
  ];
  return note(sentences.filter(Boolean).join(" "));
}

function drawOverview() {
  const noun = genresLead ? "genre" : "cluster";
  const found = leaders.length ? count(leaders.length, noun) : "No genres found";
  const things = count(run.items, run.level);
  byId("headline").textContent =
    `${found} in ${run.plays ? `${count(run.plays, "play")} of ${things}` : things}`;
  fill(byId("read"), describeInput());

  const unread = data.quality.problems.of;
  const why = h("a", { href: linkTo(null, "quality") }, "See why");
  const cautions = [
    ...run.cautions,
    unread && [`${count(unread, "file")} could not be read. `, why],
  ];
  fill(
    byId("cautions"),
    cautions.filter(Boolean).map((text) => h("p", {}, h("strong", {}, "Caution "), text)),
  );

  const unit = leaders.length && note(`Share of ${sizeUnit}s`);
  fill(
    byId("genres"),
    h("div.bar", {}, h("h2", {}, `${capital(noun)}s`), unit),
    h(
      "div.list",
      {},
      leaders.length ? shareList(leaders, LEADERS_LISTED) : paged(range(itemCount), itemRow, 10),
    ),
    coverageNote(),
  );
  byId("method").textContent =
    `Made by playlist-miner. Measure: ${run.measure}; ${run.linkage} linkage; ` +
    `clusters of ${run.level}s with ${run.qualification}.`;
}
