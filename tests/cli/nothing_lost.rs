//! Ferz replaces only what it can tell is its own, and never its input.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Duration;

use tempfile::TempDir;

use crate::long_jobs::{folder_with, read, run};

const ROSTER: &str = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n\
                      [Black \"?\"]\n[Result \"*\"]\n";
const MATE_IN_ONE: &str = "6k1/8/6K1/8/8/8/8/R7 w - -";

pub fn write(folder: &TempDir, name: &str, text: impl AsRef<[u8]>) {
    fs::write(folder.path().join(name), text).unwrap();
}

pub fn text(folder: &TempDir, name: &str) -> String {
    String::from_utf8(read(folder, name)).unwrap()
}

#[track_caller]
pub fn is_refused(folder: &TempDir, command: &str, file: &str, reason: &str) {
    let before = read(folder, file);
    let message = String::from_utf8(run(folder, command).failure().get_output().stderr.clone()).unwrap();
    assert!(message.contains(reason), "{command}: {message}");
    assert!(read(folder, file) == before, "{command} changed {file}");
}

#[test]
fn resume_drops_no_text_but_a_result_of_its_own_that_was_cut_short() {
    let (folder, command) = (folder_with("1. e4 e5 *\n"), "review in --depth 1 --output out --resume");
    run(&folder, command).success();
    let own = text(&folder, "out");
    let unfinished = own.trim_end();
    let others = [
        format!("{ROSTER}\n1. d4 {{MY NOTE}} 1... d5 2. c4 *\n"),
        format!("{ROSTER}\n1. e4 e5 *\n"),
        format!("{ROSTER}[Annotator \"Me\"]\n"),
        format!("{ROSTER}My note"),
        unfinished.replace("1. e4", "1. e4 {MY NOTE}"),
        unfinished.replace("1. e4", "1. e4 (1. c4)"),
        unfinished.replace("1. e4", "1. d4"),
        format!("{unfinished} {{MY NOTE}}"),
        format!("{unfinished}\n1. d4 d5\n"),
    ];
    for other in others {
        write(&folder, "out", other);
        is_refused(&folder, command, "out", "cannot resume");
    }
    for length in (ROSTER.len()..own.len()).step_by(7) {
        write(&folder, "out", &own[..length]);
        run(&folder, command).success();
        assert_eq!(text(&folder, "out"), own);
    }

    let command = "analyse in --depth 1 --output table --resume";
    run(&folder, command).success();
    write(&folder, "table", format!("{}\nMy note\n", text(&folder, "table").trim_end()));
    is_refused(&folder, command, "table", "cannot resume");
}

#[test]
fn a_copy_that_was_never_reviewed_is_no_finished_job() {
    let folder = folder_with("1. e4 e5 *\n");
    write(&folder, "out", format!("{ROSTER}\n1. e4 e5 *\n\n"));
    is_refused(&folder, "review in --depth 1 --output out --resume", "out", "never reviewed");
}

#[test]
fn a_verdict_for_another_problem_is_not_resumed() {
    for format in ["", " --json", " --notation russian"] {
        for problem in ["bm Ra2;", "am Ra8;", "dm -1;", ""] {
            let folder = folder_with(&format!("{MATE_IN_ONE} bm Ra8;"));
            let command = format!("analyse in --depth 3 --output out --resume{format}");
            run(&folder, &command).success();
            write(&folder, "in", format!("{MATE_IN_ONE} dm 1;"));
            run(&folder, &command).success();
            write(&folder, "in", format!("{MATE_IN_ONE} {problem}"));
            is_refused(&folder, &command, "out", "the verdict for another problem");
        }
    }
}

#[test]
fn a_file_knows_the_limits_that_it_was_made_with() {
    for command in ["analyse in", "analyse in --json", "review in", "review in --json"] {
        let folder = folder_with("1. e4 *\n");
        run(&folder, &format!("{command} --depth 1 --output out")).success();
        run(&folder, &format!("{command} --depth 1 --output out --resume --jobs 1")).success().stderr("");
        for (flags, limits) in [("--nodes 9", "nodes 9"), ("--depth 1 --multipv 2", "depth 1, multipv 2")] {
            let reason = format!("made with other search limits: depth 1, not {limits}\n");
            is_refused(&folder, &format!("{command} {flags} --output out --resume"), "out", &reason);
        }
    }
    let folder = folder_with("1. e4 *\n");
    run(&folder, "review in --depth 1 --html page").success();
    is_refused(
        &folder,
        "review in --depth 2 --html page --output out --resume",
        "page",
        "other search limits",
    );
}

/// Release 0.1.0 wrote these, but for the numbers.
#[test]
fn results_with_no_limits_in_them_still_resume() {
    let fen = format!("{MATE_IN_ONE} 0 1");
    let table = format!(
        "Position 1: {fen}\nDepth   Score   Win  Draw  Loss  Line (White to move)\n    \
         2      #1  100%    0%    0%  1. Ra8#\nBest move: Ra8# (40 nodes); solved\n\n"
    );
    let json = format!(
        r#"{{"index":1,"id":null,"fen":"{fen}","bestmove":"a1a8","depth":2,"nodes":40,"time_ms":0,"lines":[{}],"solved":true}}{}"#,
        r#"{"score":{"mate":1},"wdl":[1000,0,0],"pv":["a1a8"],"san":["Ra8#"]}"#, "\n"
    );
    let pgn = format!(
        "{ROSTER}[FerzReview \"1\"]\n[FerzWhiteAccuracy \"100.0\"]\n[FerzWhiteAverageLoss \"0\"]\n\n\
         1. e4 {{[%eval 0.31]}} *\n\n"
    );
    let suite = format!("{MATE_IN_ONE} dm 1;\n{MATE_IN_ONE} bm Ra8;");
    let cases = [
        ("analyse in", &*suite, table),
        ("analyse in --json", &suite, json),
        ("review in", "1. e4 * 1. d4 *", pgn),
    ];
    for (command, input, earlier) in cases {
        let folder = folder_with(input);
        write(&folder, "out", &earlier);
        let resumed = run(&folder, &format!("{command} --depth 3 --output out --resume")).success();
        assert!(
            resumed.get_output().stderr.starts_with(b"warning: out: it does not record its search limits")
        );
        assert!(text(&folder, "out").strip_prefix(&earlier).is_some_and(|added| added.contains("depth 3")));
    }
}

#[test]
fn html_replaces_only_a_page_of_ferzs() {
    let folder = folder_with("1. e4 *\n");
    for mine in ["1. d4 {MY NOTE} *\n", "<!doctype html>\n<title>Game review</title>\n"] {
        write(&folder, "mine", mine);
        is_refused(&folder, "review in --depth 1 --html mine", "mine", "Ferz did not write");
        is_refused(&folder, "review in --depth 1 --html mine --output out --resume", "mine", "cannot resume");
    }
    run(&folder, "review in --depth 1 --html page --lang en").success();
    let page = text(&folder, "page");
    run(&folder, "review in --depth 1 --html page --lang ru").success();
    let russian = text(&folder, "page");
    for (earlier, flags) in
        [(&page[..page.len() - 9], ""), (&russian, ""), (&russian, " --output new --resume")]
    {
        write(&folder, "page", earlier);
        run(&folder, &format!("review in --depth 1 --html page --lang en{flags}")).success();
        assert!(text(&folder, "page") == page);
    }
    write(&folder, "page", russian);
    is_refused(&folder, "review in --depth 1 --html page --output mine --resume", "page", "cannot resume");
    for edited in [format!("{page}<p>My note</p>\n"), page.replace("</style>", "p { color: red }</style>")] {
        write(&folder, "page", edited);
        for command in ["review in", "report in --cache cache", "explore in"] {
            is_refused(&folder, &format!("{command} --depth 1 --html page"), "page", "Ferz did not write");
        }
    }
}

#[test]
fn standard_output_is_neither_the_input_nor_a_file_that_a_flag_names() {
    let folder = folder_with("1. e4 *\n");
    let cases = [
        ("convert in", "in"),
        ("convert -", "in"),
        ("status in", "in"),
        ("analyse in --depth 1", "in"),
        ("review in --depth 1", "in"),
        ("play --resume in", "in"),
        ("review in --depth 1 --html page", "page"),
    ];
    for (command, file) in cases {
        let out = File::options().create(true).append(true).open(folder.path().join(file)).unwrap();
        let before = read(&folder, file);
        let mut ferz = crate::program::ferz();
        ferz.current_dir(&folder).args(command.split(' ')).stdout(out).stderr(Stdio::null());
        let status = ferz.stdin(File::open(folder.path().join("in")).unwrap()).status().unwrap();
        assert_eq!((status.code(), read(&folder, file)), (Some(2), before), "{command}");
    }
}

#[test]
fn generate_replaces_only_its_own_files() {
    let folder = folder_with("");
    run(&folder, "generate .").success();
    run(&folder, "generate .").success();
    write(&folder, "man/ferz.1", text(&folder, "man/ferz.1") + "My own words\n");
    is_refused(&folder, "generate .", "man/ferz.1", "Ferz did not write");
}

#[test]
fn a_game_that_is_being_played_is_not_resumed_twice() {
    let folder = folder_with("");
    for flags in ["--save game", "--resume game"] {
        let mut first = crate::program::ferz();
        first.current_dir(&folder).args(["play", "--two-players"]).args(flags.split(' '));
        let mut first = first.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        writeln!(first.stdin.as_mut().unwrap(), "a3\na6\nfen").unwrap();
        let mut lines = BufReader::new(first.stdout.as_mut().unwrap()).lines();
        lines.find(|line| line.as_ref().unwrap().contains(" w KQkq")).unwrap().unwrap();
        is_refused(&folder, "play --resume game", "game", "another Ferz is playing this game");
        first.kill().and_then(|()| first.wait()).unwrap();
    }
    run(&folder, "play --resume game").success();
}

#[test]
fn a_game_killed_at_any_moment_leaves_no_file_or_one_that_resumes() {
    let folder = folder_with("");
    let mut saved = 0;
    // Each try waits longer, until the kills have passed the start. All the tries together take a minute or two.
    for (index, micros) in (0..80).map(|index| (index, 1.15_f64.powi(index) * 200.0)) {
        let name = format!("game{index}");
        let mut game = crate::program::ferz();
        game.current_dir(&folder).args(["play", "--two-players", "--save", &name]);
        let mut game = game.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
        writeln!(game.stdin.as_mut().unwrap(), "a3\na6\nb3\nb6\nc3\nc6").unwrap();
        std::thread::sleep(Duration::from_micros(micros as u64));
        game.kill().and_then(|()| game.wait()).unwrap();
        if folder.path().join(&name).exists() {
            run(&folder, &format!("play --resume {name}")).success();
            saved += 1;
        }
        if saved == 8 {
            return;
        }
    }
    panic!("only {saved} games were ever saved");
}

#[test]
fn a_doubtful_game_from_elsewhere_is_continued_only_in_a_new_file() {
    let folder = folder_with("[Result \"0-1\"]\n1. e4 e5 3. Nf3 *\n");
    is_refused(&folder, "play --resume in", "in", "--save names a new one");
    let before = read(&folder, "in");
    run(&folder, "play --two-players --resume in --save new").success();
    assert!(read(&folder, "in") == before && text(&folder, "new").contains("2. Nf3"));
}

#[test]
fn a_flag_carries_no_escape_code_to_the_terminal() {
    let folder = folder_with("1. e4 *");
    let commands =
        ["analyse --syzygy ESC", "analyse --moves ESC", "convert in --to ESC", "convert ESC", "ESC", "--ESC"];
    for command in commands {
        let mut ferz = crate::ferz();
        // This makes `clap` write as it does to a terminal.
        ferz.env("CLICOLOR_FORCE", "1").args(command.replace("ESC", "\x1b]0;title\x07").split(' '));
        let output = ferz.current_dir(&folder).assert().failure().get_output().clone();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains("title") && !message.contains("\x1b]"), "{command}: {message:?}");
    }
}
