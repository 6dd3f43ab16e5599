//! The server of `ferz board`, asked as its page asks. `scripts/checks/check_board.py` uses the page itself.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{ferz, program};

const HANG_GUARD: Duration = Duration::from_secs(300);

struct Board {
    process: Child,
    host: String,
    secret: String,
}

impl Board {
    fn start(folder: &Path) -> Self {
        let mut command = program::ferz();
        command.args(["board", "--no-open", "--folder"]).arg(folder).env("LC_ALL", "C");
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let ["http:", "", host, secret, ""] = address.split('/').collect::<Vec<_>>()[..] else {
            panic!("{address}")
        };
        assert!(host.starts_with("127.0.0.1:") && secret.len() == 32, "{address}");
        Self { process, host: host.into(), secret: secret.into() }
    }

    fn send(&self, head: &str, body: &[u8]) -> BufReader<TcpStream> {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(HANG_GUARD)).unwrap();
        stream
            .write_all(&[format!("{head}\r\nConnection: close\r\n\r\n").as_bytes(), body].concat())
            .unwrap();
        BufReader::new(stream)
    }

    fn status(&self, head: &str) -> String {
        self.send(head, b"").lines().next().unwrap().unwrap().split(' ').nth(1).unwrap().into()
    }

    /// The answer's lines. A chunk holds one whole line, so those of HTTP are just passed over.
    fn listen(&self, question: &str, body: &[u8]) -> impl Iterator<Item = Value> + use<> {
        let Self { host, secret, .. } = self;
        let head = format!(
            "POST /{secret}/en/{question} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}",
            body.len()
        );
        let lines = self.send(&head, body).lines().map(Result::unwrap);
        lines.filter(|line| line.starts_with('{')).map(|line| serde_json::from_str(&line).unwrap())
    }

    fn ask(&self, question: &str, data: Value) -> Value {
        self.listen(question, data.to_string().as_bytes()).last().unwrap_or_default()
    }

    /// The place of the first game in `text`.
    fn read(&self, text: &[u8]) -> Value {
        json!({ "study": self.listen("read", text).last().unwrap()["study"], "game": 0 })
    }

    fn new_game(&self, changes: Value) -> Value {
        let usual = json!({ "isAgainstFerz": false, "side": 0, "isStrict": false, "isCoached": false, "isChess960": false });
        self.ask("new-game", with(&usual, changes))["file"].clone()
    }

    fn look(&self, file: &Value) -> Value {
        self.ask("play", json!({ "file": file, "tab": "" }))
    }

    fn enter(&self, file: &Value, seen: &Value, line: &str) -> Value {
        self.ask("play", json!({ "file": file, "tab": "", "entry": { "line": line, "fen": seen["fen"] } }))
    }

    fn page(&self) -> String {
        let (head, mut page) =
            (format!("GET /{}/ HTTP/1.1\r\nHost: {}", self.secret, self.host), String::new());
        self.send(&head, b"").read_to_string(&mut page).unwrap();
        page
    }
}

impl Drop for Board {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn with(object: &Value, more: Value) -> Value {
    Value::Object(
        object.as_object().unwrap().clone().into_iter().chain(more.as_object().unwrap().clone()).collect(),
    )
}

fn has(value: &Value, text: &str) -> bool {
    value.to_string().contains(text)
}

#[test]
fn only_its_own_page_is_answered() {
    let folder = tempdir().unwrap();
    let board = Board::start(folder.path());
    let Board { host, secret, .. } = &board;
    let local = host.replace("127.0.0.1", "localhost");
    for (path, headers, expected) in [
        (format!("/{secret}/"), format!("Host: {host}"), "200"),
        (format!("/{secret}/main.js"), format!("Host: {local}\r\nOrigin: http://{local}"), "200"),
        (format!("/{secret}/../Cargo.toml"), format!("Host: {host}"), "404"),
        ("/".into(), format!("Host: {host}"), "403"),
        (format!("/{}/", &secret[..31]), format!("Host: {host}"), "403"),
        (format!("/{secret}0/"), format!("Host: {host}"), "403"),
        (format!("/{secret}/"), "Accept: */*".into(), "403"),
        (format!("/{secret}/"), format!("Host: {}", host.replace("127.0.0.1", "example.org")), "403"),
        (format!("/{secret}/"), format!("Host: {host}\r\nOrigin: http://example.org"), "403"),
        (format!("/{secret}/"), format!("Host: {host}\r\nOrigin: http://127.0.0.1:1"), "403"),
        (format!("/{secret}/"), format!("Host: {host}\r\nOrigin: null"), "403"),
        (format!("/{secret}/"), format!("Host: {host}\r\nContent-Length: {}", (8 << 20) + 1), "413"),
        (format!("/{secret}/"), format!("Host: {host}\r\nCookie: {}", "x".repeat(256 << 10)), "413"),
    ] {
        assert_eq!(
            board.status(&format!("GET {path} HTTP/1.1\r\n{headers}")),
            expected,
            "{path} {headers:.80}"
        );
    }
    assert!(board.page().contains("Content-Security-Policy: default-src 'self'"));
}

#[test]
fn no_file_outside_its_folder_can_be_named() {
    let outside = tempdir().unwrap();
    let (board, secret) = (Board::start(&outside.path().join("ferz")), outside.path().join("secret.pgn"));
    fs::write(&secret, "1. e4 *").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(&secret, outside.path().join("ferz/games/link.pgn")).unwrap();
    for file in ["../../secret.pgn", secret.to_str().unwrap(), "link.pgn", "..", ""] {
        assert_eq!(
            board.ask("open", json!({ "file": { "shelf": "games", "file": file } })),
            json!({ "error": null })
        );
        assert_eq!(board.look(&file.into()), json!({ "error": null }));
    }
    assert_eq!(board.ask("files", json!({}))["files"], json!([]));
    assert_eq!(fs::read_to_string(secret).unwrap(), "1. e4 *");
}

#[test]
fn a_taken_port_is_named() {
    let (folder, taken) = (tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    let run = ferz().args(["board", "--no-open", "--port", &port, "--folder"]).arg(folder.path()).assert();
    run.code(1)
        .stdout("")
        .stderr(format!("error: port {port} is taken; name another, or leave out --port\n"));
}

#[test]
fn a_stale_tab_and_a_second_server_change_nothing() {
    let folder = tempdir().unwrap();
    let board = Board::start(folder.path());
    let file = board.new_game(json!({}));
    let start = board.look(&file);
    let after = board.enter(&file, &start, "e2e4");
    let stale = board.enter(&file, &start, "e7e5");
    assert_eq!((&stale["wasStale"], &stale["fen"]), (&json!(true), &after["fen"]));
    assert!(Board::start(folder.path()).enter(&file, &after, "e7e5")["error"].is_string());
    assert_eq!(board.look(&file)["fen"], after["fen"]);
}

#[test]
fn a_killed_game_goes_on_with_its_settings() {
    let folder = tempdir().unwrap();
    let board = Board::start(folder.path());
    let fen = "r5k1/5ppp/8/8/8/8/5PPP/1R4K1 b - - 0 1";
    let settings =
        json!({ "isAgainstFerz": true, "elo": 900, "side": 1, "clock": "600+1", "isCoached": true });
    let file = board.new_game(with(&settings, json!({ "fen": fen })));
    drop(board);

    let board = Board::start(folder.path());
    let state = board.look(&file);
    assert_eq!((&state["ferz"], &state["about"]["ratings"][0]), (&json!(0), &json!("900")));
    assert!(state["clocks"][1].as_u64().unwrap() > 30_000_000);
    let warned = board.enter(&file, &state, "a8b8");
    assert!(warned["isAsked"] == true && has(&warned["said"], "Rxb8#"), "{warned}");
    assert_eq!(board.enter(&file, &warned, "yes")["fen"], fen);
    assert_eq!(board.ask("settings", json!({}))["settings"]["elo"], 900);
}

#[test]
#[cfg(unix)]
fn a_game_that_cannot_be_saved_is_handed_to_the_page() {
    let folder = tempdir().unwrap();
    let board = Board::start(folder.path());
    let file = board.new_game(json!({}));
    let first = board.enter(&file, &board.look(&file), "e4");
    assert_eq!(first["unsavedPgn"], Value::Null);
    fs::write(folder.path().join("games").join(file.as_str().unwrap()), "Another program's text").unwrap();
    board.enter(&file, &board.enter(&file, &first, "e5"), "resign");
    assert!(has(&board.look(&file)["unsavedPgn"], "1. e4 e5"));
}

#[test]
fn every_choice_can_be_entered() {
    let folder = tempdir().unwrap();
    let board = Board::start(folder.path());
    // Castling in which the king stays or the two change places, en passant, and promotions.
    let file = board.new_game(json!({ "fen": "n3k3/1P6/8/3pP3/8/8/8/1RK4R w HB d6 0 2" }));
    let start = board.look(&file);
    for choice in start["choices"].as_array().unwrap() {
        let after = board.enter(&file, &start, choice["uci"].as_str().unwrap());
        assert_eq!(after["moves"]["nodes"][1]["step"], choice["step"]);
        board.enter(&file, &after, "undo");
    }
    assert!(["O-O-O", "exd6", "bxa8=N"].iter().all(|text| has(&start["choices"], text)));
}

#[test]
fn the_clocks_stand_while_no_tab_shows_the_game() {
    let folder = tempdir().unwrap();
    let board = Board::start(folder.path());
    let file = board.new_game(json!({ "clock": "600" }));
    let saved = || fs::read_to_string(folder.path().join("games").join(file.as_str().unwrap())).unwrap();
    board.look(&file);
    let unstarted = saved();
    board.ask("leave", json!({ "file": file, "tab": "an earlier one" }));
    assert_eq!(saved(), unstarted);
    std::thread::sleep(Duration::from_millis(5));
    board.ask("leave", json!({ "file": file, "tab": "" }));
    assert_ne!(saved(), unstarted);
    assert_eq!(board.look(&file)["isClockRunning"], true);
}

#[test]
fn variations_are_saved_and_never_over_another_programs_change() {
    let folder = tempdir().unwrap();
    let board = Board::start(folder.path());
    let game = board.read("1. e4 {моё} e5 2. Кf3 1-0".as_bytes());
    board.ask("edit", with(&game, json!({ "change": "add", "line": ["e4", "c5"] })));
    let path = board.ask("save", game.clone())["path"].as_str().unwrap().to_owned();
    assert!(fs::read_to_string(&path).unwrap().contains("1. e4 {моё} 1... e5 (1... c5) 2. Nf3 1-0"));
    board.ask("edit", with(&game, json!({ "change": "promote", "line": ["e4", "c5"] })));
    assert_eq!(board.ask("save", game.clone())["path"], path);
    assert!(fs::read_to_string(&path).unwrap().contains("1... c5 (1... e5 2. Nf3) *"));

    fs::write(&path, "1. d4 *").unwrap();
    assert_ne!(board.ask("save", game)["path"], path);
    assert_eq!(fs::read_to_string(&path).unwrap(), "1. d4 *");
}

#[test]
fn only_an_analysis_that_the_board_wrote_is_saved_in_its_place() {
    let folder = tempdir().unwrap();
    let (board, shelf) = (Board::start(folder.path()), folder.path().join("analyses"));
    let edit_and_save = |file: &str, reply: &str| {
        let opened = board.ask("open", json!({ "file": { "shelf": "analyses", "file": file } }));
        let game = with(&opened, json!({ "game": 0 }));
        board.ask("review", game.clone());
        board.ask("edit", with(&game, json!({ "change": "add", "line": ["f3", reply] })));
        let path = board.ask("save", game)["path"].as_str().unwrap().to_owned();
        Path::new(&path).file_name().unwrap().to_str().unwrap().to_owned()
    };
    let mine =
        "[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - -\"] 1. f3 {[%eval -0.70,55]} e5 2. g4 Фh4X";
    fs::write(shelf.join("mine.pgn"), mine).unwrap();
    let own = edit_and_save("mine.pgn", "d5");
    assert_eq!(edit_and_save(&own, "c5"), own);
    assert_eq!(fs::read_to_string(shelf.join("mine.pgn")).unwrap(), mine);
}

#[test]
fn a_reviewed_game_opens_with_all_that_its_review_said() {
    let folder = tempdir().unwrap();
    let board = Board::start(folder.path());
    let sacrifice = "[FEN \"r4r1k/1p4pp/p6N/q7/2Q5/8/6PP/7K w - -\"] 1. Qg8+! Rxg8 2. Nf7#";
    let missed_claim = "[FEN \"3qk3/pppp4/8/8/8/8/PPPP4/4K3 w - - 100 90\"] 90. a3 *";
    for (game, said) in [
        (sacrifice, "brilliant move"),
        (missed_claim, "claim"),
        ("1. e4 e5 2. Qe2 a6 3. h3 h6 4. a3 Qh4 5. Kd1 Qxh3 *", "blunder"),
    ] {
        let mut review = crate::ferz();
        review.args(["review", "-", "--nodes", "50000", "--lang", "en"]).write_stdin(game);
        let text = String::from_utf8(review.unwrap().stdout).unwrap();
        assert!(text.contains(said), "{text}");
        let exported = board.ask("export", board.read(text.as_bytes()));
        let lines = |text: &str| -> BTreeSet<String> {
            text.lines().filter(|line| !line.starts_with("[FerzLimits")).map(str::to_owned).collect()
        };
        assert_eq!(lines(exported["pgn"].as_str().unwrap()), lines(&text));
    }
}

#[test]
fn bad_input_gets_its_cause() {
    let folder = tempdir().unwrap();
    let board = Board::start(folder.path());
    for (text, cause) in [
        ("", "no game"),
        ("1. e5", "line 1"),
        ("1. e4 Then e5", "from a book"),
        (&"1. e4 *\n".repeat(20_001), "limit of 20000"),
    ] {
        assert!(has(&board.listen("read", text.as_bytes()).last().unwrap()["error"], cause), "{cause}");
    }
    let game = board.read(b"1. e4 *");
    for question in ["play", "new-game", "exercise", "edit", "position", "set-up", "attempt", "no-such"] {
        for data in [json!(null), with(&game, json!({ "line": ["e5"], "typed": "", "change": "add" }))] {
            assert!(board.ask(question, data).get("error").is_some(), "{question}");
        }
    }
}

#[test]
fn progress_outlasts_the_server_and_a_later_profile_is_left_alone() {
    let folder = tempdir().unwrap();
    let solve = |board: &Board| {
        board.ask("exercise", json!({ "exercise": "board-2", "answers": [{ "square": "e4" }] }))
    };
    let board = Board::start(folder.path());
    board.ask("exercise", json!({ "exercise": "board-3", "answers": [{ "square": "e4" }] }));
    assert_eq!(solve(&board)["trouble"], Value::Null);
    board.ask("language", json!({ "code": "ru" }));
    drop(board);

    let board = Board::start(folder.path());
    assert_eq!(board.ask("course", json!({}))["solved"], json!(["board-2"]));
    assert!(board.page().contains("<html lang=\"ru\">"));
    let profile = folder.path().join("profile.json");
    fs::write(&profile, r#"{"version": 2}"#).unwrap();
    assert!(has(&solve(&board)["trouble"], "version 2"));
    assert_eq!(fs::read_to_string(profile).unwrap(), r#"{"version": 2}"#);
}

#[test]
#[cfg(target_os = "linux")]
fn a_closed_tab_stops_its_search_and_its_review() {
    let folder = tempdir().unwrap();
    let board = Board::start(folder.path());
    let game =
        board.read(b"1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O *");
    let endless = with(&game, json!({ "isSearching": true, "isEndless": true }));
    assert!(
        board.listen("position", endless.to_string().as_bytes()).any(|news| news["lines"][2].is_object())
    );
    assert!(board.listen("review", game.to_string().as_bytes()).next().unwrap()["done"].is_number());

    let is_working = || {
        let threads = fs::read_dir(format!("/proc/{}/task", board.process.id())).unwrap().flatten();
        threads
            .filter_map(|thread| fs::read_to_string(thread.path().join("stat")).ok())
            .any(|stat| stat.contains(") R "))
    };
    let started = Instant::now();
    while is_working() {
        assert!(started.elapsed() < HANG_GUARD, "the search goes on");
        std::thread::sleep(Duration::from_millis(20));
    }
    assert_eq!(board.ask("study", game)["moves"]["players"], Value::Null, "the review has run to its end");
}
