// A game as a tree of nodes, each a move and the position after it. The page knows no rules of chess: a move
// comes with the squares that it changes.
//
// `children` are the moves that the game's text gives, the main one first. A line of Ferz's hangs on its
// parent without being among them. Off the main line, `exit` is the move that the innermost variation replaces.

// A page may hold thousands of games, so each one's moves are read only when it is opened.
function listGames() {
  const games = [...document.querySelectorAll("script.moves")].map((element) => ({
    ...readData(element.previousElementSibling),
    element,
  }));
  if (games.length > 0 && !readData(games.at(-1).element)) games.pop();
  return games;
}

function loaded(game) {
  if (game.nodes) return game;
  const { players, opening, treeSide, firstPly, nodes: records } = game.moves ?? readData(game.element);
  const nodes = [];
  for (const record of records) {
    const parent = nodes[record.parent];
    const node = Object.assign(nodeAfter(parent, record.step), record, { parent, game, id: nodes.length });
    if (parent) {
      node.exit = parent.children[0] ?? parent.exit;
      parent.children.push(node);
    } else {
      node.ply = firstPly;
    }
    nodes.push(node);
  }
  const mainLine = lineFrom(nodes[0]);
  for (const node of mainLine.filter((node) => node.verdict)) {
    const { refutation, better = [] } = node.verdict;
    node.refutation = refutation && lineOfFerz("refutation", node, refutation, node, node);
    node.better = better.map((line) => lineOfFerz("better", node.parent, line.steps, line, node));
    for (const step of [node.refutation ?? [], node.better].flat(2)) step.id = nodes.push(step) - 1;
  }
  return Object.assign(game, { players, opening, treeSide, nodes, mainLine, ownMoves: records.length });
}

function nodeAfter(parent, [san, squares, changes, check]) {
  return { parent, ply: parent?.ply + 1, san, squares: squares.match(/../g), changes, check, children: [] };
}

// The nodes for `steps` from `parent`, which all have the line's score.
function lineOfFerz(kind, parent, steps, { score, chances }, exit) {
  const line = [];
  for (const step of steps) {
    const node = { ...nodeAfter(line.at(-1) ?? parent, step), kind, score, chances, exit };
    line.at(-1)?.children.push(node);
    line.push(node);
  }
  return line;
}

function lineFrom(first) {
  const line = [];
  for (let node = first; node; node = node.children[0]) line.push(node);
  return line;
}

// In a tree of analysis the best move comes first, wherever the file has it.
function continuationsOf(node) {
  if (!isInTree(node)) return node.children;
  return [...node.children].sort((one, other) => merit(other) - merit(one) || 0);
}

// Whether no other move, in the tree or outside it, is better. A mate is a move nearer after it.
function isBestInTree(node) {
  if (!node.parent || !isInTree(node) || continuationsOf(node.parent)[0] !== node) return false;
  return merit(node) >= node.parent.value * signOf(node) - 1;
}

function onMainLine(node) {
  while (node.exit) node = node.exit;
  return node;
}

// From `last` back to the starting position.
function ancestry(last) {
  const path = [];
  for (let node = last; node; node = node.parent) path.push(node);
  return path;
}

// Each man's letter, by its square. A change is a square and then a letter, or a dash for nothing.
function menAt(node) {
  const men = new Map();
  for (const { changes } of ancestry(node).reverse()) {
    for (const [, square, letter] of changes.matchAll(/(..)(.)/g)) {
      if (letter === "-") men.delete(square);
      else men.set(square, letter);
    }
  }
  return men;
}

const moverOf = (node) => 1 - (node.ply % 2);
const isInTree = (node) => node.game?.treeSide !== undefined;
const signOf = (node) => 1 - 2 * moverOf(node);
const merit = (node) => (node.score ? node.value * signOf(node) : -Infinity);
const alternativesTo = (node) => (node.parent?.children[0] === node ? node.parent.children.slice(1) : []);
const clockOf = (node, side) => ancestry(node).find((move) => move.clock && moverOf(move) === side)?.clock;
const mistakesOf = (game, side) => game.mainLine.filter((node) => node.verdict?.choices && moverOf(node) === side);
