// Plays by hour of day, over time, by station and by programme.
// Bars are plain boxes, so they fit any width.

const { hours, periods, stations, programmes } = data.airtime;
const anyMix = hours ?? periods ?? stations ?? programmes;
const isOnAir = (thing) => thing?.number < anyMix?.whole[thing?.kind]?.length;
const AXIS_LABELS = { hours: 8, year: 7, month: 4, day: 3 };
// A column is faded if it has under this share of the mean column's plays.
const THIN = 0.05;
// A band has room for its mark from this share, and in up to this many columns.
const [MARKED_FROM, MARKED_COLUMNS] = [0.06, 26];

const playsIn = (mix, group, column) =>
  group.clusters
    ? sum(group.clusters.map((cluster) => playsIn(mix, cluster, column)))
    : (mix.counts[group.kind][group.number * mix.labels.length + column] ?? 0);

// One group alone; or as many as have a hue of their own, and the rest. Each with `plays` by column.
function bandsOf(mix, chosen) {
  const shown = chosen
    ? [chosen]
    : (genresLead || hueEach ? leaders : families).slice(0, PALETTE.length);
  const bands = shown.map((group) => ({
    ...group,
    plays: mix.labels.map((_, i) => playsIn(mix, group, i)),
  }));
  const plays = mix.labels.map((_, i) => mix.totals[i] - sum(bands.map((band) => band.plays[i])));
  if (chosen || !sum(plays)) return bands;
  return [...bands, { ...noGenre, name: "Other or unknown", plays }];
}

// A cluster may bear a genre's name.
const fullName = (group) =>
  group.kind === "cluster" ? `cluster ${group.mark}, ${group.name}` : group.name;

function segment(mix, band, column, size, isMarked) {
  const [plays, total] = [band.plays[column], mix.totals[column]];
  const title = `${band.name}, ${mix.labels[column]}: ${percent(plays / total)}, ${number(plays)} of ${count(total, "play")}`;
  const style = `flex-basis:${100 * size}%;${paint(band)}`;
  return plays && h("span", { style, title }, isMarked && size >= MARKED_FROM && band.mark);
}

function columnChart(mix, bands, chosen) {
  const { labels, totals } = mix;
  const shareIn = (band, column) => band.plays[column] / (totals[column] || 1);
  const isStacked = !chosen;
  const top = isStacked ? 1 : Math.max(0.01, ...labels.map((_, i) => shareIn(bands[0], i)));
  const every = Math.ceil(labels.length / AXIS_LABELS[mix.unit ?? "hours"]);
  const isThin = (column) =>
    totals[column] > 0 && totals[column] < (THIN * sum(totals)) / labels.length;
  const isMarked = isStacked && labels.length <= MARKED_COLUMNS;
  const columns = labels.map((label, i) =>
    h(
      isThin(i) ? "div.column.thin" : "div.column",
      i % every ? {} : { "data-label": label },
      bands.map((band) => segment(mix, band, i, shareIn(band, i) / top, isMarked)),
    ),
  );
  const lines = ticks(top).map((tick) =>
    h(
      "div.gridline",
      { style: `bottom:${(100 * tick) / top}%` },
      `${Number((100 * tick).toFixed(2))}%`,
    ),
  );
  const whose = isStacked
    ? ""
    : `${capital(fullName(bands[0]))}: ${number(sum(bands[0].plays))} of `;
  const faded = range(labels.length).some(isThin) ? " Pale bars have few." : "";
  return {
    about: `${whose}${count(sum(totals), "play")} with a ${mix.unit ? "date" : "time"}, as shares of each ${mix.unit ?? "hour"}.${faded}`,
    chart: h("div.upright", {}, lines, columns),
    columns: range(labels.length),
  };
}

// The largest programmes or stations or, for one group, those that play the most of it.
function stripChart(mix, bands, chosen, noun) {
  const plays = chosen ? bands[0].plays : mix.totals;
  const columns = range(plays.length)
    .filter((i) => plays[i])
    .sort((a, b) => plays[b] - plays[a])
    .slice(0, mix.most);
  const size = (band, i) => band.plays[i] / (chosen ? plays[columns[0]] : mix.totals[i]);
  const rows = columns.map((i) => [
    h("span.programme", {}, mix.labels[i]),
    h(
      "div.strip",
      {},
      bands.map((band) => segment(mix, band, i, size(band, i), !chosen)),
    ),
    h(
      "span.figure",
      {},
      count(plays[i], "play"),
      chosen && `, ${percent(plays[i] / mix.totals[i])} of the ${noun}`,
    ),
  ]);
  const whole = chosen ? mix.whole[chosen.kind][chosen.number] : sum(mix.whole.cluster);
  const shown = `${number(sum(columns.map((i) => plays[i])))} of`;
  const which = columns.length < mix.of ? `The ${columns.length} largest of` : "All";
  const about = chosen
    ? `The ${count(columns.length, noun)} with the most of ${fullName(chosen)}: ${shown} its ${count(whole, "play")} in all ${noun}s.`
    : `${which} ${count(mix.of, noun)}: ${shown} their ${count(whole, "play")}.`;
  return { about, chart: h("div.sideways", {}, rows), columns };
}

function mixTable(mix, heading, bands, chosen, columns) {
  const share = (band, i) => percent(band.plays[i] / (mix.totals[i] || 1));
  const headings = chosen
    ? [heading, "#Plays", "#Of all plays", "#Share"]
    : [heading, "#Plays", ...bands.map((band) => `#${band.mark}`)];
  const rows = columns.map((i) => [
    mix.labels[i],
    ...(chosen ? [number(bands[0].plays[i])] : []),
    number(mix.totals[i]),
    ...bands.map((band) => share(band, i)),
  ]);
  return table(headings, rows, PAGE);
}

// Each chart has its own key, so that no page break or scroll parts the two.
function mixCard(mix, heading, draw, chosen) {
  const bands = bandsOf(mix, chosen);
  const { about, chart, columns } = draw(mix, bands, chosen, heading.toLowerCase());
  const title = `By ${heading.toLowerCase()}`;
  const key = bands.map((band) => h("li", {}, badge(band), band.name));
  return h(
    draw === stripChart || !(hours && periods) ? "div.card.wide" : "div.card",
    {},
    h("h3", {}, title),
    note(about),
    setAttributes(chart, {
      role: "img",
      "aria-label": `${title}; the table below has its figures`,
    }),
    h("ul.legend", {}, key),
    disclosure("As a table", () => mixTable(mix, heading, bands, chosen, columns)),
  );
}

function drawAirtime(chosen) {
  byId("mix-choice").value = linkTo(chosen, "airtime");
  fill(
    byId("mixes"),
    hours && mixCard(hours, "Hour", columnChart, chosen),
    periods && mixCard(periods, capital(periods.unit), columnChart, chosen),
    stations && mixCard(stations, "Station", stripChart, chosen),
    programmes && mixCard(programmes, "Programme", stripChart, chosen),
  );
}

function setUpAirtime() {
  const option = (group, text) => h("option", { value: linkTo(group, "airtime") }, clip(text, 60));
  const options = (label, groups, nameOf) =>
    groups.length &&
    h(
      "optgroup",
      { label },
      groups.filter(isOnAir).map((group) => option(group, nameOf(group))),
    );
  const choice = fill(
    byId("mix-choice"),
    option(null, genresLead ? "All genres" : "All clusters"),
    options("Genres", genres, ({ name }) => name),
    options("Clusters", clusters, ({ mark, name }) => `${mark} ${name}`),
  );
  byId("clock-note").textContent =
    data.quality.assumptions.find((line) => /\bUTC\b/.test(line)) ?? "";
  choice.onchange = () => go(choice.value);
  drawAirtime(null);
}
