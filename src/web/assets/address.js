// The place is kept in the address, as in `#game=2&move=31&side=black`, for Back, a reload and a bookmark.

function addressOf(game, node, flipped, isPractice) {
  const parts = [
    `game=${game.index}`,
    node?.id && `${isPractice ? "practice" : "move"}=${node.id}`,
    flipped && "side=black",
  ];
  return `#${parts.filter(Boolean).join("&")}`;
}

// Browsers limit how often this may be done, so it waits for the end of a gesture.
function rememberPlace() {
  if (!view.game) return;
  const address = addressOf(view.game, view.practice?.puzzle ?? view.node, view.flipped, view.practice);
  if (address !== location.hash) history.replaceState(null, "", address);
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
  view.flipped = place.get("side") === "black";
  const node = game.nodes[Number(place.get("move") ?? place.get("practice"))] ?? game.nodes[0];
  if (place.has("practice") && node.verdict?.choices) startPractice(node);
  else leavePracticeFor(node);
}

// Each game or example is a step in the browser's history.
function visit(address) {
  history.pushState(null, "", address);
  followAddress();
}
