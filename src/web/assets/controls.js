// The buttons and the keys, and the start of it all.

const hasAlternatives = () => !view.practice && !view.node.kind && view.node.parent?.children.length > 1;

const ACTIONS = [
  { button: "first", key: "Home", act: () => leavePracticeFor(view.game.nodes[0]) },
  { button: "back", key: "ArrowLeft", act: stepBack },
  { button: "forward", key: "ArrowRight", act: stepForward },
  { button: "last", key: "End", act: goToEnd },
  { button: "next-mark", key: "KeyM", act: () => goToNext(isMarked) },
  { button: "flip", key: "KeyF", act: flip },
  { key: "Escape", act: leave },
  { key: "ArrowUp", act: () => stepAside(-1), applies: hasAlternatives },
  { key: "ArrowDown", act: () => stepAside(1), applies: hasAlternatives },
];

// A Latin letter counts wherever the layout puts it, and any other letter by its place on the keyboard.
function keyOf({ key, code }) {
  if (/^[a-z]$/i.test(key)) return `Key${key.toUpperCase()}`;
  return /^\p{L}$/u.test(key) ? code : key;
}

function pressKey(event) {
  const action = ACTIONS.find(({ key }) => key === keyOf(event));
  if (!action || !view.game || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target === byId("typed-move") && action.key !== "Escape") return;
  if (action.applies && (!action.applies() || event.target === byId("picker"))) return;
  event.preventDefault();
  action.act();
  if (!event.repeat) rememberPlace();
}

function listen() {
  for (const { button, act } of ACTIONS.filter(({ button }) => button)) {
    for (const attribute of ["title", "aria-label"]) byId(button).setAttribute(attribute, WORDS.buttons[button]);
    byId(button).addEventListener("click", act);
  }
  listenToBoard();
  listenToGraph((fraction) =>
    leavePracticeFor(view.game.mainLine[Math.round(fraction * (view.game.mainLine.length - 1))]),
  );
  byId("picker").addEventListener("change", ({ target }) => visit(view.games[target.selectedIndex].address));
  addEventListener("keydown", pressKey);
  const endGesture = () => {
    rememberPlace();
    revealReason();
  };
  addEventListener("keyup", endGesture);
  for (const kind of ["click", "pointerup", "submit"]) byId("viewer").addEventListener(kind, endGesture);
  addEventListener("popstate", followAddress);
  addEventListener("resize", () => view.game && draw());
}

addEventListener("DOMContentLoaded", () => {
  const [unread, report] = ["unread", "report"].map((kind) => readData(document.querySelector(`script.${kind}`)));
  view.games = listGames();
  for (const game of view.games) {
    game.address = addressOf(game);
    game.label = `${game.index}. ${pairing(game)} ${resultOf(game)}`;
  }
  if (unread) drawUnread(unread);
  if (report) drawReport(report);
  else if (view.games.length === 0) fill(byId("subtitle"), WORDS.noGames);
  fill(byId("credit"), WORDS.credit);
  fill(
    byId("picker"),
    view.games.map(({ label }) => html("option", {}, label)),
  );
  byId("picker").setAttribute("aria-label", report ? WORDS.report.example : WORDS.game);
  byId("graph").setAttribute("aria-label", WORDS.graph);
  listen();
  followAddress();
});
