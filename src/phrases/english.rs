//! The phrases in English.

use super::{Message, choices, each_numbered, paragraph, rules, sentence};
use crate::board::Role;
use crate::notation::move_list::numbered;
use crate::notation::{BadMove, Language, Notation};

pub(super) const NOTATION: Notation = Notation::San;

const HELP: &str = "\
Type a move in any notation: e4, Nf3, O-O, e8=Q, Ng1-f3, g1f3.
Or in words: knight to f3, bishop takes e5, castle kingside.

  moves [SQUARE]   list the moves of one piece, or of all
  hint             ask Ferz for a move; with --coach, first for the idea
  why [SIDE]       explain the last move of each side, or of one
  threats          show what the opponent wants
  rules [TOPIC]    explain a rule, such as knight, castling or draws
  undo             take back your last move
  draw             offer a draw; accept and decline answer an offer
  claim [MOVE]     claim a draw by repetition or fifty moves, now or after MOVE
  resign           give up
  touch SQUARE     touch a piece, which binds you in a strict game
  adjust [SQUARE]  say \"I adjust\" first, and the touch is free
  board, flip      show the board, or turn it round
  history, fen     show the moves so far, or the position
  quit             leave the game";

pub(super) fn message(message: &Message) -> String {
    match *message {
        Message::AgainstFerz { player, elo: Some(elo) } => {
            format!("You play {player} against Ferz (Elo {elo}).")
        }
        Message::AgainstFerz { player, elo: None } => {
            format!("You play {player} against Ferz at full strength.")
        }
        Message::TwoPlayers => "A game between two people.".into(),
        Message::StrictRules => "Tournament rules: a move stands, and a touched piece must move.".into(),
        Message::HowToMove => "Type a move such as e4 or Nf3, or help.".into(),
        Message::Help => HELP.into(),

        Message::Side(side) => side.to_string(),
        Message::FerzPlays(position, mv) => format!("Ferz plays {}", numbered(&position, &[mv], NOTATION)),
        Message::Played(position, mv) => {
            format!("{} plays {}", position.turn(), numbered(&position, &[mv], NOTATION))
        }
        Message::Check => "Check!".into(),
        Message::Claimable(claim) => format!("A draw can be claimed by {claim}: type claim."),
        Message::WhichPiece => "Promote to which piece? Q, R, B or N".into(),
        Message::BadMove(ref typed, BadMove::Malformed) => {
            format!("'{typed}' is neither a move nor a command. Type help for both.")
        }
        Message::BadMove(ref typed, BadMove::WhichCastling) => format!(
            "'{typed}' is neither a move nor a command by itself. Say castle kingside or castle queenside."
        ),
        Message::BadMove(ref typed, reason @ BadMove::TwoLanguages(..)) => {
            format!("{typed} cannot be played: {reason}; --from says which is meant.")
        }
        Message::BadMove(ref typed, reason) => format!("{typed} cannot be played: {reason}."),
        Message::Refused(refusal) => sentence(refusal),

        Message::NeedsSquare => "Name a square, such as e2.".into(),
        Message::Moves(Some(man), position, ref moves) => {
            format!("Moves of {man}: {}", choices(&position, moves, NOTATION))
        }
        Message::Moves(None, position, ref moves) => {
            format!("Moves: {}", choices(&position, moves, NOTATION))
        }
        Message::Immobile(man) => sentence(format_args!("{man} has no move")),
        Message::NotYours(square) => format!("You have no piece on {square}."),
        Message::NoMovesYet => "No move has been played yet.".into(),
        Message::Hint(position, mv) => format!("Hint: {}", choices(&position, &[mv], NOTATION)),
        Message::TakenBack(position, ref moves) => {
            format!("Taken back: {}", each_numbered(&position, moves, NOTATION))
        }

        Message::Advice(ref sentences) => paragraph(sentences, Language::English),
        Message::Lesson(ref lesson) => lesson.text(Language::English),
        Message::RuleTopics => rules::topics(Language::English).into(),
        Message::NoSuchRule(ref topic) => {
            format!("'{topic}' is not a topic.\n{}", rules::topics(Language::English))
        }
        Message::WhoseMove => "Type why alone, or with me, ferz, white or black.".into(),

        Message::Offered(side) => format!("{side} offers a draw. {} can accept, decline or play on.", !side),
        Message::Declined => "The draw is declined.".into(),
        Message::FerzDeclines => "Ferz declines the draw.".into(),
        Message::Bound(duty) => sentence(duty),
        Message::Unbound => "That piece can neither move nor be taken, so any move will do.".into(),
        Message::TouchIsFree => "A touch binds you only in a strict game (--strict).".into(),
        Message::Adjusting => "Your next touch is free.".into(),
        Message::Adjusted => "The piece is adjusted.".into(),

        Message::Over(outcome) => format!("{outcome}. {}", outcome.result()),
        #[cfg(feature = "cli")]
        Message::PressEnter => "Press Enter to leave.".into(),
        Message::AlreadyOver(result) => format!("This game is already over. {result}"),
        Message::Saved(ref file) => format!("The game is saved in {file}."),
        Message::SavedUnfinished(ref file) => format!("The game is saved in {file}; --resume continues it."),
        Message::NotSaved(ref file, ref error) => format!("The game could not be saved in {file}: {error}."),
    }
}

pub(super) fn name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role.index()]
}

pub(super) fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
