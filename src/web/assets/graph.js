// White's winning chances over the game, drawn in screen pixels so that its dots stay round.

const GRAPH_MARGIN = 6;
// A finger that has gone this far, and more across than down, is not scrolling.
const SCRUB_PIXELS = 12;

function drawGraph(line, current) {
  const graph = byId("graph");
  const [width, height] = [graph.clientWidth, graph.clientHeight];
  const x = (node) => GRAPH_MARGIN + (node.id * (width - 2 * GRAPH_MARGIN)) / Math.max(line.length - 1, 1);
  const y = (node) => height / 2 - ((node.chances - 50) * (height - GRAPH_MARGIN)) / 100;
  const scored = line.filter((node) => node.score);
  if (scored.length === 0) return;
  const curve = scored.map((node) => `L${x(node)} ${y(node)}`).join("");
  fill(
    graph,
    svg("path", { class: "area", d: `M0 ${height}V${y(scored[0])}${curve}H${width}V${height}z` }),
    svg("path", { class: "level", d: `M0 ${height / 2}H${width}` }),
    svg("path", { class: "cursor", d: `M${x(current)} 0V${height}` }),
    scored.filter(markOf).map((node) => svg("circle", { cx: x(node), cy: y(node), r: 4.5, class: markStyle(node) })),
  );
}

// `pick` hears how far along the graph a click, a tap or a sideways drag is, from 0 to 1.
function listenToGraph(pick) {
  const graph = byId("graph");
  const pickUnder = (event) => {
    const { left, width } = graph.getBoundingClientRect();
    pick(Math.max(0, Math.min((event.clientX - left - GRAPH_MARGIN) / (width - 2 * GRAPH_MARGIN), 1)));
  };
  let press = null;
  graph.addEventListener("click", pickUnder);
  graph.addEventListener("pointerdown", (event) => (press = { x: event.clientX, y: event.clientY }));
  graph.addEventListener("pointermove", (event) => {
    if (!press || event.buttons !== 1) return;
    const [across, down] = [event.clientX - press.x, event.clientY - press.y].map(Math.abs);
    press.isScrubbing ||= across > Math.max(down, SCRUB_PIXELS);
    if (press.isScrubbing) pickUnder(event);
  });
}
