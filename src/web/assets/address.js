// The place is kept in the address, as in `#game=2&move=31&side=black`, for Back, a reload and a bookmark.
// The score of a practice is kept beside it.

function addressOf(game, node, flipped, isPractice) {
  const parts = [
    `game=${game.index}`,
    (node?.id || (node && isInTree(node))) && `${isPractice ? "practice" : "move"}=${node.id}`,
    flipped && "side=black",
  ];
  return `#${parts.filter(Boolean).join("&")}`;
}

// Browsers limit how often this may be done, so it waits for the end of a gesture.
function rememberPlace() {
  if (!view.game) return;
  const address = addressOf(view.game, view.practice?.puzzle ?? view.node, view.flipped, view.practice);
  const results = view.practice?.results ?? null;
  const isNews = address !== location.hash || JSON.stringify(results) !== JSON.stringify(history.state);
  if (isNews) history.replaceState(results, "", address);
}

function followAddress() {
  const place = new URLSearchParams(location.hash.slice(1));
  const hasReport = byId("report").hasChildNodes();
  const game = view.games.find(({ index }) => `${index}` === place.get("game")) ?? (!hasReport && view.games[0]);
  if (hasReport) showReport(!game);
  show("viewer", game);
  show("picker", game && view.games.length > 1);
  if (!game) return void (view.game = null);
  openGame(game);
  byId("picker").selectedIndex = view.games.indexOf(game);
  const id = place.get("move") ?? place.get("practice");
  view.flipped = place.get("side") === "black" || (id === null && game.treeSide === 1);
  const node = game.nodes[parseInt(id, 10)] ?? game.nodes.find((one) => one.isRoot && isInTree(one)) ?? game.nodes[0];
  if (place.has("practice") && node.verdict?.choices) startPractice(node, history.state ?? {});
  else leavePracticeFor(node);
}

// Each game or example is a step in the browser's history.
function visit(address) {
  history.pushState(null, "", address);
  followAddress();
}
