// Draws the sections, and then shows whatever the address names. Every view is reached by a link.

// Only here is there room for the panel beside the map.
const wide = matchMedia("(min-width: 960px)");
const pageTitle = `Genre report: ${clip(run.corpora.join(", "), 60)}`;

function drop(section) {
  byId(section).remove();
  document.querySelector(`nav a[href="${linkTo(null, section)}"]`)?.remove();
}

function goToSection(section, thing) {
  if (section === "map" && thing && discsOf(thing).length) {
    byId("atlas").scrollIntoView({ block: "center" });
    if (!wide.matches) byId("map").focus({ preventScroll: true });
    return zoomTo(thing);
  }
  if (section === "tree" && clusterFor(thing)) return openInTree(thing);
  if (section === "airtime" && anyMix) drawAirtime(isOnAir(thing) ? thing : null);
  const place = byId(section === "map" ? "atlas" : section);
  if (!place || document.activeElement === byId("mix-choice")) return;
  place.scrollIntoView();
  setAttributes(place, { tabindex: -1 }).focus({ preventScroll: true });
}

function showView() {
  const { thing, section } = viewAt(location.hash);
  const inPanel = thing && (!section || (section === "map" && wide.matches));
  const name = inPanel ? openPanel(thing) : closePanel();
  document.title = dotted(name, pageTitle);
  if (data.map) markOnMap(inPanel || section === "map" ? thing : null);
  // Back from a choice on air returns to the mix of all.
  if (anyMix && !thing && !section && !location.hash) drawAirtime(null);
  section ? goToSection(section, thing) : followInTree(thing);
}

byId("plain").remove();
drawOverview();
setUpSearch();
drawQuality();
clusters.length ? drawTree() : drop("tree");
anyMix ? setUpAirtime() : drop("airtime");
data.map ? setUpMap() : drop("atlas");
showView();

addEventListener("hashchange", showView);
addEventListener("click", ({ target }) => {
  if (target.closest("a")?.getAttribute("href") === location.hash) go(location.hash);
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !byId("panel").hidden) go(linkTo(null));
  if (event.key === "/" && !event.target.matches("input, select")) {
    event.preventDefault();
    byId("search").select();
  }
});
document.body.dataset.drawn = "";
