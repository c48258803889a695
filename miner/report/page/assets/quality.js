// Rows counted and passed over, each source's syntax, and the merges to review.

const FIRST_FINDINGS = 6;

// The handout leaves out cards of the class "screen", which are for working through.
const finding = (classes, title, about, ...content) =>
  h(`div.card${classes}`, {}, h("h3", {}, title), note(about), content);

const heldOf = ({ rows, of }, noun) =>
  count(of, noun) + (rows.length < of ? `, of which this page holds ${rows.length}` : "");

function rowsCard({ notes, passedOver, countedRows, countedPlays, filesPassedOver }) {
  const listed = sum(notes.rows.map(([, n]) => n));
  // The sum is shown even if it does not add up, as in models of earlier releases.
  const unexplained = run.rows - countedRows - passedOver;
  const parts = [
    ["Counted", countedRows],
    ...notes.rows.map(([reason, n]) => [`Passed over: ${reason}`, n]),
    ["Passed over for other reasons", passedOver - listed],
    ["Left out with no reason saved", unexplained],
  ];
  const rows = parts
    .filter(([, n]) => n)
    .map(([name, n]) => [name, number(n), percent(n / run.rows)]);
  const counted =
    countedPlays === countedRows ? count(countedRows, "play") : count(countedRows, "row");
  const files = Object.entries(filesPassedOver).map(([why, n]) => `${count(n, "file")} (${why})`);
  const sentences = [
    `${count(run.rows, "row")} read = ${counted} counted + ${count(passedOver, "row")} passed over` +
      (unexplained ? ` + ${number(unexplained)} left out.` : "."),
    countedPlays !== countedRows && `The counted rows stand for ${count(countedPlays, "play")}.`,
    countedPlays !== run.plays &&
      `The ${run.level}s in this report have ${count(run.plays, "play")}.`,
  ];
  return finding(
    "",
    "Rows read",
    sentences.filter(Boolean).join(" "),
    rows.length && table(["What became of them", "#Rows", "#Share"], rows, 16),
    files.length && note(`Also passed over: ${files.join(", ")}.`),
  );
}

function checksCard({ checks, assumptions }) {
  const share = (basis) => percent((run.basis[basis] ?? 0) / run.items);
  const agreement = (what, score) =>
    score != null &&
    `Clusters agree with the ${what} at ${score.toFixed(2)}, where 0 is not at all and 1 is fully.`;
  const lines = [
    `Of the ${run.level}s, ${share("clustered")} were clustered, ${share("inferred")} were given their likeliest cluster and ${share("unplaced")} are in none.`,
    checks.foresight != null &&
      `Tested on hidden plays, the true neighbour beat a random one ${Math.round(100 * checks.foresight)}% of the time. Chance gives 50%.`,
    agreement("date", checks.follows_date),
    agreement("programme", checks.follows_programme),
    ...assumptions,
  ];
  const list = lines.filter(Boolean).map((line) => h("li", {}, line));
  return finding(
    "",
    "Checks and assumptions",
    "How far to trust the result.",
    h("ul.lines", {}, list),
  );
}

function sourcesCard({ sources }) {
  const rows = sources.rows.map(([file, corpus, syntax, n, confidence]) => [
    [file, " ", h("span.note", {}, corpus)],
    syntax ? h("code", {}, syntax) : "Separate fields",
    number(n),
    confidence < 0 ? "–" : `${Math.round(100 * confidence)}%`,
  ]);
  const about = `${heldOf(sources, "source")}, the least certain first. A file with several syntaxes has a row for each.`;
  const list = table(["File", "Syntax", "#Rows", "#Confidence"], rows, FIRST_FINDINGS);
  return rows.length && finding(".wide.screen", "How each source was read", about, list);
}

function mergesCard(title, part, order, verb) {
  const rows = part.rows.map(([level, artist, name, into, plays, intoPlays, reason], i) => [
    [name, h("small", {}, dotted(artist ? `${level} by ${artist}` : level, count(plays, "play")))],
    [into, h("small", {}, count(intoPlays, "play"))],
    reason,
    [h("code", {}, part.corrections[i]), copyButton("Copy", () => part.corrections[i])],
  ]);
  const about = [
    `${heldOf(part, "pair")}, ${order}. To overrule one, copy its row into a file that begins `,
    h("code", {}, data.quality.correctionsHeader),
    ", and run again with ",
    h("code", {}, "--corrections FILE"),
    ".",
  ];
  const list = table(["Written as", verb, "Why", "Row that overrules it"], rows, FIRST_FINDINGS);
  return rows.length && finding(".wide.screen.merges", title, about, list);
}

function drawQuality() {
  const { quality } = data;
  const { problems, doubtful, largest, apart } = quality;
  const unread = table(["Problem"], problems.rows);
  fill(
    byId("findings"),
    problems.of &&
      finding(".wide", "Files that could not be read", `${heldOf(problems, "file")}.`, unread),
    run.rows && rowsCard(quality),
    checksCard(quality),
    mergesCard("Most doubtful merges", doubtful, "by plays times doubt", "Merged into"),
    mergesCard("Largest merges", largest, "by plays", "Merged into"),
    mergesCard("Alike, but kept apart", apart, "by plays", "Kept apart from"),
    sourcesCard(quality),
  );
}
