use super::*;
use crate::board::Role::{Bishop, King, Knight, Pawn, Queen, Rook};
use Motif::{BackRankMate, DiscoveredAttack, Fork, HangingPiece, Pin, Promotion, Skewer, TrappedPiece};

fn moves(fen: &str, line: &str) -> Vec<Move> {
    let play = |position: &mut Position, text| {
        let mv = position.parse_move(text).unwrap();
        *position = position.after(mv);
        Some(mv)
    };
    line.split_whitespace().scan(Position::from_fen(fen).unwrap(), play).collect()
}

fn explain(fen: &str, line: &str, score: Score) -> Explanation {
    let (position, moves) = (Position::from_fen(fen).unwrap(), moves(fen, line));
    let evidence = Evidence { position: &position, moves: &moves, score, baseline: &position };
    evidence.explain(evidence.material_won().map(|(plies, _)| plies))
}

fn motifs(explanation: &Explanation) -> Vec<Motif> {
    explanation.tactics.iter().map(|tactic| tactic.motif).collect()
}

#[test]
fn a_tactic_is_named_and_its_line_is_cut_where_the_material_is_won() {
    #[rustfmt::skip]
    let cases = [
        ("r3k3/7p/8/3N4/8/8/7P/4K3 w - -", "Nc7+ Kd7 Nxa8 h5 h4 Ke6", 3, Fork(King, Rook), Gain::Piece(Rook)),
        ("r3k3/1b5p/8/3N4/8/8/7P/4K3 w - -", "Nc7+ Kd7 Nxa8 Bxa8 h4", 4, Fork(King, Rook), Gain::Exchange),
        ("r3k3/7p/8/8/8/8/7P/R3K3 w - -", "Rxa8+ Ke7 h4 h5", 1, HangingPiece(Rook), Gain::Piece(Rook)),
        ("8/8/8/2k3q1/8/8/8/R3K3 w - -", "Ra5+ Kd4 Rxg5 Ke4", 3, Skewer(King, Queen), Gain::Piece(Queen)),
        ("4k3/8/3p4/4n3/8/8/5P2/4RK2 w - -", "f4 Kd7 fxe5 dxe5 Rxe5", 5, Pin(Knight), Gain::Piece(Knight)),
        ("3q2k1/5pp1/8/8/8/3B4/8/3R2K1 w - -", "Bh7+ Kxh7 Rxd8 g6", 3, DiscoveredAttack(Queen), Gain::Trade(Queen, Bishop)),
        ("6k1/8/8/8/8/1P6/b1P5/2K5 w - -", "Kb2 Kf7 Kxa2 Ke6", 3, TrappedPiece(Bishop), Gain::Piece(Bishop)),
        ("7k/8/P7/8/8/8/8/K7 w - -", "a7 Kg7 a8=Q Kf6", 3, Promotion, Gain::Promotion(Queen)),
    ];
    for (fen, line, plies, motif, gain) in cases {
        let found = explain(fen, line, Score::Centipawns(500));
        let wanted = (plies, vec![motif], Some(Payoff::Material(gain)));
        assert_eq!((found.moves.len(), motifs(&found), found.payoff), wanted, "{line}");
    }
}

#[test]
fn a_shape_that_wins_nothing_is_no_theme() {
    for (fen, line) in [
        // The forking knight is taken; the piece that is taken is only traded; the pin is broken.
        ("r3k3/7p/3b4/3N4/8/8/7P/4K3 w - -", "Nc7+ Bxc7 h4 h5"),
        ("rr2k3/7p/8/8/8/8/7P/R3K3 w - -", "Rxa8 Rxa8 h4 h5"),
        ("4k3/8/3p4/4n3/8/8/8/R4K2 w - -", "Re1 Kd7 Kg2 Nc6"),
        // The line ends before the recapture.
        ("rr2k3/7p/8/8/8/8/7P/R3K3 w - -", "Rxa8"),
    ] {
        let found = explain(fen, line, Score::Centipawns(100));
        assert_eq!((found.themes(), found.payoff), (vec![], None), "{line}");
    }
}

#[test]
fn mates_have_their_length_and_their_pattern() {
    let back_rank = explain("2r3k1/5ppp/8/8/8/8/4R3/4R1K1 w - -", "Re8+ Rxe8 Rxe8#", Score::Mate(2));
    assert_eq!(back_rank.main_tactic(), Some(Tactic { motif: BackRankMate, ply: 2 }));
    assert!(back_rank.themes().ends_with(&[Theme::MateIn2, Theme::Mate]));
    let smothered = explain("6rk/6pp/8/6N1/8/8/8/6K1 w - -", "Nf7#", Score::Mate(1));
    assert_eq!(smothered.themes(), [Theme::SmotheredMate, Theme::MateIn1, Theme::Mate]);
    // Here it is the other king that shuts the king in.
    let bare = explain("6k1/8/6K1/8/8/8/8/R7 w - -", "Ra8#", Score::Mate(1));
    assert_eq!((bare.main_tactic(), bare.main_theme()), (None, Some(Theme::Mate)));
}

#[test]
fn a_stalemate_outweighs_the_material() {
    let stalemate = Some(Payoff::Stalemate);
    assert_eq!(explain("7k/5Q2/6K1/8/8/8/8/8 b - -", "", Score::Centipawns(0)).payoff, stalemate);
    assert_eq!(
        explain("7k/5Q2/8/6K1/8/8/8/r7 b - -", "Ra5+ Kg6 Rg5+ Kxg5", Score::Centipawns(0)).payoff,
        stalemate
    );
}

#[test]
fn any_line_can_be_explained() {
    let mut random = fastrand::Rng::with_seed(16);
    let mut explained = 0;
    for _ in 0..60 {
        let mut positions = vec![Position::start()];
        let mut moves = Vec::new();
        while let Some(mv) = random.choice(positions[moves.len()].legal_moves()).filter(|_| moves.len() < 150)
        {
            positions.push(positions[moves.len()].after(mv));
            moves.push(mv);
        }
        for ply in 1..moves.len() {
            let line = &moves[ply..moves.len().min(ply + 12)];
            let (position, baseline) = (&positions[ply], &positions[ply - 1]);
            let evidence = Evidence { position, moves: line, score: Score::Centipawns(0), baseline };
            let found = evidence.explain(evidence.material_won().map(|(plies, _)| plies));
            assert!(line.starts_with(&found.moves) && !found.moves.is_empty());
            assert!(found.tactics.iter().all(|tactic| tactic.ply < found.moves.len()));
            explained += usize::from(!found.tactics.is_empty());
        }
    }
    assert!(explained > 50);
}

fn reasons(fen: &str, played: &str, best: &str) -> Vec<Option<Effect>> {
    let [played, best] = [played, best].map(|line| moves(fen, line));
    let contrast = Contrast::new(&Position::from_fen(fen).unwrap(), &played, &best, None);
    contrast.reasons(None, None).iter().map(Reason::effect).collect()
}

#[test]
fn a_weakness_is_named_if_only_one_line_has_it() {
    use crate::board::Color::{Black, White};
    let square = |name| crate::board::Square::from_name(name).unwrap();
    let bishop = crate::rules::Man { role: Bishop, square: square("h2") };
    let open_game = "r1bq1rk1/pppp1ppp/2n2n2/2b1p3/2B1P3/2N2N2/PPPP1PPP/R1BQK2R w KQ -";
    #[rustfmt::skip]
    let cases = [
        (open_game, "Kf1 d6", "O-O d6", White, Weakness::CannotCastle),
        ("3q2k1/5ppp/8/8/8/8/5PPP/3Q2K1 w - -", "g4 h6", "h3 h6", White, Weakness::KingOpened),
        ("8/3r1kp1/8/8/8/8/3R1KP1/8 w - -", "Ke2 Rxd2+ Kxd2 Ke6", "Rb2 Kf6 Kf3 Kf5", White, Weakness::Ending(Pawn)),
        ("6k1/8/8/8/2p5/8/1P6/6K1 w - -", "b4 c3", "Kf2 Kf7", White, Weakness::PassedPawn(square("c3"))),
        ("6k1/5ppp/8/8/8/8/5PPb/4K3 w - -", "Kd2 Kf8", "g3 Kf8", Black, Weakness::ShutIn(bishop)),
    ];
    for (fen, played, best, side, weakness) in cases {
        assert_eq!(reasons(fen, played, best), [Some(Effect::Weakens(side, weakness))], "{played}");
    }
    assert_eq!(reasons(open_game, "Kf1 d6", "Ke2 d6"), []);
}

#[test]
fn a_weakness_comes_with_the_move_that_brings_it() {
    let fen = "r2q1rk1/ppp2ppp/2n5/8/6b1/5N2/PPP2PPP/R4RK1 w - -";
    let [played, best] = ["a3 Qd7 a4 Bxf3 gxf3 a6", "Ne1 Qd7 a4 a6 a5 h6"].map(|line| moves(fen, line));
    let found = Contrast::new(&Position::from_fen(fen).unwrap(), &played, &best, None).reasons(None, None);
    let [Reason::Allows(key_moves, Effect::Weakens(..))] = &found[..] else { panic!("{found:?}") };
    assert_eq!(key_moves.iter().map(|&(_, mv)| mv).collect::<Vec<_>>(), [played[1], played[3]]);
}

#[test]
fn a_weakness_that_the_best_line_has_less_of_is_no_reason() {
    assert_eq!(
        reasons(
            "6k1/7p/8/8/8/8/q6P/6K1 w - -",
            "h3 Qa1+ Kh2 Qa2+ Kg1 Qa1+ Kh2 Qa2+",
            "h4 Qa1+ Kh2 Qa2+ Kg1 Qa3 Kh2 Qa4"
        ),
        []
    );
}

#[test]
fn a_man_that_the_best_line_loses_too_is_no_reason() {
    let fen = "4k3/6pp/8/8/8/2b5/6PP/R5K1 w - -";
    assert_eq!(reasons(fen, "h3 Bxa1", "Rc1 Bd2")[0], Some(Effect::Takes(Rook)));
    assert_eq!(reasons(fen, "h3 Bxa1", "h4 Bxa1"), []);
}

#[test]
fn a_reply_that_takes_more_than_the_move_took_has_its_victim() {
    let fen = "r5r1/2pn1p1p/p2pkb2/1p6/4p3/1P1RNbP1/PBP2P1P/4R1K1 w - -";
    assert_eq!(reasons(fen, "Bxf6 exd3 cxd3 Nxf6", "Nd5 Bxb2 Rxf3 Ne5")[0], Some(Effect::Takes(Rook)));
}

#[test]
fn a_defender_who_could_keep_a_pawn_has_defences() {
    let defences = |fen: &str, line| {
        let (position, moves) = (&Position::from_fen(fen).unwrap(), &moves(fen, line));
        Evidence { position, moves, score: Score::Centipawns(100), baseline: position }.last_defences(3, 0)
    };
    assert!(
        defences("7k/8/8/p7/8/8/8/1R4K1 w - -", "Rb5 Kg7 Rxa5")
            .is_some_and(|(ply, moves)| (ply, moves.len()) == (1, 1))
    );
    assert_eq!(defences("7k/8/8/p7/P7/8/8/1R4K1 w - -", "Rb5 Kg7 Rxa5"), None);
}
