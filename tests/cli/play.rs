use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use ferz::pgn::{Reader, Record};
use ferz::{Color, GameResult};

fn command(flags: &[&str]) -> Command {
    let mut command = crate::program::ferz();
    command
        .arg("play")
        .args(flags)
        .env_remove("LANGUAGE")
        .env_remove("LC_ALL")
        .env_remove("LC_CTYPE")
        .env_remove("LC_MESSAGES")
        .env("LANG", "C");
    command
}

/// What the screen shows when the lines, given with `|` between them, are typed.
fn transcript(command: Command, lines: &str) -> String {
    let run = assert_cmd::Command::from_std(command).write_stdin(lines.replace('|', "\n")).assert().success();
    String::from_utf8(run.stderr("").get_output().stdout.clone()).unwrap()
}

fn two_players(flags: &[&str], lines: &str) -> String {
    transcript(command(&[&["--two-players"], flags].concat()), lines)
}

#[track_caller]
fn shows(screen: &str, in_order: &[&str]) {
    let mut rest = screen;
    for text in in_order {
        rest = rest.split_once(text).unwrap_or_else(|| panic!("no {text:?} in its place:\n{screen}")).1;
    }
}

fn saved(path: &Path) -> Record {
    Reader::new(fs::File::open(path).unwrap()).next().unwrap().unwrap()
}

/// A game whose standard input stays open.
fn live(flags: &[&str]) -> Child {
    command(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
}

#[test]
fn a_whole_game_is_played_in_any_notation() {
    let screen = two_players(&[], "1. e2 e4|E7E5|♗c4|Кb8-c6|qh5|кf6??|history|Ф:f7X|e4");
    shows(&screen, &["1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6\n", "White plays 4. Qxf7#"]);
    assert!(screen.ends_with("White wins by checkmate. 1-0\n"), "{screen}");
}

#[test]
fn the_board_faces_the_player_and_marks_the_last_move_and_a_check() {
    let flags = ["--two-players", "--fen", "4k3/8/8/8/8/8/8/R3K3 w - -"];
    let rows = [
        " 1  .  .  .  K  .  .  . [.]\n",
        " 8  .  .  . (k) .  .  . [R]\n    h  g  f  e  d  c  b  a\n\nCheck!",
    ];
    shows(&transcript(command(&flags), "Ra8|flip"), &[rows[0], rows[1], " 8 [R] .  .  . (k) .  .  . \n"]);

    let in_locale = |extra: &[&str], colour: &str| {
        let mut command = command(&[&flags, extra].concat());
        command.env("LANG", "en_GB.UTF-8").env(colour, "1");
        transcript(command, "Ra8")
    };
    shows(&in_locale(&[], "NO_COLOR"), &[" 8  ·  ·  · (♚) ·  ·  · [♖]\n"]);
    assert!(in_locale(&["--ascii"], "NO_COLOR").is_ascii());
    shows(&in_locale(&[], "CLICOLOR_FORCE"), &["\x1b[48;5;160;38;5;16m ♚ "]);
}

#[test]
fn an_illegal_move_is_explained_and_the_turn_stays() {
    let cases = [
        (
            "e4|e5|Nc3|Bb4|d3|a6|Nd5",
            "Nd5 cannot be played: the knight on c3 is pinned to the king by the bishop on b4.",
        ),
        ("e4|b6|g3|Ba6|Bg2|h6|Nf3|h5|O-O", "the king would cross f1, which is attacked by the bishop on a6"),
        ("e4|a6|Be2|a5|Nf3|a4|Rg1|a3|Rh1|h6|O-O", "the rook has moved from h1"),
        ("e4|a6|Be2|a5|Nf3|a4|Kf1|a3|Ke1|h6|O-O", "the king has moved"),
        ("g3|b6|Nh3|Bb7|Bg2|Bxg2|a3|Bxh1|0-0", "the rook on h1 was taken"),
        ("e4|a6|e5|d5|a3|a5|exd6", "en passant has lapsed"),
        ("d4|a6|Nf3|a5|Nd2", "two knights can go there, from b1 and f3"),
        ("castle", "'castle' is neither a move nor a command"),
        ("--", "a null move cannot be played"),
    ];
    for (lines, reason) in cases {
        let screen = two_players(&[], lines);
        shows(&screen, &[reason]);
        assert!(screen.ends_with("\nWhite> \n"), "{screen}");
    }
}

#[test]
fn a_latin_k_follows_the_letters_that_the_players_use() {
    shows(&two_players(&[], "Kf3"), &["White plays 1. Nf3"]);
    shows(&two_players(&[], "e4|Nc6|Kf3"), &["the king on e1 cannot go to f3"]);
    shows(&two_players(&[], "e4|e5|Ke2"), &["White plays 2. Ke2"]);
    shows(&two_players(&[], "e4|Кc6|Ke2"), &["White plays 2. Ne2"]);
    shows(&two_players(&["--lang", "ru"], "e4|e5|Ke2"), &["Белые ходят 2. Кe2"]);
}

#[test]
fn a_small_b_is_a_bishop_only_where_no_pawn_could_be_meant() {
    shows(&two_players(&[], "e4|e5|bc4|bc5"), &["White plays 2. Bc4", "Black plays 2... Bc5"]);
    shows(&two_players(&[], "e4|e5|сb5"), &["White plays 2. Bb5"]);
    shows(&two_players(&[], "e4|c5|b3|c4|bc4"), &["White plays 3. bxc4"]);
    shows(&two_players(&[], "e4|e5|b3|a6|bc4"), &["there is nothing to take on c4"]);
}

#[test]
fn a_promotion_with_no_piece_asks_for_one() {
    let fen = ["--fen", "3r3k/4P2p/8/8/8/8/8/4K3 w - -"];
    shows(
        &two_players(&fen, "e8|K|knight"),
        &["Promote to which piece?", "queen, rook, bishop or knight", "1. e8=N"],
    );
    shows(&two_players(&fen, "e8|ed|Ф"), &["White plays 1. exd8=Q+"]);
    let strict = two_players(&[&fen[..], &["--strict"]].concat(), "e8|exd8=Q|undo|r");
    shows(&strict, &["The pawn stands on e8", "A move once made stands", "White plays 1. e8=R+"]);
}

#[test]
fn a_player_resigns_or_agrees_a_draw() {
    shows(&two_players(&[], "e4|resign now|resign"), &["neither a move", "Black resigns. 1-0"]);
    shows(
        &two_players(&[], "draw|e4|draw|e5|accept"),
        &["only once both sides have moved", "Black offers a draw", "Draw by agreement. 1/2-1/2"],
    );
    shows(
        &two_players(&[], "d4|d5|draw|e4|e5|accept|draw|decline|accept"),
        &["No draw is on offer", "declined", "No draw is"],
    );
}

#[test]
fn a_draw_is_claimed_on_the_board_or_with_the_next_move() {
    let shuffle = "Nf3|Nf6|Ng1|Ng8|Nf3|Nf6|Ng1";
    let early = two_players(&[], &format!("{shuffle}|claim|claim Ng8"));
    shows(
        &early,
        &["this is occurrence 2 of the position", "Black plays 4... Ng8", "Draw by threefold repetition."],
    );
    shows(
        &two_players(&[], &format!("{shuffle}|Ng8|claim")),
        &["A draw can be claimed", "Draw by threefold"],
    );
    let fifty = two_players(&["--fen", "4k3/8/8/8/8/8/8/R3K3 w - - 99 80"], "claim|claim Ra2");
    shows(&fifty, &["49 of 50 moves", "Draw by the fifty-move rule. 1/2-1/2"]);
    shows(&two_players(&[], &"Nf3|Nf6|Ng1|Ng8|".repeat(4)), &["Draw by fivefold repetition."]);
}

#[test]
fn help_lists_of_moves_hints_and_undo() {
    let screen = two_players(&[], "help|moves g1|moves a1|moves e7|moves z|undo|f3|e5|g4|hint|undo|fen");
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2";
    let lists =
        ["Moves of the knight on g1: Nf3 Nh3\n", "The rook on a1 has no move", "You have no piece on e7"];
    shows(&screen, &[&["claim [MOVE]"], &lists[..], &["Name a square", "no move to take back"]].concat());
    shows(&screen, &["Hint: Qh4#", "Taken back: 2. g4", fen]);
}

#[test]
fn the_coach_follows_a_game_from_a_blunder_to_its_review() {
    let lines = "pawn to f3|пешка е5|g4|yes|g4|no|hint|hint|queen to h4|yes";
    let blunder = "Coach: 2.g4 is a blunder. It allows 2…Qh4#, mate.\nTake it back? yes or no> ";
    let hints = ["You can mate in 1 move. Look at your queen on d8.", "Hint: Qh4#"];
    let review = ["0-1\nReview the game? yes or no> ", "White: accuracy", "2.g4?? (blunder)."];
    let in_order = [&[blunder, "Taken back: 2. g4", blunder], &hints[..], &review].concat();
    shows(&two_players(&["--coach"], lines), &in_order);
}

#[test]
fn a_wrong_claim_is_an_offer() {
    shows(
        &two_players(&[], "e4|e5|claim|Nf3|accept"),
        &["No draw can be", "White offers a draw", "by agreement"],
    );
    for (flags, line) in [(&[][..], "claim"), (&["--strict"], "claim Ke2")] {
        let claim =
            |fen: &str| transcript(command(&[&["--nodes", "2000", "--fen", fen], flags].concat()), line);
        shows(&claim("4k3/pp6/8/8/8/8/PP6/R2QK3 w - -"), &["No draw can be", "Draw by agreement"]);
        shows(&claim("r2qk3/pp6/8/8/8/8/PP6/4K3 w - -"), &["No draw can be", "Ferz declines the draw"]);
    }
}

#[test]
fn an_illegal_castling_binds_the_king_in_a_strict_game() {
    for castling in ["O-O", "e1g1"] {
        let screen = two_players(&["--strict"], &format!("e4|e5|{castling}|d4|Ke2"));
        shows(&screen, &["stands in the way", "e1 must move", "e1 must move", "White plays 2. Ke2"]);
    }
    shows(&two_players(&["--strict"], "O-O|d4"), &["White plays 1. d4"]);
    shows(&two_players(&[], "e4|e5|O-O|d4"), &["White plays 2. d4"]);
}

#[test]
fn a_touch_that_binds_to_nothing_is_saved_too() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    two_players(&["--strict", "--save", path.to_str().unwrap()], "touch a1");
    shows(
        &two_players(&["--resume", path.to_str().unwrap()], "claim"),
        &["has touched a piece cannot claim"],
    );
}

#[test]
fn a_strict_game_has_touch_move_and_no_undo() {
    let screen = two_players(&["--strict"], "adjust b1|adjust|touch a2|touch a1|touch g1|e4|moves|Nf3|undo");
    let bound = "The touched piece on g1 must move.";
    shows(
        &screen,
        &["adjusted", "adjusted", "any move will do", bound, bound, "Moves: Nf3 Nh3\n", "1. Nf3", "stands"],
    );
    shows(&two_players(&[], "touch g1|e4"), &["only in a strict game", "White plays 1. e4"]);
}

#[test]
fn russian_comes_from_the_flag_or_the_locale() {
    let lines = "e4|e5|Кc3|Сb4|d3|a6|Кd5|ходы g1|сдаюсь";
    let screen = two_players(&["--lang", "ru"], lines);
    shows(&screen, &["конь на c3 связан слоном на b4", "Ходы коня на g1: Кe2 Кf3 Кh3", "Белые сдались. 0-1"]);
    let mut in_locale = command(&["--two-players", "--ascii"]);
    in_locale.env("LANG", "ru_RU.UTF-8");
    assert_eq!(transcript(in_locale, lines), screen);
}

#[test]
fn ferz_plays_either_colour_to_the_end() {
    let lose =
        |flags: &[&str], lines: &str| transcript(command(&[&["--nodes", "2000"], flags].concat()), lines);
    let mated = lose(&["--elo", "max", "--fen", "6k1/P4ppp/8/8/8/8/r4PPP/7K w - -"], "a8=N");
    shows(
        &mated,
        &["You play White against Ferz at full strength", "Ferz plays 1... Ra1#", "Black wins by checkmate"],
    );
    let as_black = lose(&["--color", "black", "--elo", "500"], "undo|a6|undo|resign");
    shows(
        &as_black,
        &["(Elo 500)", "Ferz plays 1. ", "h  g  f", "no move to take back", "Taken back: 1... a6 2. ", "1-0"],
    );
}

#[test]
fn a_game_against_ferz_runs_from_the_first_move_to_a_result() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    let mut child = live(&["--elo", "max", "--nodes", "500", "--save", path.to_str().unwrap()]);
    let mut keys = child.stdin.take().unwrap();
    writeln!(keys, "moves").unwrap();
    for line in BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap) {
        if let Some(moves) = line.strip_prefix("Moves: ") {
            // The game may end, and close the pipe, on this move.
            let _ = writeln!(keys, "{}\nmoves", moves.split(' ').next().unwrap());
        }
    }
    assert!(child.wait().unwrap().success());
    let record = saved(&path);
    assert_ne!(record.result(), GameResult::Undecided);
    assert_eq!(record.result(), record.to_game().unwrap().result());
}

#[test]
fn ferz_takes_a_draw_only_when_it_has_no_hopes() {
    let offer = |fen: &str| transcript(command(&["--nodes", "2000", "--fen", fen]), "draw");
    shows(&offer("4k3/pp6/8/8/8/8/PP6/R2QK3 w - -"), &["Draw by agreement"]);
    shows(&offer("r2qk3/pp6/8/8/8/8/PP6/4K3 w - -"), &["Ferz declines the draw"]);
}

#[test]
fn a_flag_falls_while_nobody_types() {
    let cases = [
        ("4k3/p7/8/8/8/8/8/R3K3 w - -", "Black wins on time. 0-1"),
        ("4k3/8/8/8/8/8/8/R3K3 w - -", "cannot mate. 1/2-1/2"),
    ];
    for (fen, ending) in cases {
        let mut child = live(&["--clock", "0.05s", "--fen", fen]);
        let _keys = child.stdin.take();
        shows(&String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap(), &[ending]);
    }
}

#[test]
fn a_killed_game_is_resumed_with_its_rules_clock_and_touch() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    let file = path.to_str().unwrap();
    let mut child = live(&["--two-players", "--strict", "--clock", "10+3600", "--save", file]);
    writeln!(child.stdin.as_mut().unwrap(), "f3\ne5\ntouch g2\nfen").unwrap();
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    lines.find(|line| line.as_ref().unwrap().contains(" w KQkq")).unwrap().unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();

    let screen = transcript(command(&["--save", file, "--resume"]), "e4|undo|g4|Qh4");
    shows(
        &screen,
        &["two people", "White 1:", "g2 must move", "stands", "Black wins by checkmate", "saved in"],
    );
    assert_eq!((saved(&path).result(), saved(&path).tag("Touched")), (GameResult::Win(Color::Black), None));
    assert_eq!(saved(&path).tag("FerzGame"), Some("1"));
    shows(&transcript(command(&["--resume", file]), ""), &["already over. 0-1"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn ferz_honours_the_touch_of_the_side_that_it_takes_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    let file = path.to_str().unwrap();
    two_players(&["--strict", "--save", file], "touch h2");
    let mut child = live(&["--resume", file, "--color", "black", "--elo", "max", "--depth", "2"]);
    drop(child.stdin.take());
    // A move that the arbiter refuses would be tried for ever.
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().take(50);
    let screen: String = lines.map(Result::unwrap).collect();
    child.wait().unwrap();
    shows(&screen, &["Ferz plays 1. h"]);
}

/// Every later release must still continue this file, which the first one wrote.
#[test]
fn a_saved_game_keeps_its_settings_and_its_notes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    let text = "[Event \"?\"]\n[Site \"?\"]\n[Date \"2026.12.25\"]\n[Round \"?\"]\n[White \"Ferz\"]\n[Black \"Anna\"]\n\
                [Result \"*\"]\n[FerzGame \"1\"]\n[WhiteElo \"800\"]\n[WhiteType \"program\"]\n[BlackType \"human\"]\n\
                [TimeControl \"5400+0\"]\n[WhiteClock \"1:29:59.500\"]\n[BlackClock \"1:09:59.000\"]\n\n\
                1. e4 {mine} (1. d4) *\n\n";
    fs::write(&path, text).unwrap();
    let screen = transcript(command(&["--resume", path.to_str().unwrap()]), "e5");
    shows(
        &screen,
        &["You play Black against Ferz (Elo 800)", "Black 1:0", "(White 1:30:00)", "--resume continues it"],
    );
    shows(
        &fs::read_to_string(&path).unwrap(),
        &["[Black \"Anna\"]", "[WhiteElo \"800\"]", "1. e4 {mine} (1. d4) 1... e5 2. "],
    );
}

#[test]
fn no_file_is_overwritten_and_wrong_flags_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let games = "1. e4 *\n\n1. d4 *\n";
    fs::write(folder.path().join("games.pgn"), games).unwrap();
    fs::write(folder.path().join("later.pgn"), "[FerzGame \"2\"]\n\n1. e4 *\n").unwrap();
    let cases: [(&[&str], i32, &str); 9] = [
        (&["--resume", "later.pgn"], 1, "later.pgn: a game of version 2, and this Ferz reads version 1"),
        (&["--save", "games.pgn"], 1, "the file exists; add --resume"),
        (&["--resume", "games.pgn"], 1, "more than one game"),
        (&["--resume", "missing.pgn"], 1, "missing.pgn: "),
        (&["--save", "."], 1, "not a plain file"),
        (&["--fen", "8/8/8/8/8/8/8/8 w - -"], 1, "--fen: White has no king"),
        (&["--resume"], 2, "--resume needs a file"),
        (&["--elo", "100"], 2, "from 500 to 3000"),
        (&["--clock", "1e99"], 2, "such as 10, 5+3"),
    ];
    for (flags, status, complaint) in cases {
        let output = command(flags).current_dir(folder.path()).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{flags:?}");
        shows(&String::from_utf8_lossy(&output.stderr), &[complaint]);
    }
    assert_eq!(fs::read_to_string(folder.path().join("games.pgn")).unwrap(), games);
}

#[test]
fn typed_text_cannot_steer_the_terminal_or_pass_for_a_move_by_its_length() {
    let screen = two_players(&[], &format!("\x1b[2J|e4{}x", " ".repeat(100_000)));
    assert!(!screen.contains('\x1b') && !screen.contains("plays"), "{screen}");
}
