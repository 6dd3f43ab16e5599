use crate::ferz;

const SCHOLAR: &str = "1. e4 e5 2. Фh5 Кc6 3. Сc4 Кf6? 4. Ф:f7X";

fn convert(text: impl Into<Vec<u8>>, flags: &[&str]) -> assert_cmd::assert::Assert {
    ferz().args(["convert", "-"]).args(flags).write_stdin(text).assert()
}

#[test]
fn convert_writes_each_form() {
    let roster =
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n[Black \"?\"]\n";
    let pgn = format!("{roster}[Result \"1-0\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 $2 4. Qxf7# 1-0\n\n");
    let forms = [
        ("pgn", pgn.as_str()),
        ("long", "1. e2-e4 e7-e5 2. Qd1-h5 Nb8-c6 3. Bf1-c4 Ng8-f6? 4. Qh5xf7# 1-0\n\n"),
        ("figurine", "1. e4 e5 2. ♕h5 ♘c6 3. ♗c4 ♘f6? 4. ♕xf7# 1-0\n\n"),
        ("russian", "1. e4 e5 2. Фh5 Кc6 3. Сc4 Кf6? 4. Ф:f7X 1-0\n\n"),
        ("russian-long", "1. e2-e4 e7-e5 2. Фd1-h5 Кb8-c6 3. Сf1-c4 Кg8-f6? 4. Фh5:f7X 1-0\n\n"),
        ("uci", "e2e4 e7e5 d1h5 b8c6 f1c4 g8f6 h5f7\n"),
        ("fen", "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 0 4\n"),
    ];
    for (form, text) in forms {
        convert(SCHOLAR, &["--to", form]).success().stdout(text.to_owned()).stderr("");
        convert(text, &["--to", "fen"]).success().stdout(forms[6].1.to_owned());
    }
}

#[test]
fn a_bad_move_is_reported_and_only_its_game_is_skipped() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("club.pgn"), "1. e4 *\n\n1. d4 d5\n2. Bb1-c3 *\n\n1. c4 *\n").unwrap();
    let run = ferz().current_dir(folder.path()).args(["convert", "club.pgn", "--to", "uci"]).assert();
    run.code(1).stdout("e2e4\nc2c4\n").stderr(
        "error: club.pgn: line 4, game 2, move 2 (White), 'Bb1-c3': the piece on b1 is a knight, not a bishop\n\
         error: club.pgn: skipped 1 of 3 games\n",
    );
}

#[test]
fn from_and_encoding_override_the_guesses() {
    convert("1. e4 e5 2. Ke2", &["--to", "uci"]).stdout("e2e4 e7e5 e1e2\n");
    convert("1. e4 e5 2. Ke2", &["--to", "uci", "--from", "russian"]).stdout("e2e4 e7e5 g1e2\n");
    convert("1. Kf3", &["--from", "english"]).code(1).stdout("");
    convert("1. e4\nOr 1. d4.\n1... e5", &["--to", "uci", "--from", "book"]).success().stdout("e2e4 e7e5\n");
    convert(*b"1. \xebf3", &["--to", "uci", "--encoding", "koi8-r"]).success().stdout("g1f3\n");
}

#[test]
fn a_missing_file_is_bad_input_and_an_unknown_form_is_wrong_usage() {
    let missing = ferz().args(["convert", "no/such/folder/or/file"]).assert().code(1);
    assert!(missing.get_output().stderr.starts_with(b"error: no/such/folder/or/file: "));
    ferz().args(["convert", "."]).assert().code(1);
    convert("", &["--to", "morse"]).code(2);
    convert("", &["--encoding", "morse"]).code(2);
    convert("", &[]).success().stderr("warning: standard input: it holds no games and no positions\n");
}

#[test]
fn a_closed_pipe_ends_convert_quietly() {
    use std::process::Stdio;
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "1. e4 *\n".repeat(20_000)).unwrap();
    let mut command = crate::program::ferz();
    let mut child = command
        .arg("convert")
        .arg(file.path())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
