use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Barrier, mpsc};

use ferz::analysis::{Batch, Judgement, Review};
use ferz::pgn::{Note, Ply, Reader, Record};
use ferz::{Claim, Color, Engine, Limits, Notation, Score};

fn read(text: &str) -> Record {
    Reader::new(text.as_bytes()).next().unwrap().unwrap()
}

fn review_within(text: &str, limits: &Limits) -> Review {
    Review::new(&mut Engine::new(), &read(text), limits).unwrap()
}

fn review(text: &str) -> Review {
    review_within(text, &Limits::nodes(5000))
}

fn annotated(text: &str) -> String {
    review(text).annotated().to_text(Notation::San).unwrap()
}

fn marks(review: &Review) -> Vec<&'static str> {
    review.moves().iter().map(|reviewed| reviewed.judgement.map_or("", Judgement::sign)).collect()
}

#[test]
fn a_batch_works_side_by_side_and_delivers_in_order() {
    // The first item can end only once the third has begun, and so after the second.
    let meeting = Barrier::new(2);
    let (sender, delivered) = mpsc::channel();
    let work = |_: &mut Engine, item: u32| {
        if item == 0 || item == 2 {
            meeting.wait();
        }
        item
    };
    Batch::new(2).unwrap().run(0..50, work, |item| sender.send(item)).unwrap();
    assert!(delivered.try_iter().eq(0..50));
}

#[test]
fn a_batch_reads_little_ahead_of_an_endless_input_and_stops_on_an_error() {
    let taken = AtomicUsize::new(0);
    let items = std::iter::repeat_with(|| taken.fetch_add(1, Relaxed));
    let deliver = |item| {
        assert!(taken.load(Relaxed) < item + 100);
        if item == 1000 { Err("full") } else { Ok(()) }
    };
    assert_eq!(Batch::new(2).unwrap().run(items, |_, item| item, deliver), Err("full"));
    assert!(Batch::new(0).is_err());
}

#[test]
fn black_to_move_from_a_set_up_position_takes_the_blame() {
    let review = review("[FEN \"3qk3/ppp5/8/8/8/7P/PPP5/2KQ4 b - - 0 30\"] 30... Qg5+ 31. Kb1 Qg4 32. hxg4");
    let blunder = &review.moves()[2];
    assert_eq!((blunder.position.turn(), blunder.judgement), (Color::Black, Some(Judgement::Blunder)));
    assert!(matches!(blunder.score, Score::Centipawns(200..) | Score::Mate(1..)));
    assert_eq!(blunder.better[0].moves.first().copied(), blunder.best);
    let [white, black] = [Color::White, Color::Black].map(|side| review.performance(side).unwrap());
    assert_eq!((white.blunders, black.blunders), (0, 1));
    assert!(black.accuracy < white.accuracy && black.average_loss > white.average_loss);
}

#[test]
fn walking_into_a_mate_is_a_blunder_unless_all_was_lost() {
    let sudden = review("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#");
    assert_eq!((marks(&sudden)[5], sudden.moves()[5].allowed_mate), ("??", Some(1)));
    assert_eq!((marks(&sudden)[6], sudden.moves()[6].score), ("", Score::Mate(0)));
    let hopeless = review("[FEN \"8/1k6/R7/1R6/8/8/8/1Q2K3 b - -\"] 1... Kc7 2. Qb3 Kc8 3. Ra7 Kd8 4. Rb8#");
    assert_eq!(hopeless.performance(Color::Black).unwrap().accuracy, 100.0);
    assert!(hopeless.moves().iter().all(|reviewed| reviewed.allowed_mate.is_none()));
}

#[test]
fn a_slower_mate_is_no_mistake_but_a_lost_one_is_named() {
    let mate_in_one = "[FEN \"6k1/8/6K1/8/8/8/8/Q7 w - -\"]";
    for slower in ["Qa7", "Kf5"] {
        let review = review(&format!("{mate_in_one} {slower}"));
        assert_eq!((marks(&review)[0], review.moves()[0].loss), ("", 0.0), "{slower}");
    }
    let thrown_away = review(&format!("{mate_in_one} Qh8+"));
    assert_eq!((marks(&thrown_away)[0], thrown_away.moves()[0].missed_mate), ("??", Some(1)));
}

#[test]
fn the_engines_own_choice_and_a_forced_move_are_never_marked_down() {
    // A shallow search keeps finding that its choice was worse than it thought.
    let limits = Limits::depth(2);
    let (mut random, mut engine) = (fastrand::Rng::with_seed(6), Engine::new());
    let (mut own_choices, mut forced) = (0, 0);
    for _ in 0..6 {
        let mut game = ferz::Game::default();
        while game.moves().len() < 120 && !game.state().is_over() {
            let chosen = engine.search(&game, &limits).best_move();
            let mv = if random.bool() { chosen } else { random.choice(game.position().legal_moves()) };
            game.play(mv.unwrap()).unwrap();
        }
        let review = Review::new(&mut engine, &Record::from(&game), &limits).unwrap();
        for reviewed in review.moves() {
            let is_forced = reviewed.position.legal_moves().len() == 1;
            if is_forced || reviewed.played == reviewed.best {
                assert!(reviewed.loss == 0.0 && reviewed.better.is_empty());
                assert!(reviewed.judgement.is_none_or(|mark| mark.sign().starts_with('!') && !is_forced));
                (own_choices, forced) = (own_choices + 1, forced + usize::from(is_forced));
            }
        }
        let text = review.annotated().to_text(Notation::San).unwrap();
        assert_eq!(review_within(&text, &limits).annotated().main_line, review.annotated().main_line);
    }
    assert!(own_choices > 20 && forced > 0);
}

#[test]
fn a_sound_sacrifice_is_brilliant_and_a_recapture_earns_no_mark() {
    // Each is the one way to win.
    let sacrifices = [
        "[FEN \"r4r1k/1p4pp/p6N/q7/2Q5/8/6PP/7K w - -\"] Qg8+",
        "[FEN \"r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - -\"] Qd8+",
        "[FEN \"6k1/pp4p1/2p5/2bp4/8/P5Pb/1P3rrP/2BRRN1K b - -\"] Rg1+",
    ];
    assert!(sacrifices.iter().all(|game| marks(&review_within(game, &Limits::nodes(50_000))) == ["!!"]));
    assert_eq!(marks(&review("1. e4 d5 2. exd5 Qxd5 3. Qf3 Qxf3 4. Nxf3"))[6], "");
}

#[test]
fn a_hidden_only_move_earns_an_exclamation_mark() {
    // Each is the one way to save the game or to win it. A glance may stumble on one, but not on all.
    let studies = [
        "[FEN \"7K/8/k1P5/7p/8/8/8/8 w - -\"] Kg7",
        "[FEN \"7k/ppp5/8/PPP5/8/8/8/7K w - -\"] b6",
        "[FEN \"8/8/8/1p6/1P6/8/8/K1k5 w - -\"] Ka2",
        "[FEN \"8/8/8/4p1p1/8/5P2/6K1/3k4 w - -\"] Kh1",
    ];
    assert!(studies.iter().any(|game| marks(&review_within(game, &Limits::nodes(50_000))) == ["!"]));
}

#[test]
fn a_draw_that_the_worse_side_could_have_claimed_is_named() {
    let start = "[FEN \"6k1/5ppp/8/8/8/8/5PPP/1Q4K1 w - -\"]";
    let cycle = "Qc2 Kh8 Qb1 Kg8 ";
    let claims = |moves: &str| -> Vec<Option<Claim>> {
        review(&format!("{start} {moves}")).moves().iter().map(|reviewed| reviewed.missed_claim).collect()
    };
    // Black could announce Kg8, and could claim outright a move later. White has no wish to.
    let found = claims(&format!("{cycle} {cycle} Qc2 h6"));
    assert_eq!(found[7..], [Some(Claim::Threefold), None, Some(Claim::Threefold)]);
    assert!(found[..7].iter().all(Option::is_none));
    assert_eq!(claims(&format!("{cycle} {cycle} 1/2-1/2")), [None; 8]);

    let late = review("[FEN \"6k1/5ppp/8/8/8/8/5PPP/1Q4K1 b - - 100 90\"] h6");
    assert_eq!(late.moves()[0].missed_claim, Some(Claim::FiftyMoves));
    assert_eq!(late.start_score(), Score::Centipawns(0));
}

#[test]
fn the_authors_notes_survive_and_a_second_review_changes_nothing() {
    let game = "[White \"A\"] [Club \"B\"] {Before} 1. f3 {[%clk 0:03:00] [%eval 9.9] Ferz: mistake or not.} e5 \
                (1... d5 {mine} (1... c5)) 2. g4 $1 $14 {Oops} a6 ; see\n 3. h4 *";
    let once = annotated(game);
    let flat = once.replace('\n', " ");
    for kept in
        ["[Club \"B\"]", "{Before}", "{[%clk 0:03:00] Ferz: mistake or not.}", "(1... d5 {mine} (1... c5))"]
    {
        assert!(flat.contains(kept), "{kept} in {once}");
    }
    assert!(flat.contains("2. g4 $1 $14 {[%eval #-1] Ferz: blunder; allows mate in 1;"), "{once}");
    assert!(flat.contains("a6 $4 {") && flat.contains("(2... Qh4# {Ferz: #-1})"), "{once}");
    assert_eq!(once.matches("[%eval").count(), 5);
    assert_eq!(annotated(&once), once);
}

#[test]
fn an_old_verdict_is_withdrawn_but_a_variation_that_the_author_took_over_stays() {
    let old = "1. e4 $4 {Bold. [%eval\n-3.00] Ferz:\nblunder\u{a0}(??); d4 was\nbest. I like it.} \
               (1. d4 d5 {Ferz: +0.20}) (1. c4 {English} e5 {Ferz: +0.10}) *";
    let notes = &review(old).annotated().main_line.plies[0].notes;
    let [Note::Comment(ours), Note::Comment(theirs), Note::Variation(line)] = &notes[..] else {
        panic!("{notes:?}")
    };
    assert!(ours.starts_with("[%eval") && ours.ends_with(']') && !ours.contains("blunder"));
    assert_eq!(
        (theirs.as_str(), &line.plies[0].notes[0]),
        ("Bold. I like it.", &Note::Comment("English".into()))
    );
}

#[test]
fn null_moves_empty_games_and_play_past_the_end_are_reviewed_without_blame() {
    let passed = review("1. e4 -- 2. d4 -- 3. Nf3 d5");
    assert_eq!((passed.moves().len(), passed.moves()[1].played, marks(&passed)[1]), (6, None, ""));
    assert_eq!(passed.moves()[5].position.turn(), Color::Black);
    assert_eq!(review("[White \"A\"] *").performance(Color::White), None);
    let dead = review("[FEN \"4k3/8/8/8/8/8/8/2B1K3 w - -\"] Bg5 Kf7");
    assert!(
        dead.moves().iter().all(|reviewed| reviewed.score == Score::Centipawns(0) && reviewed.best.is_none())
    );

    let mut edited = read("1. e4");
    edited.main_line.plies.push(Ply::new(edited.start().parse_move("d4").unwrap()));
    assert!(Review::new(&mut Engine::new(), &edited, &Limits::depth(1)).is_err());
}
