// Text comes first; the plots follow once Plotly, the last script of the page, has loaded.

function drop(id) {
  byId(id).remove();
  document.querySelector(`nav a[href="#${id}"]`)?.remove();
}

drawOverview();
setUpSearch();
drawQuality();
genres.length ? drawTree() : drop("tree");
data.map ? setUpMap() : drop("atlas");
Object.keys(data.airtime).length ? setUpAirtime() : drop("airtime");

addEventListener("keydown", (event) => {
  if (event.key === "Escape") closePanel();
  if (event.key === "/" && !event.target.matches("input, select")) {
    event.preventDefault();
    byId("search").select();
  }
});

addEventListener("DOMContentLoaded", async () => {
  if (data.map) await startMap();
  await new Promise((resume) => setTimeout(resume));
  if (mixCharts.length) await drawAirtime();
  document.body.dataset.drawn = "";
});
