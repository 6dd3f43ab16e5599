//! The lessons and their exercises. No answer is written here: the rules judge each one.
//!
//! Learners' progress names an exercise by its lesson and its place, so a new one goes last.

use crate::board::CastlingSide::{Kingside, Queenside};
use crate::board::Color::{Black, White};
use crate::board::Role::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::board::{Bitboard, Piece, Position, Role, Square};
use crate::phrases::Champion::{Karpov, Kasparov};
use crate::phrases::course::{Form, Goal, Question, Target, Task};
use crate::phrases::{Champion, Rule};
use crate::rules::Game;

pub(super) struct Exercise {
    pub(super) fen: &'static str,
    /// What was played from there before the exercise begins.
    moves: Moves,
    pub(super) task: Task,
}

enum Moves {
    These(&'static str),
    /// So many plies of a champion's game.
    Of(Champion, usize),
}

/// A lesson's name, its text and its exercises.
pub(super) type Entry = (&'static str, Rule, &'static [Exercise]);

/// A board with no men.
pub(super) const EMPTY: &str = "";
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
const READY_TO_CASTLE: &str = "r3k2r/ppp2ppp/8/8/8/8/PPP2PPP/R3K2R w KQkq -";
const SCHOLARS_MATE: &str = "e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7#";
const PERPETUAL_CHECK: &str = "6k1/6p1/8/7Q/8/8/qr6/6K1 w - -";

#[rustfmt::skip]
pub(super) const SYLLABUS: &[Entry] = &[
    ("men", Rule::Men, &[
        find(START, Target::Men(Piece::WhiteRook)),
        find(START, Target::Men(Piece::BlackKnight)),
        find(START, Target::Men(Piece::WhiteBishop)),
        find(START, Target::Men(Piece::WhiteQueen)),
        find(START, Target::Men(Piece::BlackKing)),
    ]),
    ("board", Rule::Board, &[
        quiz(EMPTY, Question::Color(at("h1"))),
        find(EMPTY, Target::Square(at("e4"))),
        find(EMPTY, Target::Square(at("b7"))),
        find(EMPTY, Target::File(2)),
        find(EMPTY, Target::Rank(5)),
        find(EMPTY, Target::Diagonal(at("c1"), at("h6"))),
    ]),
    ("setting-up", Rule::SettingUp, &[
        set_up(&["a1", "b1", "c1", "d1", "e1", "f1", "g1", "h1"]),
        set_up(&["d1", "e1", "d8", "e8"]),
        set_up(&["e2", "a8", "b8", "c8", "d8", "e8", "f8", "g8", "h8", "c7"]),
        quiz(START, Question::WhoStarts),
    ]),
    ("move", Rule::Move, &[
        play(START, Goal::AnyMove),
        may_play(START, "d1", "d2"),
        may_play(START, "c1", "f4"),
        may_play(START, "g1", "f3"),
        play(START, Goal::Capture).after("e4 d5"),
    ]),
    ("king", Rule::Piece(King), &[
        reach("7k/7p/8/8/3K4/8/8/8 w - -", "d4"),
        reach("8/7p/8/3k4/8/3K4/8/8 w - -", "d3"),
        may_play("7k/8/8/2p5/3p4/3K4/8/8 w - -", "d3", "d4"),
        take_all("7k/8/2K5/3p4/4p3/4p3/8/8 w - -", King, 3),
    ]),
    ("rook", Rule::Piece(Rook), &[
        reach("7k/8/8/8/3p4/8/1K1R2P1/8 w - -", "d2"),
        take_all("7k/8/1p3p2/8/8/3p1p2/8/KR6 w - -", Rook, 4),
        take_all("7k/8/2p5/8/6p1/8/8/KR6 w - -", Rook, 4),
    ]),
    ("bishop", Rule::Piece(Bishop), &[
        reach("k7/8/8/1p6/8/3B4/4P3/K7 w - -", "d3"),
        may_play("k7/8/8/8/2p5/8/8/K1B5 w - -", "c1", "c4"),
        take_all("k7/4p3/8/2p3p1/8/8/5p2/K1B5 w - -", Bishop, 4),
    ]),
    ("queen", Rule::Piece(Queen), &[
        reach("7k/8/8/8/1p6/3P4/8/KQ2N3 w - -", "b1"),
        may_play("7k/8/8/8/8/4p3/8/K2Q4 w - -", "d1", "e3"),
        take_all("7k/8/8/1p3p2/8/3p4/5p2/K2Q4 w - -", Queen, 4),
    ]),
    ("knight", Rule::Piece(Knight), &[
        reach("7k/7p/8/8/3N4/8/8/K7 w - -", "d4"),
        reach(START, "g1"),
        take_all("7k/8/4p3/3p4/5p2/2p5/8/KN6 w - -", Knight, 4),
        take_all("k7/8/8/8/8/8/6p1/K5N1 w - -", Knight, 3),
    ]),
    ("pawn", Rule::Piece(Pawn), &[
        reach("7k/8/8/8/8/3p1n2/4P3/K7 w - -", "e2"),
        may_play(START, "e4", "e5").after("e4 e5"),
        may_play(START, "d3", "d5").after("d3 e6"),
        take_all("7k/8/4p3/3p4/4p3/3p4/2P5/K7 w - -", Pawn, 4),
    ]),
    ("promotion", Rule::Promotion, &[
        play("8/1P6/7k/8/8/8/8/K7 w - -", Goal::Promote(Queen)),
        play("8/2q1P1k1/8/8/8/8/P7/K7 w - -", Goal::Promote(Knight)),
        play("k2q4/8/8/8/8/7K/6p1/5BN1 b - -", Goal::Promote(Queen)),
    ]),
    ("castling", Rule::Castling, &[
        play(READY_TO_CASTLE, Goal::Castle(Kingside)),
        play(READY_TO_CASTLE, Goal::Castle(Queenside)),
        quiz("4k3/ppp5/8/8/8/8/PPP2PPP/RN2K2R w KQ -", Question::MayCastle(Queenside)),
        quiz("4k3/ppp5/8/8/2b5/8/PPP2PPP/R3K2R w KQ -", Question::MayCastle(Kingside)),
        quiz("4k2r/ppp5/8/8/8/8/PPP2PP1/R3K2R w KQ -", Question::MayCastle(Kingside)),
        quiz("4k3/ppp5/8/8/1b6/8/PPP2PPP/R3K2R w KQ -", Question::MayCastle(Kingside)),
        quiz("1r2k3/p1p5/8/8/8/8/P1P2PPP/R3K2R w KQ -", Question::MayCastle(Queenside)),
        quiz(READY_TO_CASTLE, Question::MayCastle(Kingside)).after("Ke2 a6 Ke1 h6"),
    ]),
    ("en-passant", Rule::EnPassant, &[
        play("4k3/3p4/8/4P3/8/8/7P/4K3 w - -", Goal::EnPassant).after("h3 d5"),
        may_play(START, "e5", "f6").after("e4 e6 e5 f5"),
        may_play(START, "e5", "d6").after("e4 e6 e5 d5 Nf3 Nc6"),
        play("4k3/8/8/8/2p3p1/8/1P6/4K3 w - -", Goal::EnPassant).after("b4"),
    ]),
    ("check", Rule::Check, &[
        play("4k3/pp6/8/8/8/8/5PPP/R5K1 w - -", Goal::Check),
        answer_check("4r2k/8/8/8/B7/8/R7/4K3 w - -"),
        answer_check("6k1/5ppp/8/b7/8/1N6/7P/4K3 w - -"),
        may_play("4r2k/8/8/8/8/8/4N3/4K3 w - -", "e2", "c3"),
    ]),
    ("mate", Rule::Mate, &[
        quiz("R5k1/5ppp/8/8/8/8/8/6K1 b - -", Question::Ending),
        quiz("R5k1/5pp1/7p/8/8/8/8/6K1 b - -", Question::Ending),
        play("6k1/5ppp/8/8/8/8/8/3R2K1 w - -", Goal::Mate),
        play("4k3/7Q/4K3/8/8/8/8/8 w - -", Goal::Mate),
        play("6rk/6pp/8/4N3/8/8/8/6K1 w - -", Goal::Mate),
    ]),
    ("winning", Rule::Winning, &[
        play(START, Goal::Mate).after("f3 e5 g4"),
        quiz("6k1/5ppp/8/8/8/8/5PPP/3Q2K1 b - -", Question::Resigns(Black)),
        quiz("6k1/7p/8/8/8/8/8/3Q2K1 w - -", Question::FlagFalls(White)),
        quiz("6k1/8/8/8/8/8/8/3Q2K1 w - -", Question::FlagFalls(White)),
    ]),
    ("draws", Rule::Draws, &[
        quiz("8/8/4k3/8/8/3K4/8/8 w - -", Question::Result),
        quiz("8/8/4k3/8/8/3K4/8/R7 b - -", Question::Result),
        quiz("k7/8/1Q6/8/8/8/8/6K1 b - -", Question::Result),
    ]),
    ("agreement", Rule::Agreement, &[
        quiz(START, Question::MayAgree),
        quiz(START, Question::MayAgree).after("e4 e5"),
        quiz(START, Question::MayAcceptLate).after("e4 e5 Nf3 Nc6"),
    ]),
    ("stalemate", Rule::Stalemate, &[
        quiz("7k/5Q2/6K1/8/8/8/8/8 b - -", Question::Ending),
        quiz("7k/6Q1/6K1/8/8/8/8/8 b - -", Question::Ending),
        quiz("7k/p4Q2/6K1/8/8/8/8/8 b - -", Question::Ending),
        play("4k3/4P3/3K4/8/8/8/8/8 w - -", Goal::Stalemate),
        play("k7/8/1K6/8/8/8/8/2Q5 w - -", Goal::Mate),
    ]),
    ("dead-position", Rule::DeadPosition, &[
        quiz("8/8/4k3/8/8/3KB3/8/8 w - -", Question::IsDead),
        quiz("8/8/4k3/8/8/3K4/4P3/8 w - -", Question::IsDead),
        quiz("8/2b5/4k3/8/8/3KB3/8/8 w - -", Question::IsDead),
        play("8/8/8/1n6/8/4K3/4p3/7k w - -", Goal::DeadPosition),
        quiz("8/8/4k3/1p1p1p1p/1P1P1P1P/4K3/8/8 w - -", Question::IsDead),
    ]),
    ("repetition", Rule::Repetition, &[
        quiz(START, Question::MayClaim).after("Nf3 Nf6 Ng1 Ng8"),
        quiz(START, Question::MayClaim).after("Nf3 Nf6 Ng1 Ng8 Nc3 Nc6 Nb1 Nb8"),
        play(PERPETUAL_CHECK, Goal::Repetition).after("Qe8+ Kh7 Qh5+ Kg8 Qe8+ Kh7 Qh5+"),
    ]),
    ("fifty-moves", Rule::FiftyMoves, &[
        quiz("8/8/4k3/8/8/3K4/8/R7 w - - 60 80", Question::MayClaim),
        quiz("8/8/4k3/8/8/3K4/8/R7 w - - 100 100", Question::MayClaim),
        play("8/8/4k3/8/8/3K4/7P/R7 w - - 98 100", Goal::RestartCount),
    ]),
    ("move-made", Rule::MoveMade, &[
        quiz(START, Question::MayTakeBack).after("f3"),
        play("r7/1P6/7k/8/8/8/8/6K1 w - -", Goal::AfterAdvance(at("b7"), at("b8"))),
        quiz(START, Question::MayTakeBack).after("e4 e5 Qh5 Nf6 Qxf7+"),
    ]),
    ("touch-move", Rule::TouchMove, &[
        play(START, Goal::AfterTouch(at("b1"))),
        play(START, Goal::AfterTouch(at("d5"))).after("e4 d5"),
        quiz(START, Question::IsBound { square: at("a1"), has_adjusted: false }),
        quiz(START, Question::IsBound { square: at("h2"), has_adjusted: false }),
        quiz(START, Question::IsBound { square: at("h2"), has_adjusted: true }),
    ]),
    ("notation", Rule::Notation, &[
        play(START, Goal::Written("Nf3")),
        play("4k3/8/8/R7/8/8/8/R3K3 w - -", Goal::Written("R1a3")),
        write(START, Form::Long, SCHOLARS_MATE),
        write(START, Form::Short, SCHOLARS_MATE),
        write("r3k3/1p6/8/8/8/5N2/8/1N2K2R w Kq -", Form::Short, "Nbd2 O-O-O O-O"),
    ]),
    ("hanging-piece", Rule::HangingPiece, &[
        find("6k1/5ppp/2p5/3n4/8/8/b4PPP/R2Q2K1 w - -", Target::Hanging),
        play("6k1/5ppp/4p3/3n4/b7/8/5PPP/3Q2K1 w - -", Goal::HangingPiece),
        play(START, Goal::HangingPiece).after("e4 e5 Nf3 Nc6 Bc4 Qg5"),
    ]),
    ("fork", Rule::Fork, &[
        play("r3k3/pp6/8/3N4/8/8/5PPP/6K1 w - -", Goal::Fork),
        play("6k1/5ppp/2n1b3/8/3PP3/8/5PPP/2B2BK1 w - -", Goal::Fork),
        play("6k1/6pp/8/n7/8/8/5PPP/3Q2K1 w - -", Goal::Fork),
    ]),
    ("pin", Rule::Pin, &[
        find(START, Target::Pinned).after("e4 e5 Nf3 Nc6 Bb5 d6"),
        play("4k3/pp6/8/4q3/8/8/3K1PPP/R7 w - -", Goal::Pin),
        play("6k1/6pp/8/3r4/8/8/2B2PPP/5K2 w - -", Goal::Pin),
    ]),
    ("karpov", Rule::Game(Karpov), &[as_played(Karpov, 16), as_played(Karpov, 22)]),
    ("kasparov", Rule::Game(Kasparov), &[as_played(Kasparov, 23), as_played(Kasparov, 27)]),
];

impl Exercise {
    const fn new(fen: &'static str, task: Task) -> Self {
        Self { fen, moves: Moves::These(""), task }
    }

    const fn after(self, moves: &'static str) -> Self {
        Self { moves: Moves::These(moves), ..self }
    }

    pub(super) fn game(&self) -> Game {
        let fen = if self.fen == EMPTY { START } else { self.fen };
        let mut game = Game::new(Position::from_fen(fen).expect("the exercise has a valid FEN"));
        let texts: Vec<&str> = match self.moves {
            Moves::These(moves) => moves.split_whitespace().collect(),
            Moves::Of(champion, plies) => champion.moves().take(plies).collect(),
        };
        for text in texts {
            let played = game.position().parse_move(text).ok().and_then(|mv| game.play(mv).ok());
            played.expect("the exercise has legal moves");
        }
        game
    }
}

const fn at(name: &str) -> Square {
    Square::at(name.as_bytes()[0] - b'a', name.as_bytes()[1] - b'1')
}

const fn find(fen: &'static str, target: Target) -> Exercise {
    Exercise::new(fen, Task::Find(target))
}

const fn reach(fen: &'static str, from: &str) -> Exercise {
    find(fen, Target::Reach(at(from)))
}

const fn set_up(missing: &[&str]) -> Exercise {
    const fn squares(names: &[&str]) -> u64 {
        match names {
            [] => 0,
            [first, rest @ ..] => Bitboard::of(at(first)).0 | squares(rest),
        }
    }
    Exercise::new(START, Task::SetUp(Bitboard(squares(missing))))
}

const fn take_all(fen: &'static str, role: Role, moves: u32) -> Exercise {
    Exercise::new(fen, Task::TakeAll { role, moves })
}

const fn quiz(fen: &'static str, question: Question) -> Exercise {
    Exercise::new(fen, Task::Quiz(question))
}

const fn may_play(fen: &'static str, from: &str, to: &str) -> Exercise {
    quiz(fen, Question::MayPlay(at(from), at(to)))
}

const fn play(fen: &'static str, goal: Goal) -> Exercise {
    Exercise::new(fen, Task::Play(goal))
}

const fn answer_check(fen: &'static str) -> Exercise {
    Exercise::new(fen, Task::AnswerCheck)
}

const fn write(fen: &'static str, form: Form, line: &'static str) -> Exercise {
    Exercise::new(fen, Task::Write(form, line))
}

const fn as_played(champion: Champion, plies: usize) -> Exercise {
    Exercise { moves: Moves::Of(champion, plies), ..play(START, Goal::AsPlayed(champion)) }
}
