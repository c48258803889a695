// The text is shown first, since Plotly takes longer to start than all the rest.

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

document.querySelector("nav").onclick = () => closePanel();
addEventListener("keydown", (event) => {
  if (event.key === "Escape") closePanel();
  if (event.key === "/" && !event.target.matches("input, select")) {
    event.preventDefault();
    byId("search").select();
  }
});

addEventListener("DOMContentLoaded", async () => {
  await breathe();
  document.body.append(h("script", {}, byId("plotly").textContent));
  await breathe();
  if (data.map) await startMap();
  await breathe();
  if (mixCharts.length) await drawAirtime();
  document.body.dataset.drawn = "";
});
