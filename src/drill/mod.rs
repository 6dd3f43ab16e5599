//! A player's own mistakes, set as puzzles. A [`Drill`] takes typed lines, and reads and prints nothing itself.

mod study;

use std::collections::VecDeque;
use std::convert::Infallible;

use crate::analysis::Batch;
use crate::board::{Move, Position};
use crate::engine::Engine;
use crate::notation::{BadMove, Language, Notation, excerpt, move_list};
use crate::phrases::{self, DrillPhrase, Message};
use crate::play::MoveReader;
use crate::report::player::{Mistake, PlayerGame};
use crate::review::Alternative;
use crate::search::Limits;
use crate::tactics::Explanation;
use crate::tactics::Theme;
pub(crate) use study::{is_study, study};

pub(crate) enum Event {
    /// A puzzle's position, and the move that led to it.
    Board(Box<Position>, Option<Move>),
    Say(String),
    /// The drill waits for [`Drill::enter`].
    Prompt,
}

pub(crate) struct Drill<'a> {
    /// Those to come may yet prove to have no clear answer, and drop out.
    puzzles: Vec<Mistake>,
    engine: &'a mut Engine,
    limits: Limits,
    language: Language,
    reader: MoveReader,
    events: VecDeque<Event>,
    /// The puzzle in hand, or `None` once the drill is over.
    current: Option<usize>,
    /// Whether it has had a wrong move or a hint.
    is_spoiled: bool,
    solved: usize,
    tried: usize,
}

/// The player's mistakes in a game, or just those that allowed or missed `theme`.
pub(crate) fn puzzles(game: &PlayerGame, theme: Option<Theme>) -> impl Iterator<Item = Mistake> {
    let is_wanted = move |Mistake { reviewed, .. }: &Mistake| {
        let mut themes = reviewed.refutation.iter().chain(&reviewed.missed_win).flat_map(Explanation::themes);
        reviewed.is_puzzle() && theme.is_none_or(|wanted| themes.any(|theme| theme == wanted))
    };
    game.mistakes().into_iter().map(|(_, mistake)| mistake).filter(is_wanted)
}

/// Those of `mistakes` that have a clear answer.
pub(crate) fn clear_puzzles(mistakes: Vec<Mistake>, batch: &mut Batch, limits: &Limits) -> Vec<Mistake> {
    let mut puzzles = Vec::new();
    let Ok(()) = batch.run(
        mistakes,
        |engine, mut mistake| mistake.prepare_puzzle(engine, limits).then_some(mistake),
        |puzzle| {
            puzzles.extend(puzzle);
            Ok::<(), Infallible>(())
        },
    );
    puzzles
}

impl Mistake {
    fn solution(&self) -> &Alternative {
        self.reviewed.better.first().expect("a mistake has a better line")
    }

    /// As much of the solution as makes its point.
    fn shown_solution(&self) -> &[Move] {
        const PLAIN_PLIES: usize = 5;
        let moves = &self.solution().moves;
        self.reviewed.missed_win.as_ref().map_or(&moves[..moves.len().min(PLAIN_PLIES)], |line| &line.moves)
    }
}

impl<'a> Drill<'a> {
    pub(crate) fn new(
        puzzles: Vec<Mistake>,
        engine: &'a mut Engine,
        limits: Limits,
        language: Language,
    ) -> Self {
        let (reader, events) = (MoveReader::new(language, None), VecDeque::new());
        let (current, is_spoiled, solved, tried) = (None, false, 0, 0);
        let mut drill =
            Self { puzzles, engine, limits, language, reader, events, current, is_spoiled, solved, tried };
        if !drill.prepare(0) {
            drill.say(DrillPhrase::NoPuzzles);
        } else {
            drill.say(DrillPhrase::Help);
            drill.set(0);
        }
        drill
    }

    pub(crate) fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front().or(self.current.map(|_| Event::Prompt))
    }

    /// Takes a move or a command. Both languages' words always work.
    pub(crate) fn enter(&mut self, line: &str) {
        let Some(index) = self.current else { return };
        let puzzle = &self.puzzles[index].clone();
        match line.trim().to_lowercase().as_str() {
            "" => {}
            "help" | "?" | "помощь" | "справка" => self.say(DrillPhrase::Help),
            "board" | "доска" => self.show_board(puzzle),
            "hint" | "подсказка" => {
                self.is_spoiled = true;
                self.say(DrillPhrase::Hint(
                    puzzle.reviewed.position.mover(puzzle.solution().moves[0]).role(),
                ));
            }
            "show" | "answer" | "ответ" => {
                self.is_spoiled = true;
                self.reveal(puzzle);
                self.set(index + 1);
            }
            "skip" | "next" | "дальше" => self.set(index + 1),
            "quit" | "exit" | "выход" => self.set(self.puzzles.len()),
            _ => match self.reader.read(line.trim(), &puzzle.reviewed.position) {
                Ok(mv) if self.judge(puzzle, mv) => {
                    self.solved += usize::from(!self.is_spoiled);
                    self.is_spoiled = true;
                    self.reveal(puzzle);
                    self.set(index + 1);
                }
                Ok(_) => {
                    self.is_spoiled = true;
                    self.say(DrillPhrase::TryAgain);
                }
                Err(reason) => self.refuse(line.trim(), reason),
            },
        }
    }

    /// Whether there is a puzzle at `index`, once the mistakes with no clear answer have dropped out there.
    fn prepare(&mut self, index: usize) -> bool {
        while let Some(mistake) = self.puzzles.get_mut(index) {
            if mistake.prepare_puzzle(self.engine, &self.limits) {
                return true;
            }
            self.puzzles.remove(index);
        }
        false
    }

    /// Goes on to a puzzle, or past the last one to the score.
    fn set(&mut self, index: usize) {
        self.tried += usize::from(std::mem::take(&mut self.is_spoiled));
        self.current = self.prepare(index).then_some(index);
        self.events.push_back(Event::Say(String::new()));
        let Some(puzzle) = &self.puzzles.get(index).cloned() else {
            return self.say(DrillPhrase::Solved { solved: self.solved, tried: self.tried });
        };
        self.say(DrillPhrase::Puzzle(index + 1, self.puzzles.len(), &puzzle.source.text(self.language)));
        self.show_board(puzzle);
        self.say(DrillPhrase::Task(puzzle.reviewed.position.turn(), &puzzle.played(self.language)));
    }

    /// Whether `mv` is as good as the best. It says so, or why not.
    fn judge(&mut self, puzzle: &Mistake, mv: Move) -> bool {
        let mistake = &puzzle.reviewed;
        let answer = mistake.known_answer(mv).expect("the puzzle has been prepared");
        self.events.push_back(Event::Say(answer.text(mistake, self.language)));
        if let Some(Explanation { position, moves, .. }) = answer.refutation()
            && moves.len() > 1
        {
            self.say(DrillPhrase::Line(&move_list::numbered(position, moves, self.notation())));
        }
        answer.is_right()
    }

    fn reveal(&mut self, puzzle: &Mistake) {
        let line = move_list::numbered(&puzzle.reviewed.position, puzzle.shown_solution(), self.notation());
        self.say(DrillPhrase::BestLine(&line));
        self.say(DrillPhrase::InTheGame(&puzzle.explained(self.language)));
    }

    fn refuse(&mut self, typed: &str, reason: BadMove) {
        self.events.push_back(Event::Say(Message::BadMove(excerpt(typed), reason).text(self.language)));
    }

    fn show_board(&mut self, puzzle: &Mistake) {
        let last_move = puzzle.history.moves().last().copied();
        self.events.push_back(Event::Board(Box::new(puzzle.reviewed.position), last_move));
    }

    fn say(&mut self, phrase: DrillPhrase) {
        self.events.push_back(Event::Say(phrase.text(self.language)));
    }

    fn notation(&self) -> Notation {
        phrases::notation(self.language)
    }
}
