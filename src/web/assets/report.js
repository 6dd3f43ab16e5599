// A player's report. The page's games are the player's, and then the examples, each of which ends in its mistake.

const SHOWN_OPENINGS = 10;

const overview = { title: "", scrollY: 0 };

function drawReport(report) {
  const { lessons, colors, openings, phases, themes, trend, columns } = report;
  view.games.filter(({ isExample }) => isExample).forEach(prepareExample);
  overview.title = report.title;
  history.scrollRestoration = "manual";
  fill(byId("to-report"), WORDS.report.back).addEventListener("click", followLink);
  const section = (id, { heading, rows }, ...content) =>
    rows?.length !== 0 && html("section", { id, class: "card" }, html("h2", {}, heading), content);
  const tallies = (rows) => tallyChart(rows, columns, (row) => gamesOf(row) || examplesOf(row));
  const shown = openings.rows.filter(({ worst }, at) => at < SHOWN_OPENINGS || worst);
  const rest = openings.rows.filter((row) => !shown.includes(row));
  const note = (text) => text && html("p", { class: "faint" }, text);
  fill(
    byId("report"),
    section("colors", colors, tallies(colors.rows), note(report.key)),
    html("section", { id: "lessons", class: "card" }, html("h2", {}, lessons.heading), lessons.rows.map(lesson)),
    section("themes", themes, themeChart(themes.rows, report.themeColumns, examplesOf)),
    section("phases", phases, tallies(phases.rows), note(report.phaseNote)),
    section(
      "openings",
      openings,
      tallies(shown),
      rest.length > 0 && chartRow(WORDS.more(rest.length), () => tallies(rest)),
    ),
    section("won", report.wonPositions, wonPositions(report.wonPositions)),
    report.timeTrouble && section("clock", report.timeTrouble, timeTrouble(report.timeTrouble)),
    section(
      "trend",
      trend,
      trendChart(trend.rows, columns),
      chartRow(WORDS.report.asTable, () => tallies(trend.rows)),
      note(report.trendNote),
    ),
    trend.rows.length === 0 && note(report.trendNote),
  );
}

function lesson({ name, cost, advice, examples }, at) {
  return [
    html("h3", {}, `${at + 1}. ${name}`),
    html("p", { class: "faint" }, cost),
    html("p", {}, advice),
    exampleCards(examples),
  ];
}

function wonPositions(data) {
  const { converted, notConverted, examples } = WORDS.report;
  return [
    html("p", {}, data.text),
    data.won + data.notWon > 0 && [
      legend([
        ["wins", converted],
        ["losses", notConverted],
      ]),
      stackedBar([
        ["wins", data.won],
        ["losses", data.notWon],
      ]),
    ],
    examplesOf(data) && chartRow(examples, examplesOf(data)),
  ];
}

function timeTrouble(data) {
  const most = Math.max(data.inTrouble, data.otherwise);
  const cells = (key) => [
    html("span", { class: "name" }, WORDS.report[key]),
    bar("allowed", data[key] / most, percent(data[key])),
  ];
  return [
    html("p", {}, data.text),
    data.inTrouble !== null &&
      html("div", { class: "bars" }, chartRow(cells("inTrouble"), examplesOf(data)), chartRow(cells("otherwise"))),
  ];
}

function prepareExample(game) {
  const mistake = loaded(game).mainLine.at(-1);
  game.address = addressOf(game, mistake, moverOf(mistake) === 1);
  game.label = `${numbered(mistake)} · ${pairing(game)}`;
}

function gamesOf({ games, side }) {
  const entry = ([number, variation]) => {
    const game = view.games[number];
    const link = { href: addressOf(game, null, side === 1), click: followLink };
    const details = [game.date?.replaceAll(".??", ""), variation].filter(Boolean).join(" · ");
    return html("li", {}, html("a", link, `${pairing(game)} ${resultOf(game)}`), " ", html("small", {}, details));
  };
  return games && (() => html("ul", { class: "games" }, games.map(entry)));
}

function examplesOf({ examples }) {
  return examples?.length > 0 && (() => exampleCards([...new Set(examples)]));
}

function exampleCards(numbers) {
  const card = (game) => {
    const mistake = game.mainLine.at(-1);
    const flipped = moverOf(mistake) === 1;
    // The better move is left for the reader to find.
    const arrows = arrowsAt({ refutation: mistake.refutation });
    const board = drawBoard(svg("svg", { class: "board", viewBox: "0 0 800 800", role: "img" }), mistake, flipped, {
      arrows,
    });
    const puzzle = { href: addressOf(game, mistake, flipped, true), class: "action", click: followLink };
    return html(
      "div",
      { class: "example" },
      html("a", { href: game.address, click: followLink }, board),
      html(
        "div",
        {},
        html(
          "p",
          {},
          html("a", { href: game.address, class: markStyle(mistake), click: followLink }, numbered(mistake)),
          " ",
          mistake.verdict.choices ? mistake.verdict.objection : mistake.verdict.explanation,
        ),
        html(
          "p",
          { class: "faint" },
          [pairing(game), game.date?.replaceAll(".??", ""), game.event].filter(Boolean).join(" · "),
        ),
        mistake.verdict.choices && html("a", puzzle, WORDS.report.solve),
      ),
    );
  };
  return html(
    "div",
    { class: "examples" },
    numbers.map((number) => card(view.games[number])),
  );
}

function followLink(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  visit(event.currentTarget.getAttribute("href"));
}

// The charts or an example. The way back leads to the same place among the charts.
function showReport(isShown) {
  if (!byId("report").hidden) overview.scrollY = scrollY;
  show("report", isShown);
  show("viewer", !isShown);
  show("to-report", !isShown);
  if (isShown) drawHeading(overview.title, []);
  scrollTo(0, isShown ? overview.scrollY : 0);
}
