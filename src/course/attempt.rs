//! One exercise in progress: it hands each answer to the judge of its kind, and keeps what was right.

use super::syllabus::{EMPTY, Exercise};
use super::view::{board, placement, squares};
use super::{Answer, Feedback, Input, View, find, goals, quiz, take_all, writing};
use crate::board::{Bitboard, Color, Move, Position, Role, Square};
use crate::notation::Language;
use crate::phrases::course::{Choice, Goal, Prompt, Question, Reason, Target, Task, Way};
use crate::rules::{Game, Illegal, Intent};

/// A longer way to the position is not retold in the prompt.
const MOST_PLIES_TOLD: usize = 8;
const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

/// Why an answer is right, where that needs saying, or why it is wrong.
pub(super) type Verdict = Result<Option<Reason>, Reason>;

#[derive(Clone)]
pub(super) struct Attempt {
    exercise: &'static Exercise,
    language: Language,
    /// The exercise's own game, which no answer changes.
    given: Game,
    /// What stands on the board now.
    position: Position,
    last_move: Option<Move>,
    /// The squares that were found, or filled.
    found: Bitboard,
    /// The moves that were accepted.
    moves: Vec<Move>,
    /// A pawn's move that waits for its new piece.
    promoting: Option<(Square, Square)>,
    pub(super) is_solved: bool,
}

impl Attempt {
    pub(super) fn new(exercise: &'static Exercise, language: Language) -> Self {
        let given = exercise.game();
        let (position, last_move) = (*given.position(), given.moves().last().copied());
        let (found, moves) = (Bitboard::EMPTY, Vec::new());
        Self {
            exercise,
            language,
            given,
            position,
            last_move,
            found,
            moves,
            promoting: None,
            is_solved: false,
        }
    }

    pub(super) fn answer(&mut self, answer: &Answer) -> Verdict {
        let square = |name: &str| Square::from_name(name).ok_or(Reason::NotAsked);
        match (self.exercise.task, answer, self.promoting.take()) {
            (_, &Answer::Choice(place), Some((from, to))) => {
                self.try_move(from, to, Some(*PROMOTIONS.get(place).ok_or(Reason::NotAsked)?))
            }
            (Task::Play(_) | Task::TakeAll { .. } | Task::AnswerCheck, Answer::Move(from, to), _) => {
                self.try_move(square(from)?, square(to)?, None)
            }
            (Task::Find(target), Answer::Square(name), _) => {
                let square = square(name)?;
                let verdict = find::judge(target, &self.position, square)?;
                self.fill(square, find::squares(target, &self.position)).map(|()| verdict)
            }
            (Task::SetUp(missing), Answer::Square(name), _) => {
                let square = square(name)?;
                find::judge_set_up(missing & !self.found, square)?;
                self.fill(square, missing).map(|()| None)
            }
            (Task::Quiz(question), &Answer::Choice(place), _) => {
                let chosen = *quiz::choices(question).get(place).ok_or(Reason::NotAsked)?;
                let (right, reason) = quiz::answer(question, &self.given);
                self.is_solved = chosen == right;
                if self.is_solved { Ok(Some(reason)) } else { Err(reason) }
            }
            (Task::Write(form, line), Answer::Text(typed), _) => {
                let mv = self.move_to_write(line).ok_or(Reason::NotAsked)?;
                writing::judge(typed, &self.position, mv, form, self.language)?;
                self.show(mv, self.position.after(mv));
                self.is_solved = self.move_to_write(line).is_none();
                Ok(None)
            }
            _ => Err(Reason::NotAsked),
        }
    }

    fn fill(&mut self, square: Square, wanted: Bitboard) -> Result<(), Reason> {
        if self.found.contains(square) {
            return Err(Reason::AlreadyFound(square));
        }
        self.found |= Bitboard::of(square);
        self.is_solved = self.found == wanted;
        Ok(())
    }

    fn try_move(&mut self, from: Square, to: Square, promotion: Option<Role>) -> Verdict {
        let mv = match self.position.find_move(&Intent::between(from, to, promotion)) {
            Ok(mv) => mv,
            Err(Illegal::PromotionMissing(..)) => {
                self.promoting = Some((from, to));
                return Ok(None);
            }
            Err(reason) => return Err(Reason::Illegal(self.given.explain_from_history(reason))),
        };
        match self.exercise.task {
            Task::Play(goal) => {
                let verdict = goals::judge(goal, &self.given, mv)?;
                self.show(mv, self.position.after(mv));
                self.is_solved = true;
                Ok(verdict)
            }
            Task::TakeAll { role, moves } => {
                let next = take_all::judge(&self.position, mv, role, moves - self.moves.len() as u32)?;
                self.show(mv, next);
                self.is_solved = take_all::prey(&next).is_empty();
                Ok(None)
            }
            _ => self.answer_check(mv),
        }
    }

    /// The board stays as it is until the last of the three ways is found.
    fn answer_check(&mut self, mv: Move) -> Verdict {
        let way = Way::of(&self.position, mv);
        if self.moves.iter().any(|&earlier| Way::of(&self.position, earlier) == way) {
            return Err(Reason::SameWay(way));
        }
        self.is_solved = self.moves.len() == 2;
        if self.is_solved {
            self.show(mv, self.position.after(mv))
        } else {
            self.moves.push(mv)
        }
        Ok(Some(Reason::Way(way)))
    }

    fn show(&mut self, mv: Move, position: Position) {
        self.moves.push(mv);
        (self.position, self.last_move) = (position, Some(mv));
    }

    fn move_to_write(&self, line: &str) -> Option<Move> {
        self.position.parse_move(line.split(' ').nth(self.moves.len())?).ok()
    }

    pub(super) fn view(&self, verdict: Option<Verdict>) -> View {
        let feedback = verdict.filter(|_| self.promoting.is_none()).map(|verdict| Feedback {
            is_right: verdict.is_ok(),
            text: Reason::verdict(&verdict, self.language),
        });
        View {
            prompt: self.prompt(),
            board: self.board(),
            is_flipped: self.given.position().turn() == Color::Black
                && matches!(self.exercise.task, Task::Play(_) | Task::AnswerCheck),
            marks: self.marks().into_iter().map(|square| square.to_string()).collect(),
            last_move: self.last_move.map(squares),
            arrow: self.arrow().filter(|_| !self.is_solved),
            input: self.input(),
            feedback,
            hint: self.hint(),
            is_solved: self.is_solved,
        }
    }

    fn prompt(&self) -> String {
        let (task, given) = (self.exercise.task, &self.given);
        let next_piece =
            if let Task::SetUp(missing) = task { find::next_piece(missing & !self.found) } else { None };
        match next_piece {
            _ if self.promoting.is_some() => Prompt::NewPiece.text(self.language),
            Some(piece) => Prompt::Place(piece).text(self.language),
            None if (1..=MOST_PLIES_TOLD).contains(&given.moves().len()) => {
                let story = Prompt::Played(given).text(self.language);
                format!("{story} {}", Prompt::Task(task, given.position()).text(self.language))
            }
            None => Prompt::Task(task, given.position()).text(self.language),
        }
    }

    fn board(&self) -> String {
        let hidden = match self.exercise.task {
            Task::SetUp(missing) => missing & !self.found,
            _ if self.exercise.fen == EMPTY => Bitboard::FULL,
            _ => return board(&self.position),
        };
        placement(|square| self.position.piece_at(square).filter(|_| !hidden.contains(square)))
    }

    fn marks(&self) -> Bitboard {
        match self.exercise.task {
            Task::SetUp(_) => Bitboard::EMPTY,
            Task::Play(Goal::AfterTouch(square))
            | Task::Quiz(Question::IsBound { square, .. } | Question::Color(square))
            | Task::Find(Target::Reach(square)) => self.found | Bitboard::of(square),
            _ => self.found,
        }
    }

    fn arrow(&self) -> Option<[String; 2]> {
        match self.exercise.task {
            Task::Quiz(Question::MayPlay(from, to)) | Task::Play(Goal::AfterAdvance(from, to)) => {
                Some([from, to].map(|square| square.to_string()))
            }
            Task::Write(_, line) => self.move_to_write(line).map(squares),
            _ => None,
        }
    }

    fn input(&self) -> Input {
        let choice =
            |choices: &[Choice]| Input::Choice(choices.iter().map(|c| c.text(self.language)).collect());
        match self.exercise.task {
            _ if self.is_solved => Input::Nothing,
            _ if self.promoting.is_some() => choice(&PROMOTIONS.map(Choice::Piece)),
            Task::Find(_) | Task::SetUp(_) => Input::Square,
            Task::Play(_) | Task::TakeAll { .. } | Task::AnswerCheck => Input::Move,
            Task::Quiz(question) => choice(quiz::choices(question)),
            Task::Write(..) => Input::Text,
        }
    }

    /// The first answer that the judge accepts. A pawn's move to the last rank needs a piece that it accepts too.
    fn hint(&self) -> Option<Answer> {
        let candidates: Vec<Answer> = match (self.input(), self.exercise.task) {
            (Input::Square, _) => Square::all().map(|square| Answer::Square(square.to_string())).collect(),
            (Input::Move, _) => {
                self.position.legal_moves().map(squares).map(|[from, to]| Answer::Move(from, to)).collect()
            }
            (Input::Choice(options), _) => (0..options.len()).map(Answer::Choice).collect(),
            (Input::Text, Task::Write(form, line)) => {
                vec![Answer::Text(writing::text(
                    &self.position,
                    self.move_to_write(line)?,
                    form,
                    self.language,
                ))]
            }
            _ => Vec::new(),
        };
        candidates.into_iter().find(|answer| {
            let mut trial = self.clone();
            trial.answer(answer).is_ok() && (trial.promoting.is_none() || trial.hint().is_some())
        })
    }
}
