// The card beside the board: what there is to say about the current move.

function drawVerdict(node) {
  // In a line of Ferz's, the move that it explains stays on the card, but for what is about another line.
  const subject = node.kind ? node.exit : node;
  const isAboutMistake = node.kind !== "better";
  const { explanation, remarks } = subject.verdict ?? {};
  fill(
    byId("verdict"),
    moveHeading(node),
    node.exit && wayBack(node),
    isAboutMistake && explanation && html("p", { class: "explanation" }, explanation),
    !node.kind && [commentsIn("p", node.introduction), commentsIn("p", node.comments), authorsMarks(node)],
    !node.parent && !node.comments && html("p", { class: "faint" }, WORDS.howToStart),
    !node.parent && invitation(view.game),
    isAboutMistake && playable("refutation", subject.refutation),
    isAboutMistake && remarks && html("p", {}, remarks),
    subject.better?.map((line) => playable("better", line)),
    node.children.length > 1 && continuations(node),
  );
}

function moveHeading(node) {
  const isBest = node.verdict?.isBest || isBestInTree(node);
  const verdict = WORDS.marks[markOf(node)] ?? (node.verdict?.isBook ? WORDS.bookMove : isBest && WORDS.bestMove);
  return html(
    "h2",
    { class: markStyle(node) },
    html("span", {}, node.parent ? numbered(node) : WORDS.start),
    html("span", { class: "name" }, node.exit && !isBest ? WORDS.lines[node.kind ?? "variation"] : verdict),
    html("span", { class: "score" }, node.depth && html("small", {}, WORDS.depth(node.depth), " "), node.score),
  );
}

function wayBack(node) {
  const relation = node.kind === "refutation" ? WORDS.after : WORDS.insteadOf;
  const toMainLine = view.game.players || node.kind ? WORDS.backToGame : WORDS.backToMainLine;
  const label = node.exit.exit ? WORDS.backToVariation : toMainLine;
  return html(
    "p",
    { class: "way-back" },
    html("span", { class: "faint" }, relation(numbered(node.exit))),
    action("leave", `↩ ${label}`, leave),
  );
}

function invitation(game) {
  const button = (mistakes, side) =>
    mistakes.length > 0 &&
    html(
      "button",
      { class: "action", click: () => startPractice(mistakes[0]) },
      `${WORDS.sides[side]} (${mistakes.length})`,
    );
  const buttons = [0, 1].map((side) => mistakesOf(game, side)).map(button);
  return buttons.some(Boolean) && html("p", { class: "actions" }, `${WORDS.practice.title}:`, buttons);
}

function authorsMarks(node) {
  const meanings = nagsOf(node).map((nag) => [nagSign(nag), WORDS.nags[nag]].filter(Boolean).join(" ") || WORDS.otherNag(nag));
  return meanings.length > 0 && html("p", { class: "faint" }, `${WORDS.authorsMarks}: ${meanings.join("; ")}`);
}

function playable(kind, line) {
  const button = (node, at) =>
    moveButton(node, at === 0, { click: () => goTo(node), "aria-current": node === view.node });
  return (
    line?.length > 0 &&
    html(
      "p",
      { class: kind === "better" ? "line" : kind },
      kind === "refutation" && html("span", { class: "faint" }, `${WORDS.lines.refutation}:`),
      line.map(button),
      kind === "better" && html("span", { class: "faint" }, line[0].score),
    )
  );
}

function continuations(node) {
  const button = (next) =>
    html("button", { class: "action", click: () => goTo(next) }, numbered(next), html("small", {}, next.score));
  return html(
    "p",
    { class: "actions continuations" },
    html("span", { class: "faint" }, `${WORDS.continuations}:`),
    continuationsOf(node).map(button),
  );
}
