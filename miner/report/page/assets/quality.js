// Rows and files passed over, each source's syntax, and the merges to review.

function finding(title, about, content, wide = false) {
  return h(
    wide ? "div.card.wide" : "div.card",
    {},
    h("h3", {}, title),
    h("p.note", {}, about),
    content,
  );
}

const firstOf = ({ rows, of }, noun) =>
  rows.length < of ? `The first ${rows.length} of ${count(of, noun)}` : count(of, noun);

function passedOverCard({ notes, passedOver, filesPassedOver }) {
  const rows = notes.rows.map(([reason, n]) => [reason, number(n), percent(n / run.rows)]);
  const files = Object.entries(filesPassedOver).map(
    ([reason, n]) => `${count(n, "file")} (${reason})`,
  );
  return finding(
    "Rows passed over",
    passedOver ? `${number(passedOver)} of ${count(run.rows, "row")}.` : "None.",
    [
      rows.length && table(["Why", "#Rows", "#Share"], rows),
      files.length && h("p.note", {}, `Also passed over: ${files.join(", ")}.`),
    ],
  );
}

function checksCard({ checks, assumptions }) {
  const share = (basis) => percent((run.basis[basis] ?? 0) / run.items);
  const lines = [
    `Of the ${run.level}s, ${share("clustered")} were clustered, ${share("inferred")} were given their likeliest genre and ${share("unplaced")} are unplaced.`,
    checks.foresight != null &&
      `Tested on hidden plays, the true neighbour beat a random one ${Math.round(100 * checks.foresight)}% of the time. Chance gives 50%.`,
    ...["date", "programme"].map((what) => {
      const score = checks[`follows_${what}`];
      return (
        score != null &&
        `Genres agree with the ${what} at ${score.toFixed(2)}, where 0 is not at all and 1 is fully.`
      );
    }),
    ...assumptions,
  ];
  const list = h(
    "ul.lines",
    {},
    lines.filter(Boolean).map((line) => h("li", {}, line)),
  );
  return finding("Checks and assumptions", "How far to trust the genres.", list);
}

function sourcesCard({ sources }) {
  const rows = sources.rows.map(([file, corpus, syntax, n, confidence]) => [
    [file, " ", h("span.note", {}, corpus)],
    syntax ? h("code", {}, syntax) : "Separate fields",
    number(n),
    confidence < 0 ? "–" : `${Math.round(100 * confidence)}%`,
  ]);
  const about = `${firstOf(sources, "source")}, the least certain first. A file with several syntaxes has a row for each.`;
  return (
    rows.length &&
    finding(
      "How each source was read",
      about,
      table(["File", "Syntax", "#Rows", "#Confidence"], rows, 6),
      true,
    )
  );
}

function mergesCard(title, part, about, verb) {
  const rows = part.rows.map(([level, artist, name, into, plays, intoPlays, reason, score]) => [
    [
      name,
      h("small", {}, [artist ? `${level} by ${artist}` : level, count(plays, "play")].join(" · ")),
    ],
    [into, h("small", {}, count(intoPlays, "play"))],
    [
      reason.replace("same key", "the same name, styled differently"),
      score >= 0 && score < 100 && h("small", {}, `score ${Math.round(score)} of 100`),
    ],
  ]);
  if (!rows.length) return finding(title, `${about} There are none.`, null, true);
  const all = part.of > rows.length ? "; merges.csv has all" : "";
  return finding(
    title,
    `${about} ${firstOf(part, "pair")}${all}.`,
    table(["Written as", verb, "Why"], rows, 6),
    true,
  );
}

function drawQuality() {
  const { quality } = data;
  const { problems } = quality;
  fill(
    byId("findings"),
    problems.of &&
      finding(
        "Files that could not be read",
        `${firstOf(problems, "file")}.`,
        table(["Problem"], problems.rows),
        true,
      ),
    passedOverCard(quality),
    checksCard(quality),
    sourcesCard(quality),
    mergesCard(
      "Largest merges",
      quality.largest,
      "Those that moved the most plays.",
      "Merged into",
    ),
    mergesCard(
      "Most doubtful merges",
      quality.doubtful,
      "Those that scored under 100, the lowest first.",
      "Merged into",
    ),
    quality.apart.of &&
      mergesCard(
        "Alike, but kept apart",
        quality.apart,
        "The most played first.",
        "Kept apart from",
      ),
  );
}
