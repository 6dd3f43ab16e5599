// What the server sends, and what this page uses of the viewer in src/web, whose scripts share one global scope.

type Child = Node | string | false | 0 | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | ((event: never) => unknown)>;
type Point = { x: number; y: number };
type Arrow = [style: string, squares: string[]];
/** A move's text, its two squares, what it changes on the board, and the square of a king in check. */
type Step = [text: string, squares: string, changes: string, check: string | null];

interface Choice {
  uci: string;
  step: Step;
}

interface GameNode {
  id: number;
  parent?: GameNode;
  children: GameNode[];
  ply: number;
  san: string;
  squares: string[] | null;
  /** What kind of line of Ferz's it lies in. */
  kind?: string;
  exit?: GameNode;
  comments?: string[];
  introduction?: string[];
  verdict?: { choices?: Choice[] };
}

interface About {
  names: (string | null)[];
  ratings: (string | null)[];
  date: string | null;
  result: string;
}

interface Game extends About {
  nodes: GameNode[];
  mainLine: GameNode[];
  players: unknown[] | null;
}

interface GameData {
  about: About;
  moves: unknown;
}

interface Extras {
  arrows?: Arrow[];
  selected?: string | null;
  targets?: string[];
  /** Squares to frame. */
  marks?: string[];
  promotions?: string[][] | null;
}

interface SavedFile {
  shelf: "games" | "analyses";
  file: string;
  about: About;
  moves: number;
  /** In milliseconds since 1970. */
  saved: number;
}

interface Lesson {
  id: string;
  title: string;
  text: string;
  exercises: string[];
  game: { board: string; text: string; last_move: string[] | null; comment: string | null }[];
}

interface Course {
  lessons: Lesson[];
  solved: Set<string>;
}

declare const WORDS: {
  sides: string[];
  buttons: Record<string, string>;
  graph: string;
  game: string;
  depth(depth: number): string;
  more(count: number): string;
};
declare const SQUARES: string[];
declare const view: {
  game: Game | null;
  node: GameNode;
  flipped: boolean;
  practice: { puzzle: GameNode; isOver?: boolean } | null;
};

declare function byId(id: string): HTMLElement;
declare function html<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  attributes: Attributes,
  ...children: Child[]
): HTMLElementTagNameMap[Name];
declare function svg(name: string, attributes: Attributes, ...children: Child[]): SVGElement;
declare function fill(element: Element, ...children: Child[]): void;
declare function show(id: string, isShown: unknown): void;
declare function action(id: string, label: Child, click: () => unknown): HTMLButtonElement;

declare function drawBoard(board: Element, node: GameNode, flipped: boolean, extras: Extras): void;
declare function piece(letter: string, square: string, place: Point): SVGElement;
declare function pointOnBoard(event: PointerEvent): Point;
declare function squareAt(point: Point, flipped: boolean): string | undefined;
declare function promotionSquares(square: string): string[][];
declare function targetsOf(choice: Choice): string[];

declare function nodeAfter(parent: GameNode | undefined, step: Step): GameNode;
declare function ancestry(node: GameNode): GameNode[];
declare function menAt(node: GameNode): Map<string, string>;
declare function moverOf(node: GameNode): number;
declare function numbered(node: GameNode): string;
declare function pairing(game: About): string;
declare function resultOf(game: About): string;

declare function drawHeading(title: string, details: Child[]): void;
declare function openGame(game: About & { moves: unknown }): void;
declare function draw(): void;
declare function goTo(node: GameNode): void;
declare function goToNext(isWanted: (node: GameNode) => unknown): void;
declare function isMarked(node: GameNode): unknown;
declare function revealReason(): void;
declare function stepBack(): void;
declare function stepForward(): void;
declare function leave(): void;
declare function leavePracticeFor(node: GameNode): void;
declare function arrowsAt(node: GameNode): Arrow[];
declare function listenToGraph(pick: (fraction: number) => void): void;

declare function isAsking(): boolean;
declare function practiceExtras(): Extras;
declare function attempt(choice: Choice): void;
