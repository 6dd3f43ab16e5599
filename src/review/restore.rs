//! Reading a review back from the game that it was written into, so that nobody searches it twice.
//!
//! It rests on the scores, the lines and the `[%ferz]` commands, never on the words. A checksum shows that
//! all of them are still as they were written.

use once_cell::sync::Lazy;
use regex_lite::Regex;

use super::annotation::{self, CHECKSUM_TAG, LOSS_TAGS, START_TAG, VERSION, VERSION_TAG};
use super::chances::{for_mover, for_white};
use super::examiner::missed_claim;
use super::explaining::Case;
use super::judgement::Comparison;
use super::replay::Replay;
use super::{Alternative, Judgement, Review, ReviewedMove};
use crate::board::Move;
use crate::notation::pgn::{Note, Ply, Record};
use crate::rules::{Game, State};
use crate::search::Score;

static COMMAND: Lazy<Regex> = Lazy::new(|| {
    annotation::pattern(r"\[%(?:ferz )?(eval|refutation|missed|praise|remark) ([-+#.0-9]+)( [0-9a-f]+)*\]")
});

impl Review {
    /// The review that [`Self::annotated`] wrote into `record`, if it is whole. A sound move comes back as its
    /// own `best`, with no loss.
    pub(crate) fn restore(record: &Record) -> Option<Self> {
        // Version 2 differs only in its words. Version 1 had no explanations.
        record.tag(VERSION_TAG).filter(|version| [VERSION, "2"].contains(version))?;
        let start_score = read_score(record.tag(START_TAG)?)?;
        let replay = Replay::of(record).ok()?;
        let plies = record.main_line.plies.iter().enumerate();
        let moves =
            plies.map(|(index, ply)| restore_move(&replay.game_at(index), ply)).collect::<Option<_>>()?;
        let stated_losses = LOSS_TAGS.map(|tag| record.tag(tag)?.parse().ok());
        let review = Self { stated_losses, ..Self::of(record, start_score, moves) };
        (record.tag(CHECKSUM_TAG) == Some(&review.checksum())).then(|| review.with_book())
    }
}

fn restore_move(game: &Game, ply: &Ply) -> Option<ReviewedMove> {
    let comments = ply.notes.iter().filter_map(|note| match note {
        Note::Comment(comment) => Some(comment),
        _ => None,
    });
    let commands: Vec<_> = comments.flat_map(|comment| COMMAND.captures_iter(comment)).collect();
    let command = |name| commands.iter().find(|found| &found[1] == name).map(|found| &found[2]);
    let best = ply.mv.filter(|_| !game.plain_state().is_over());
    let mut reviewed = ReviewedMove::unjudged(game.position(), ply.mv, best, read_score(command("eval")?)?);

    let lines = ply.notes.iter().filter_map(our_line);
    let (replies, better): (Vec<_>, _) = lines.partition(|line| line.moves.first().copied() == ply.mv);
    reviewed.better = better;
    let mover = game.position().turn();
    let reply_score = for_white(reviewed.score, !mover);
    let praise = command("praise").and_then(|nag| nag.parse().ok());
    reviewed.judgement =
        Judgement::ALL.into_iter().find(|mark| mark.is_praise() && Some(mark.nag()) == praise);
    // Looking for a claim is slow, and one that was missed has a remark.
    reviewed.missed_claim = best.and(command("remark")).and_then(|_| missed_claim(game, reply_score));
    let is_explained = command("refutation").or(command("missed")).is_some();
    let Some(played) = ply.mv.filter(|_| is_explained || !reviewed.better.is_empty()) else {
        return Some(reviewed);
    };
    let other = worth(game, played, reply_score)?;
    let better = reviewed.better.first().cloned();
    let scores =
        Comparison { best: better.as_ref().map_or(other, |line| for_white(line.score, mover)), other };
    if let Some(better) = &better {
        reviewed.best = better.moves.first().copied();
        reviewed.set_verdict(scores);
    }

    let reply = replies.first().map_or(&[][..], |line| &line.moves[1..]);
    let case = Case::new(game, played, [reply, better.as_ref().map_or(&[], |line| &line.moves)], scores);
    let material_plies = |name, line: &[Move]| {
        let plies = command(name)?.parse().ok().filter(|&plies| plies <= line.len())?;
        Some(Some(plies).filter(|&plies| plies > 0))
    };
    reviewed.refutation = material_plies("refutation", reply).map(|plies| {
        let mut refutation = case.of_reply().explain(plies);
        // It was cut with more of the line in view.
        refutation.moves = reply.to_vec();
        refutation
    });
    reviewed.missed_win = material_plies("missed", &case.best).map(|plies| case.of_best().explain(plies));
    reviewed.find_reasons(game);
    Some(reviewed)
}

/// What `played` was worth to its player, given the opponent's score after it.
fn worth(game: &Game, played: Move, reply: Score) -> Option<Score> {
    let mut game = game.clone();
    game.play(played).ok()?;
    let is_drawn = !matches!(game.plain_state(), State::Ongoing | State::Checkmate);
    Some(if is_drawn { Score::Centipawns(0) } else { for_mover(reply) })
}

fn our_line(note: &Note) -> Option<Alternative> {
    let Note::Variation(line) = note else { return None };
    let score = read_score(annotation::score_of_our_variation(line)?)?;
    Some(Alternative { moves: line.plies.iter().map(|ply| ply.mv).collect::<Option<_>>()?, score })
}

/// `0.31`, `+0.31` or `#-3`.
fn read_score(text: &str) -> Option<Score> {
    match text.strip_prefix('#') {
        Some(moves) => moves.parse::<i16>().ok().map(|moves| Score::Mate(moves.into())),
        None => {
            text.replace('.', "").parse::<i16>().ok().map(|centipawns| Score::Centipawns(centipawns.into()))
        }
    }
}
