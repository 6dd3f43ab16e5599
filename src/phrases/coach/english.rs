//! The coach in English.

use super::{Advice, Idea, Purpose};
use crate::board::{Move, Position};
use crate::notation::move_list::numbered;
use crate::notation::{Judgement, Language};
use crate::phrases::english::{NOTATION, counted, name};
use crate::phrases::{Remark, listed, numbered_move};
use crate::tactics::Motif;

const LANGUAGE: Language = Language::English;

pub(super) fn advice(advice: &Advice) -> String {
    match *advice {
        Advice::Welcome => "The coach warns you of blunders. Ask it: hint, why, threats or rules. \
                            Moves may be in words: pawn to e4, knight f3."
            .into(),
        Advice::AskTakeBack => "Take it back? yes or no".into(),
        Advice::AskReview => "Review the game? yes or no".into(),
        Advice::YesOrNo => "Answer yes or no first.".into(),

        Advice::Blunder(ref position, mv) => format!("Coach: {} is a blunder.", written(position, mv)),
        Advice::Careless(ref position, mv) => format!("Coach: {} is careless.", written(position, mv)),
        Advice::Does(ref position, mv, ref purposes) if purposes.is_empty() => {
            format!("{} is a quiet {} move.", written(position, mv), name(position.mover(mv).role()))
        }
        Advice::Does(ref position, mv, ref purposes) => {
            format!("{} {}.", written(position, mv), deeds(purposes))
        }
        Advice::Mark(judgement) => mark(judgement).into(),
        Advice::Best(ref position, mv) => format!("{} was best.", written(position, mv)),
        Advice::Allows(ref line) => line.as_refutation(LANGUAGE),
        Advice::Cause(ref sentence) => sentence.text(LANGUAGE),
        Advice::Wins(ref line) => line.as_gain(LANGUAGE),
        Advice::Prepares(ref line) => format!("It threatens {}.", line.as_plan(LANGUAGE)),
        Advice::Line(ref line) => format!("The line: {}.", numbered(&line.position, &line.moves, NOTATION)),
        Advice::Chances(side, [before, after]) => {
            format!("{side}'s winning chances fall from {before:.0}% to {after:.0}%.")
        }
        Advice::StalemateDraws => "Stalemate is a draw: no check, but no legal move.".into(),
        Advice::Forced => "It is the only legal move.".into(),
        Advice::Book => "It is a book move.".into(),
        Advice::CoachAgrees => "The coach would play the same.".into(),
        Advice::CoachPrefers(ref position, mv) => {
            format!("The coach would play {}, though the chances are about the same.", written(position, mv))
        }
        Advice::HasNotMoved(side) => format!("{side} has not moved yet."),

        Advice::Idea(found) => idea(found),
        Advice::LookAt(man) => {
            format!("Look at your {} on {}.", name(man.role), man.square)
        }
        Advice::AskForHintAgain => "Type hint again for the move.".into(),

        Advice::Threatens { ref line, is_first } => {
            let also = if is_first { "" } else { " also" };
            format!("{}{also} threatens {}.", line.position.turn(), line.as_plan(LANGUAGE))
        }
        Advice::NoThreat(side) => format!("{side} threatens no quick mate or win of material."),
        Advice::WouldPlay(ref position, mv, ref purposes) => {
            let reasons =
                if purposes.is_empty() { String::new() } else { format!(", which {}", deeds(purposes)) };
            format!("Given another move, {} would play {}{reasons}.", position.turn(), written(position, mv))
        }
        Advice::InCheck(ref men) => {
            format!("Your king is in check from {}, and that comes first.", listed(men, "and"))
        }
        Advice::AlsoAttacked(ref men) => format!("The check also attacks {}.", listed(men, "and")),

        Advice::Reviewing => "The coach goes through the game...".into(),
        Advice::Performance { side, accuracy, marks: [inaccuracies, mistakes, blunders] } => format!(
            "{side}: accuracy {accuracy:.0}%, {inaccuracies} {}, {}, {}.",
            if inaccuracies == 1 { "inaccuracy" } else { "inaccuracies" },
            counted(mistakes as u64, "mistake"),
            counted(blunders as u64, "blunder")
        ),
        Advice::Marked(ref position, mv, mark) => {
            format!("{}{} ({}).", written(position, mv), mark.sign(), Remark::Mark(mark).text(LANGUAGE))
        }
        Advice::NoMistakes => "You made no serious mistake.".into(),
        Advice::FullReview(ref file) => {
            format!("To step through it in a browser, run ferz review on {file} with --html review.html.")
        }
    }
}

fn written(position: &Position, mv: Move) -> String {
    numbered_move(position, mv, NOTATION)
}

fn mark(judgement: Judgement) -> &'static str {
    match judgement {
        Judgement::Brilliant => "It is a brilliant move: the sacrifice is sound.",
        Judgement::OnlyMove => "It is a fine move: anything else is far worse.",
        Judgement::Inaccuracy => "It is an inaccuracy.",
        Judgement::Mistake => "It is a mistake.",
        Judgement::Blunder => "It is a blunder.",
        Judgement::MissedMate => "It keeps the win, but there was a quicker way.",
    }
}

fn deeds(purposes: &[Purpose]) -> String {
    listed(purposes.iter().copied().map(purpose), "and")
}

fn purpose(purpose: Purpose) -> String {
    match purpose {
        Purpose::MeetsCheck => "gets out of check".into(),
        Purpose::Castles => "shelters the king by castling".into(),
        Purpose::Takes { man, is_en_passant: true, .. } => format!("takes {man} en passant"),
        Purpose::Takes { man, is_recapture: true, .. } => format!("recaptures on {}", man.square),
        Purpose::Takes { man, .. } => format!("takes {man}"),
        Purpose::Promotes(role) => format!("makes a new {}", name(role)),
        Purpose::Checks => "gives check".into(),
        Purpose::Mates => "gives checkmate".into(),
        Purpose::Rescues(man) => format!("moves the attacked {} out of danger", name(man.role)),
        Purpose::Protects(man) => format!("protects {man}"),
        Purpose::MeetsThreat { is_mate: true } => "stops a threat of mate".into(),
        Purpose::MeetsThreat { is_mate: false } => "meets a threat to win material".into(),
        Purpose::Attacks(man) => format!("attacks {man}"),
        Purpose::Develops(role) => format!("brings a {} into play", name(role)),
        Purpose::TakesCentre => "puts a pawn in the centre".into(),
        Purpose::FreesBishop => "opens a way for a bishop".into(),
        Purpose::PushesPassedPawn => "brings a passed pawn nearer to promotion".into(),
        Purpose::TakesOpenFile => "puts a rook on an open file".into(),
        Purpose::CentralisesKing => "brings the king towards the centre".into(),
    }
}

fn idea(idea: Idea) -> String {
    match idea {
        Idea::Mate(moves) => format!("You can mate in {}.", counted(moves, "move")),
        Idea::Material(Some(Motif::HangingPiece(_))) => "An enemy piece is there to be taken.".into(),
        Idea::Material(Some(Motif::Fork(..))) => "Look for a fork: an attack on two pieces at once.".into(),
        Idea::Material(Some(Motif::Pin(_))) => {
            "Use a pin: what shields the enemy king cannot move away.".into()
        }
        Idea::Material(Some(Motif::Skewer(..))) => {
            "Look for a skewer: when one piece moves away, another falls behind it.".into()
        }
        Idea::Material(Some(Motif::DiscoveredAttack(_))) => {
            "Look for a discovered attack: one piece opens the way for another.".into()
        }
        Idea::Material(Some(Motif::TrappedPiece(_))) => "An enemy piece can be trapped.".into(),
        Idea::Material(Some(Motif::Promotion)) | Idea::Purpose(Purpose::Promotes(_)) => {
            "A pawn can get to the last rank.".into()
        }
        Idea::Material(_) => "You can win material.".into(),
        Idea::Purpose(Purpose::MeetsCheck) => "Get out of check.".into(),
        Idea::Purpose(Purpose::Castles) => "Think of your king's safety.".into(),
        Idea::Purpose(Purpose::Takes { is_recapture: true, .. }) => "You can recapture.".into(),
        Idea::Purpose(Purpose::Takes { .. }) => "Look for a capture.".into(),
        Idea::Purpose(Purpose::Checks | Purpose::Mates) => "Look for a check.".into(),
        Idea::Purpose(Purpose::Rescues(man)) => format!("Your {} is in danger.", name(man.role)),
        Idea::Purpose(Purpose::Protects(man)) => {
            format!("Your {} on {} needs protection.", name(man.role), man.square)
        }
        Idea::Purpose(Purpose::MeetsThreat { is_mate: true }) => "You are threatened with mate.".into(),
        Idea::Purpose(Purpose::MeetsThreat { is_mate: false }) => "Your opponent has a threat.".into(),
        Idea::Purpose(Purpose::Attacks(man)) => format!("You can attack your opponent's {}.", name(man.role)),
        Idea::Purpose(Purpose::Develops(_)) => "Bring a new piece into play.".into(),
        Idea::Purpose(Purpose::TakesCentre) => "Take the centre.".into(),
        Idea::Purpose(Purpose::FreesBishop) => "Open a way for a bishop.".into(),
        Idea::Purpose(Purpose::PushesPassedPawn) => "Push a pawn that no enemy pawn can stop.".into(),
        Idea::Purpose(Purpose::TakesOpenFile) => "Use a file with no pawns on it.".into(),
        Idea::Purpose(Purpose::CentralisesKing) => "In an endgame the king should fight too.".into(),
    }
}
