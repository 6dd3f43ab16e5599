// The text around the board: the heading, the players and their figures.

const COUNTED_MARKS = { "?!": "inaccuracies", "?": "mistakes", "??": "blunders", "?#": "missed_mates" };

const nameOf = (game, side) => game.names[side] ?? WORDS.sides[side];
const pairing = (game) => `${nameOf(game, 0)} – ${nameOf(game, 1)}`;
const resultOf = (game) => game.result.replaceAll("1/2", "½").replace("-", "–").replace("*", "");
const disc = (side) => html("span", { class: `disc ${SIDES[side]}`, role: "img", "aria-label": WORDS.sides[side] });

function drawHeading(title, details) {
  document.title = `${title} · Ferz`;
  fill(byId("title"), title);
  fill(byId("subtitle"), details.filter(Boolean).join(" · "));
}

function drawGameHeading(game) {
  const round = game.round && WORDS.round(game.round);
  const opening = game.opening && `${game.opening.eco} ${game.opening.name}`;
  drawHeading(pairing(game), [game.event, round, game.date?.replaceAll(".??", ""), resultOf(game), opening]);
}

function drawPlayer(element, game, side, node) {
  const [player, clock] = [game.players?.[side], clockOf(node, side)];
  fill(
    element,
    disc(side),
    html("b", {}, nameOf(game, side)),
    html("span", { class: "rating faint" }, game.ratings[side]),
    player && html("span", { class: "faint" }, WORDS.accuracy(percent(player.accuracy))),
    clock && html("span", { class: "clock" }, clock),
  );
}

function drawSummary(game) {
  const count = (player, side, mark) => {
    // A missed mate may have another mark.
    const hasMark = (node) => (mark === "?#" ? node.verdict?.missesMate : markOf(node) === mark);
    const click = () => goToNext((node) => hasMark(node) && moverOf(node) === side);
    const number = player[COUNTED_MARKS[mark]];
    const button = html(
      "button",
      { click, disabled: number === 0, "aria-label": `${WORDS.marks[mark]}: ${number}` },
      `${number}`,
    );
    return html("td", { class: MARK_STYLES[mark] }, button);
  };
  const practise = (side) => {
    const [first] = mistakesOf(game, side);
    const title = WORDS.practice.startFor(nameOf(game, side));
    const click = () => startPractice(first);
    return (
      first && html("button", { id: `practise-${SIDES[side]}`, class: "action", title, click }, WORDS.practice.start)
    );
  };
  const row = (player, side) => [
    [disc(side), percent(player.accuracy), WORDS.centipawns(player.average_loss)].map((cell) => html("td", {}, cell)),
    Object.keys(COUNTED_MARKS).map((mark) => count(player, side, mark)),
    html("td", {}, practise(side)),
  ];
  const markHeading = (mark) => html("th", { title: WORDS.marks[mark], class: MARK_STYLES[mark] }, mark);
  show("summary", game.players?.some(Boolean));
  fill(
    byId("summary"),
    html(
      "tr",
      {},
      ["", ...WORDS.summary].map((heading) => html("th", {}, heading)),
      Object.keys(COUNTED_MARKS).map(markHeading),
      html("th", {}),
    ),
    game.players?.map((player, side) => player && html("tr", {}, row(player, side))),
  );
}

function drawUnread({ count, reasons }) {
  show("unread", true);
  fill(
    byId("unread"),
    html("summary", {}, WORDS.unread(count)),
    html(
      "ul",
      { lang: "en" },
      reasons.map((reason) => html("li", {}, reason)),
    ),
    count > reasons.length && html("p", {}, WORDS.more(count - reasons.length)),
  );
}
