use ferz::analysis::{Judgement, Review, Theme};
use ferz::pgn::{Reader, Record};
use ferz::{Color, Engine, Game, Language, Limits, Notation};

fn review_within(text: &str, limits: &Limits) -> Review {
    let record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
    Review::new(&mut Engine::new(), &record, limits).unwrap()
}

fn review(fen: &str, moves: &str) -> Review {
    review_within(&format!("[FEN \"{fen}\"] {moves}"), &Limits::nodes(10_000))
}

fn sentences(review: &Review) -> [String; 2] {
    [Language::English, Language::Russian].map(|language| review.moves()[0].explanation(language).unwrap())
}

#[test]
fn a_blunder_gets_its_refutation_and_a_sentence() {
    let review = review("6k1/pp3ppp/8/8/3n4/8/PP3PPP/4R1K1 w - - 0 14", "Rc1");
    let refutation = review.moves()[0].refutation.as_ref().unwrap();
    assert_eq!((refutation.themes(), refutation.moves.len()), (vec![Theme::Fork], 3));
    assert!(review.moves()[0].missed_win.as_ref().unwrap().themes().contains(&Theme::BackRankMate));
    let [english, russian] = sentences(&review);
    let wanted =
        "It misses 14.Re8#, a back-rank mate. It allows 14…Ne2+, a fork of king and rook, and loses a rook.";
    assert!(
        english.starts_with(wanted) && english.ends_with(" White goes from winning to lost."),
        "{english}"
    );
    assert!(
        russian.contains("Этот ход допускает 14…Кe2+, вилку на короля и ладью, и теряет ладью."),
        "{russian}"
    );
}

#[test]
fn a_missed_win_is_explained_in_the_same_way() {
    let review = review("q3k3/pp3ppp/8/3N4/8/8/PP3PPP/2R3K1 w - - 0 20", "Rf1");
    let [english, russian] = sentences(&review);
    assert!(
        english.starts_with("It misses 20.Nc7+, a fork of king and queen, which wins the queen."),
        "{english}"
    );
    assert!(russian.starts_with("Этот ход упускает 20.Кc7+, вилку на короля и ферзя, что выигрывало ферзя."));
}

#[test]
fn a_short_mate_is_shown_even_in_a_lost_game_but_a_forced_move_is_not_blamed() {
    let lost = review("6k1/5ppp/8/8/Q7/8/Q4PPP/6K1 b - -", "Kh8");
    assert_eq!(lost.moves()[0].judgement, None);
    assert!(lost.moves()[0].refutation.as_ref().unwrap().themes().contains(&Theme::MateIn1));
    assert_eq!(review("7k/8/6K1/8/8/8/8/R7 b - -", "Kg8").moves()[0].refutation, None);
}

#[test]
fn a_stalemate_is_its_own_refutation() {
    let review = review("7k/8/6K1/8/8/8/8/5Q2 w - -", "Qf7");
    assert_eq!(review.moves()[0].refutation.as_ref().unwrap().moves, []);
    assert_eq!(
        sentences(&review)[0],
        "It misses 1.Qf8#, mate. It is stalemate. White goes from winning to level."
    );
}

#[test]
fn a_missed_mate_that_keeps_the_win_has_its_own_mark_and_count() {
    let review = review("6k1/5ppp/8/7q/2pppp2/8/5PPP/R5K1 w - -", "h3");
    assert_eq!(
        (review.moves()[0].judgement, review.moves()[0].missed_mate),
        (Some(Judgement::Blunder), Some(1))
    );
    assert_eq!(review.performance(Color::White).unwrap().missed_mates, 1);

    // White is far ahead, and a shallow search sees no other mate.
    let game = "[FEN \"3bkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQk - 0 4\"] Qe2 *";
    let review = review_within(game, &Limits::depth(4));
    let white = review.performance(Color::White).unwrap();
    assert_eq!(
        (review.moves()[0].judgement, white.missed_mates, white.blunders),
        (Some(Judgement::MissedMate), 1, 0)
    );
    let text = review.annotated().to_text(Notation::San).unwrap().replace('\n', " ");
    assert!(
        text.contains("Qe2 $9 {") && text.contains("Ferz: missed mate in 1 (?#); Qxf7# was best."),
        "{text}"
    );
    assert_eq!(review_within(&text, &Limits::depth(4)).annotated().main_line, review.annotated().main_line);
}

#[test]
fn losing_every_piece_is_not_accurate() {
    let game = "1. e4 e5 2. Qh5 Nc6 3. Qxf7+ Kxf7 4. Ba6 bxa6 5. Nf3 Nf6 6. Nxe5+ Nxe5 7. Nc3 Bb7 8. Nd5 Nxd5 \
                9. exd5 Bxd5 10. Rg1 Bc5 11. Rb1 Bxa2 12. Rh1 Bxb1 13. Rg1 Bxc2 14. h3 Qh4 15. g3 Nf3+";
    let review = review_within(game, &Limits::nodes(2000));
    let white = review.performance(Color::White).unwrap();
    assert!(white.accuracy < 70.0, "{white:?}");
}

#[test]
fn every_bad_move_is_explained_and_every_sentence_can_be_erased() {
    let (mut random, limits) = (fastrand::Rng::with_seed(16), Limits::depth(3));
    let mut themes = std::collections::HashSet::new();
    for _ in 0..8 {
        let mut game = Game::default();
        while let Some(mv) = random.choice(game.position().legal_moves()).filter(|_| game.moves().len() < 150)
        {
            game.play(mv).unwrap();
        }
        let review = Review::new(&mut Engine::new(), &Record::from(&game), &limits).unwrap();
        for reviewed in review.moves() {
            let is_bad = matches!(reviewed.judgement, Some(Judgement::Mistake | Judgement::Blunder));
            let is_mated =
                reviewed.refutation.as_ref().is_some_and(|line| line.themes().contains(&Theme::Mate));
            assert_eq!(reviewed.refutation.is_some(), is_bad || is_mated);
            themes.extend(reviewed.refutation.iter().flat_map(|line| line.themes()));
        }
        for language in [Language::English, Language::Russian] {
            let text = review.annotated_in(language).to_text(Notation::San).unwrap();
            assert_eq!(review_within(&text, &limits).annotated().main_line, review.annotated().main_line);
        }
    }
    assert!(themes.len() > 5, "{themes:?}");
}

#[test]
fn an_authors_sentence_is_not_taken_for_ours() {
    let game = "1. f3 e5 2. g4 {[%eval #-1] Ferz: blunder; e4 was best. It allows 2...Qh4#, alas.} *";
    let text = review_within(game, &Limits::depth(4)).annotated().to_text(Notation::San).unwrap();
    assert!(text.contains("{It allows 2...Qh4#, alas.}"), "{text}");
}

#[test]
fn a_remark_is_known_by_its_mark_and_one_that_was_edited_is_the_authors() {
    let again = |text: &str| {
        let review = review_within(text, &Limits::depth(4));
        review.annotated().to_text(Notation::San).unwrap().replace('\n', " ")
    };
    let first = again("1. f3 e5 2. g4 *");
    assert_eq!(again(&first.replace(' ', "\n").replace("\n\"", " \"").replace("Barnes\n", "Barnes ")), first);
    let between = again(&first.replace("to lost. ", "to lost. Ouch. "));
    assert_eq!(
        (between.matches("Qh4#, mate.").count(), between.matches("{Ouch.}").count()),
        (1, 1),
        "{between}"
    );
    let edited = again(&again(&first.replace("Qh4#, mate.", "Qh4#, the fool's mate.")));
    assert_eq!(
        (edited.matches("the fool's mate.").count(), edited.matches("$4").count()),
        (1, 1),
        "{edited}"
    );
}

#[test]
fn a_very_long_game_is_reviewed_to_its_end() {
    let review = review_within(&"Nf3 Nf6 Ng1 Ng8 ".repeat(5000), &Limits::depth(1));
    assert_eq!((review.moves().len(), review.moves()[19_999].best), (20_000, None));
}
