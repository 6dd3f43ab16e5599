//! No command loses a word of the user's. `rewriting` tests the same on generated files.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::ferz;
use crate::long_jobs::{folder_with, read, run};
use crate::nothing_lost::{is_refused, text, write};

pub fn sample(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/data/files").join(name)).unwrap()
}

fn folder_of(name: &str) -> TempDir {
    let folder = folder_with("");
    write(&folder, "in", sample(name));
    folder
}

/// The file on one line.
fn words(folder: &TempDir, name: &str) -> String {
    text(folder, name).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn play(folder: &TempDir, flags: &str, lines: &str) {
    let mut command = ferz();
    command.current_dir(folder).args(["play", "--resume", "in"]).args(flags.split(' '));
    command.write_stdin(lines.replace('|', "\n")).assert().success();
}

#[test]
fn an_export_replaces_only_a_study_that_is_untouched() {
    let (folder, export) =
        (folder_of("scholars-mate.pgn"), "drill in --nodes 3000 --cache cache --export study");
    run(&folder, export).success();
    run(&folder, export).success();
    let own = text(&folder, "study");
    assert!(own.contains("[FerzDrill "));
    for study in [
        sample("study-plus-own-game.pgn"),
        own.replacen('{', "{My idea} {", 1).into(),
        format!("{}1. d4 {{mine}} *\n", own.repeat(300_000 / own.len())).into(),
    ] {
        write(&folder, "study", study);
        is_refused(&folder, &format!("{export} --theme skewer"), "study", "Ferz did not write");
    }
}

#[test]
fn text_that_was_guessed_at_or_repaired_is_never_written_over_its_source() {
    for (file, flags) in [
        (sample("cp1251-short-comment.pgn"), ""),
        (sample("cp1251-short-comment.pgn"), " --encoding koi8-r"),
        (sample("stray-byte.pgn"), ""),
        (sample("stray-byte.pgn"), " --encoding utf-8"),
        ("1. e4 {schön} *".into(), " --encoding latin-1"),
        ("1. e4 e5 3. Nf3 *".into(), ""),
    ] {
        let folder = folder_with("");
        write(&folder, "in", &file);
        is_refused(&folder, &format!("explore in --depth 1{flags}"), "in", "--output");
        run(&folder, &format!("explore in --depth 1 --output tree{flags}")).success();
        assert_eq!(read(&folder, "in"), file);
    }
    is_refused(&folder_of("cp1251-short-comment.pgn"), "play --resume in", "in", "--save");
}

#[test]
fn another_notation_is_left_alone() {
    let pages = [
        "1. e4 e5 2. Кf3 *",
        "1. e4 d5 2. ed *",
        "1. e2-e4 *",
        "1. ♘f3 *",
        "1. Sf3 Sf6 2. g3 g6 3. Lg2 *",
        "1. e4 Белые сдались.",
    ];
    for page in pages {
        is_refused(&folder_with(page), "explore in --depth 1", "in", "--output");
    }
    is_refused(
        &folder_with("1. e4 e5\n\nТак играют все.\n\n2. Кf3"),
        "explore in --depth 1 --from book",
        "in",
        "--output",
    );
    is_refused(&folder_with(pages[0]), "play --resume in", "in", "--save");
    run(&folder_with("1.e4! e5 2.Ngf3 Nc6 3.Bc4+ Nf6 4.0-0 ± ½-½"), "explore in --depth 1").success();
}

#[test]
fn deeper_scores_and_escape_lines_stay() {
    let folder = folder_of("deep-evals.pgn");
    is_refused(&folder, "explore in --nodes 2000", "in", "'Кf3'");
    write(&folder, "in", text(&folder, "in").replace('К', "N").replace(" *", " {[%eval 0.25]} *"));
    for _ in 0..2 {
        run(&folder, "explore in --nodes 2000").success();
        for kept in
            ["%my private note\n", "{[%eval 0.18,55] depth 55 cloud}", "{[%eval 0.21,50]}", "{[%eval 0.25]}"]
        {
            assert_eq!(text(&folder, "in").matches(kept).count(), 1, "{kept}");
        }
    }
}

#[test]
fn prose_that_looks_like_a_command_stays() {
    let folder = folder_of("notes.pgn");
    is_refused(&folder, "explore in --depth 1", "in", "would lose '}'");
    write(&folder, "in", text(&folder, "in").replace("line } here", "line"));
    run(&folder, "explore in --depth 1").success();
    for kept in [
        "% my private note line",
        "{header remark} {before tags}",
        "[Annotator \"me\"] [Annotator \"you\"]",
        "{I use [%eval to mean something, see [1] and more}",
        "{text [%ferz my own note] more}",
        "{Some free text between games.}",
        "{trailing} {final remark}",
    ] {
        assert!(words(&folder, "in").contains(kept), "{kept} in {}", text(&folder, "in"));
    }
}

#[test]
fn undo_keeps_what_was_written_about_the_moves() {
    let notes = "e5 {my long note} (1... c5 {Sicilian analysis} 2. Nf3)";
    for (lines, expected) in [
        ("undo|e5", format!("1. e4 {{keep}} 1... {notes} *")),
        ("undo|d5", format!("1. e4 {{keep}} 1... d5 (1... {notes}) *")),
        ("undo", format!("1. e4 {{keep}} (1. e4 {notes}) *")),
        ("undo|undo|d4", format!("1. d4 (1. e4 {{keep}} 1... {notes}) *")),
        ("Nf3|undo|undo|d5|undo|e5|d4", "{my long note}".to_owned()),
        ("undo|undo", "[ my long note ]".to_owned()),
    ] {
        let folder = folder_of("undo.pgn");
        play(&folder, "--two-players", lines);
        assert!(words(&folder, "in").contains(&expected), "{lines}: {}", text(&folder, "in"));
    }
}

#[test]
fn a_persons_rating_stays_when_ferz_takes_over() {
    let folder = folder_with("[Black \"Keres\"]\n[BlackElo \"2615\"]\n\n1. e4 e5 *");
    play(&folder, "--elo 800", "");
    play(&folder, "--depth 1", "");
    assert!(["[BlackElo \"2615\"]", "[FerzElo \"800\"]"].iter().all(|tag| text(&folder, "in").contains(tag)));
}

#[test]
fn what_another_program_saves_during_a_game_stays() {
    use ferz::play::{Event, Opponent, Session, Settings};
    let (folder, mut settings) = (folder_of("undo.pgn"), Settings::default());
    settings.opponent = Some(Opponent::Person);
    let mut session = Session::resume(&folder.path().join("in"), None, &settings).unwrap();
    // It has the same length, and perhaps the same time.
    let edited = text(&folder, "in").replace("keep", "KEEP");
    write(&folder, "in", &edited);
    let (mut lines, mut printed) = (["Nf3", "quit"].into_iter(), String::new());
    while let Some(event) = session.next_event() {
        match event {
            Event::Prompt { .. } => session.enter(lines.next().unwrap()),
            Event::Notation(game) => printed = game,
            _ => {}
        }
    }
    assert!(session.finish().is_err() && printed.contains(") 2. Nf3"), "{printed}");
    assert_eq!(text(&folder, "in"), edited);
}

#[test]
fn a_review_of_an_explored_review_is_as_the_first() {
    let folder = folder_of("scholars-mate.pgn");
    run(&folder, "review in --nodes 3000 --output first").success();
    write(&folder, "tree", read(&folder, "first"));
    run(&folder, "explore tree --depth 2").success();
    assert!(text(&folder, "first").contains("[%ferz ") && text(&folder, "tree").contains("[FerzExplore "));
    run(&folder, "review tree --nodes 3000 --output second").success();
    assert_eq!(text(&folder, "second"), text(&folder, "first"));
}

#[test]
fn a_book_that_another_program_has_changed_is_left_alone() {
    let (folder, command) = (folder_with("1. e4 (1. d4) *"), "explore in --depth 1 --book book");
    run(&folder, command).success();
    let own = read(&folder, "book");
    let (mut weighted, unsealed) = (own.clone(), [&own[..16], &own[32..]].concat());
    weighted[43] ^= 1;
    write(&folder, "book", weighted);
    is_refused(&folder, command, "book", "Ferz did not write");
    write(&folder, "book", &unsealed);
    run(&folder, command).success();
    write(&folder, "in", "1. e4 *");
    run(&folder, command).success();
    write(&folder, "book", &unsealed);
    is_refused(&folder, command, "book", "Ferz did not write");
}

#[cfg(unix)]
#[test]
fn a_page_that_a_running_review_holds_is_refused() {
    let folder = folder_with("1. e4 *");
    let review = crate::lasting::Endless::start(folder.path(), "review in --time 1h --jobs 1 --html page");
    crate::lasting::wait_until(|| {
        fs::read_to_string(folder.path().join("page")).is_ok_and(|page| page.contains("FerzSeal"))
    });
    for command in ["explore in", "report in --cache cache"] {
        let said =
            run(&folder, &format!("{command} --depth 1 --html page")).code(1).get_output().stderr.clone();
        assert!(said.ends_with(b"page: another run is writing to it\n"), "{command}");
    }
    drop(review);
}

#[test]
fn a_tree_past_a_limit_is_refused() {
    let folder = folder_with(&"*\n\n".repeat(150_001));
    is_refused(&folder, "explore in --depth 1", "in", "passes the limit of 1500000 moves or 150000 games");
    fs::File::create(folder.path().join("huge")).unwrap().set_len((256 << 20) + 1).unwrap();
    let said = run(&folder, "explore huge").code(1).get_output().stderr.clone();
    assert!(said.ends_with(b"the limit of 256 MiB; split it\n"));
}

#[cfg(unix)]
mod unix {
    use std::io::{Read, Write};
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_dangling_link_is_followed_and_the_umask_holds() {
        let folder = folder_with("1. e4 *");
        let mode = |name: &str| fs::metadata(folder.path().join(name)).unwrap().permissions().mode();
        let commands =
            ["explore in --book", "explore in --html", "explore in --hash-file", "explore in --output"];
        for (index, command) in
            commands.into_iter().chain(["report in --cache cache --html", "play --save"]).enumerate()
        {
            let (link, file) = (format!("link{index}"), format!("file{index}"));
            symlink(&file, folder.path().join(&link)).unwrap();
            run(&folder, &format!("{command} {link} --depth 1")).success();
            assert!(folder.path().join(&link).is_symlink() && !read(&folder, &file).is_empty(), "{command}");
            assert_eq!(mode(&file), mode("in"), "{command}");
        }
    }

    #[test]
    fn a_file_keeps_its_mode_and_attributes_and_is_not_parted_from_its_hard_links() {
        let folder = folder_with("1. e4 *");
        let path = folder.path().join("in");
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        // Not every file system has attributes.
        let label = xattr::set(&path, "user.label", b"mine").ok().map(|()| b"mine".to_vec());
        for command in ["explore in --depth 1", "play --two-players --resume in"] {
            run(&folder, command).success();
            assert_eq!(xattr::get(&path, "user.label").ok().flatten(), label);
            assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
            fs::hard_link(&path, folder.path().join("twin")).unwrap();
            is_refused(&folder, command, "in", "hard link");
            fs::remove_file(folder.path().join("twin")).unwrap();
        }
    }

    #[test]
    fn a_byte_that_is_not_utf_8_does_not_end_a_game_on_a_terminal() {
        let terminal = nix::pty::openpty(None, None).unwrap();
        let end = || std::process::Stdio::from(terminal.slave.try_clone().unwrap());
        let mut command = crate::program::ferz();
        command
            .args(["play", "--two-players", "--lang", "en"])
            .env("TERM", "xterm")
            .stdin(end())
            .stdout(end());
        let mut game = command.spawn().unwrap();
        // The screen then ends with the program.
        drop((command, terminal.slave));
        let mut screen = fs::File::from(terminal.master);
        for (shown, typed) in
            [("White> ", &b"\xff\r"[..]), ("neither a move nor a command", b""), ("White> ", b"quit\r")]
        {
            let mut seen = Vec::new();
            while !seen.ends_with(shown.as_bytes()) {
                let mut byte = [0];
                screen
                    .read_exact(&mut byte)
                    .unwrap_or_else(|_| panic!("no {shown}: {}", String::from_utf8_lossy(&seen)));
                seen.extend(byte);
            }
            screen.write_all(typed).unwrap();
        }
        assert!(game.wait().unwrap().success());
    }
}
