// The first screen: what was read, the cautions and the genres.

function describeInput() {
  const day = (iso) =>
    new Date(iso).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
  const read = [
    run.rows && count(run.rows, "row"),
    run.pageCounts && count(run.pageCounts, "page count"),
  ];
  const named = run.corpora.slice(0, run.corpora.length > 6 ? 4 : 6);
  const others = run.corpora.length - named.length;
  const corpora = named.join(", ") + (others ? ` and ${number(others)} more` : "");
  const span = run.span ? `, ${[...new Set(run.span)].map(day).join(" to ")}` : "";
  const passedOver = data.quality.passedOver;
  return [
    `Read ${read.filter(Boolean).join(" and ")} from ${count(run.files, "file")} (`,
    h("strong", {}, corpora),
    `)${span}. `,
    passedOver && [h("a", { href: "#quality" }, `${count(passedOver, "row")} passed over`), "."],
  ];
}

function genreRow(genre, largest) {
  const others = genre.leading.filter((name) => !genre.name.includes(name)).join(", ");
  const figure = [percent(shareOf(genre)), meter(sizeOf(genre) / largest, genre.colour)];
  return row(() => showGenre(genre), genre, genre.name, others, figure);
}

function drawOverview() {
  const found = genres.length ? count(genres.length, "genre") : "No genres found";
  const things = count(run.items, run.level);
  byId("headline").textContent =
    `${found} in ${run.plays ? `${count(run.plays, "play")} of ${things}` : things}`;
  document.title = `Genre report: ${clip(run.corpora.join(", "), 60)}`;
  fill(byId("read"), describeInput());

  const unread = data.quality.problems.of;
  const cautions = [...run.cautions];
  if (unread)
    cautions.push([
      `${count(unread, "file")} could not be read. `,
      h("a", { href: "#quality" }, "See why"),
    ]);
  fill(
    byId("cautions"),
    cautions.map((text) => h("p", {}, h("strong", {}, "Caution "), text)),
  );

  const largest = Math.max(...genres.map(sizeOf));
  const left = run.basis.unplaced;
  fill(
    byId("genres"),
    h(
      "div.bar",
      {},
      h("h2", {}, "Genres"),
      genres.length && h("span.note", {}, `Share of ${sizeUnit}s`),
    ),
    h(
      "div.list",
      {},
      pagedList(genres, (genre) => genreRow(genre, largest), narrow() ? 8 : 100),
      left &&
        h(
          "p.note",
          {},
          `Unplaced for lack of evidence: ${count(left, run.level)}, ${percent(1 - shareOf(...genres))} of ${sizeUnit}s.`,
        ),
      !genres.length && pagedList(unplaced.members, itemRow, 10),
    ),
  );
  byId("method").textContent =
    `Made by playlist-miner. A genre here is a cluster of ${run.level}s that keep the same company. ` +
    `Measure: ${run.measure}; ${run.linkage} linkage; ${run.level}s with ${run.qualification}.`;
}
