// The genre mix by hour of day, over time and by programme.

const numbersOf = (group) => (group.genres ?? [group]).map((genre) => genre.number);

// As many bands as have a hue of their own, and one for the rest.
function bands() {
  const shown = (hueEach ? genres : families).slice(0, PALETTE.length);
  const taken = new Set(shown.flatMap(numbersOf));
  const rest = range(genres.length + 1)
    .filter((n) => !taken.has(n))
    .map((n) => ({ number: n }));
  const name = rest.length > 1 ? "Other genres and unplaced" : "Unplaced";
  return rest.length > 1 || run.basis.unplaced
    ? [...shown, { ...unplaced, name, genres: rest }]
    : shown;
}

function mixOf(mix, groups) {
  const width = genres.length + 1;
  const columns = mix.labels.map((_, i) => mix.counts.subarray(i * width, (i + 1) * width));
  const totals = columns.map(sum);
  const plays = groups.map((group) =>
    columns.map((column) => sum(numbersOf(group).map((n) => column[n]))),
  );
  return {
    totals,
    plays,
    shares: plays.map((counts) => counts.map((n, i) => n / (totals[i] || 1))),
  };
}

// A share of a handful of plays would look as sure as any other.
const thinColumns = (totals) => totals.map((n) => n > 0 && n < sum(totals) / totals.length / 20);

function plotMix({ mix, plot, sideways }, groups) {
  const { totals, plays, shares } = mixOf(mix, groups);
  const places = range(mix.labels.length);
  const stacked = groups.length > 1;
  const [along, across] = sideways ? ["y", "x"] : ["x", "y"];
  const roomy = sideways || plot.clientWidth / places.length > 12;
  const opacity = thinColumns(totals).map((thin) => (thin && !sideways ? 0.35 : 1));
  const traces = groups.map((group, g) => ({
    type: "bar",
    orientation: sideways ? "h" : "v",
    [along]: places,
    [across]: shares[g],
    marker: { color: group.colour, opacity, line: { color: "#fff", width: 0.7 } },
    text: shares[g].map((share, i) =>
      stacked &&
      roomy &&
      opacity[i] === 1 &&
      share > (sideways ? 16 / plot.clientWidth + 0.01 : 0.05)
        ? group.mark
        : "",
    ),
    textposition: "inside",
    insidetextanchor: "middle",
    textangle: 0,
    textfont: { size: 10, color: inkOn(group.colour) },
    hoverinfo: "text",
    hovertext: places.map(
      (i) =>
        `<b>${plain(clip(group.name, 44))}</b><br>${plain(clip(mix.labels[i], 44))}: ${plain(percent(shares[g][i]))}` +
        `<br>${number(plays[g][i])} of ${count(totals[i], "play")}`,
    ),
  }));
  const every = sideways
    ? 1
    : Math.ceil((places.length * (mix.labels[0].length * 7 + 14)) / (plot.clientWidth - 50));
  const ticks = places.filter((i) => i % every === 0);
  const layout = plotLayout({
    barmode: "stack",
    bargap: sideways ? 0.22 : 0.08,
    dragmode: false,
    margin: { l: 40, r: 18, t: 8, b: 24 },
    [`${along}axis`]: {
      tickvals: ticks,
      ticktext: ticks.map((i) => plain(clip(mix.labels[i], narrow() ? 17 : 34))),
      tickangle: 0,
      ticklabelstandoff: sideways ? 6 : 2,
      automargin: true,
      range: sideways ? [places.length - 0.5, -0.5] : [-0.5, places.length - 0.5],
      fixedrange: true,
    },
    [`${across}axis`]: {
      tickformat: "~%",
      gridcolor: "#ebe9e4",
      zeroline: false,
      fixedrange: true,
      ...(stacked && { range: [0, 1] }),
    },
  });
  return Plotly.react(plot, traces, layout, PLOT_CONFIG);
}

function mixTable({ mix, heading }, groups) {
  const { totals, shares } = mixOf(mix, groups);
  const rows = mix.labels.map((label, i) => [
    label,
    number(totals[i]),
    ...shares.map((of) => percent(of[i])),
  ]);
  return table([heading, "#Plays", ...groups.map((group) => `#${group.mark}`)], rows, 24);
}

const mixCharts = [];

function setUpAirtime() {
  const { hours, periods, programmes } = data.airtime;
  const some =
    programmes?.of > programmes?.labels.length
      ? `The ${programmes.labels.length} largest of ${number(programmes.of)} programmes. `
      : "";
  const charts = [
    { mix: hours, title: "By hour of day", heading: "Hour" },
    {
      mix: periods,
      title: `${periods?.unit} by ${periods?.unit}`.replace(/^./, (c) => c.toUpperCase()),
      heading: "Period",
    },
    { mix: programmes, title: "By programme", heading: "Programme", sideways: true, about: some },
  ];
  for (const chart of charts.filter(({ mix }) => mix)) {
    const height = chart.sideways ? 40 + 26 * chart.mix.labels.length : 320;
    chart.plot = h("div.plot", {
      style: `height:${height}px`,
      role: "img",
      "aria-label": chart.title,
    });
    chart.figures = h("div", {});
    const { totals } = mixOf(chart.mix, []);
    const faded =
      !chart.sideways && thinColumns(totals).includes(true) ? " Faded columns have few." : "";
    const about = h(
      "p.note",
      {},
      `${chart.about ?? ""}From ${count(sum(totals), "play")}.${faded}`,
    );
    const wide = chart.sideways || !(hours && periods);
    byId("mixes").append(
      h(
        wide ? "div.card.wide" : "div.card",
        {},
        h("h3", {}, chart.title),
        about,
        chart.plot,
        chart.figures,
      ),
    );
    mixCharts.push(chart);
  }
  const all = h("option", {}, hueEach ? "All genres" : "All broad genres");
  fill(
    byId("mix-choice"),
    all,
    genres.map((genre) => h("option", {}, clip(`${genre.mark}  ${genre.name}`, 60))),
  );
}

async function drawAirtime() {
  const chosen = genres[byId("mix-choice").selectedIndex - 1];
  const groups = chosen ? [chosen] : bands();
  fill(
    byId("mix-legend"),
    groups.map((group) => h("li", {}, badge(group), h("span", {}, group.name))),
  );
  byId("mix-choice").onchange = drawAirtime;
  for (const chart of mixCharts) {
    fill(
      chart.figures,
      disclosure("As a table", () => mixTable(chart, groups)),
    );
    await plotMix(chart, groups);
    await breathe();
  }
}
