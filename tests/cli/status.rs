use serde_json::{Value, json};

use crate::ferz;

fn verdicts(text: &str) -> Vec<Value> {
    let output = ferz().args(["status", "-", "--json"]).write_stdin(text).output().unwrap();
    String::from_utf8(output.stdout).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn status_judges_a_fen_on_the_command_line() {
    let fen = "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1";
    ferz().args(["status", fen]).assert().success().stdout("Position 1: Draw by stalemate, 1/2-1/2\n");
    let object =
        format!(r#"{{"index":1,"fen":"{fen}","state":"stalemate","result":"1/2-1/2","claimable":[]}}"#);
    ferz().args(["status", fen, "--json"]).assert().success().stdout(object + "\n");
    let faulty = ferz().args(["status", "8/8/8/8/8/8/8/K7 w - -"]).assert().code(1);
    assert!(faulty.get_output().stderr.ends_with(b"Black has no king\n"));
}

#[test]
fn status_names_each_state_with_its_result_and_claims() {
    let rook_ending = |clock: u32| format!("[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - {clock} 90\"]\n");
    let shuffle = |cycles: usize| "Ra2 Ke7 Ra1 Ke8 ".repeat(cycles);
    let cases = [
        ("1. f3 e5 2. g4 Qh4#".to_owned(), json!(["checkmate", "0-1", []])),
        (
            "[FEN \"4k3/8/8/8/8/8/3q4/4K3 w - -\"] Kxd2".to_owned(),
            json!(["insufficient-material", "1/2-1/2", []]),
        ),
        (rook_ending(0) + &shuffle(4), json!(["fivefold", "1/2-1/2", []])),
        (rook_ending(150), json!(["seventy-five-moves", "1/2-1/2", []])),
        (rook_ending(0) + &shuffle(2), json!(["threefold", "*", ["threefold"]])),
        (rook_ending(92) + &shuffle(2), json!(["threefold", "*", ["threefold", "fifty-moves"]])),
        (rook_ending(100), json!(["fifty-moves", "*", ["fifty-moves"]])),
        (rook_ending(99), json!(["ongoing", "*", []])),
        // A record may run on past an automatic draw.
        (rook_ending(0) + &shuffle(4) + "Rb1", json!(["ongoing", "*", []])),
    ];
    let found = verdicts(&cases.iter().map(|(game, _)| format!("{game} *\n\n")).collect::<String>());
    let found: Vec<Value> =
        found.iter().map(|one| json!([one["state"], one["result"], one["claimable"]])).collect();
    assert_eq!(found, cases.map(|(_, expected)| expected));
}

#[test]
fn status_names_a_result_tag_that_contradicts_the_board() {
    let games = "[White \"A\"] [Black \"B\"] [Result \"1-0\"]\n1. f3 e5 2. g4 Qh4# 1-0\n\n[Result \"1-0\"]\n1. e4 1-0";
    let complaint = "the Result tag 1-0 contradicts the board, which gives 0-1";
    let text = format!("Game 1 (A - B): Black wins by checkmate, 0-1; {complaint}\nGame 2: Black to move\n");
    ferz().args(["status", "-"]).write_stdin(games).assert().success().stdout(text);
    let warning = format!("warning: standard input: line 1, game 1: {complaint}\n");
    ferz().args(["status", "-", "--json"]).write_stdin(games).assert().success().stderr(warning);
}

#[test]
fn a_file_of_positions_may_have_headings_remarks_and_faults() {
    let file = "Endings\r\n# from the club\r\n\"4k3/8/8/8/8/8/8/R3K3 w - - 100 90\"\r\n\r\nnonsense\r\n\
                4k3/8/8/8/8/8/8/R3K3 b - - bm Kd7; id \"a; b\"; hmvc 150;\r\n";
    let indices: Vec<Value> = verdicts(file).iter().map(|one| one["index"].clone()).collect();
    assert_eq!(indices, [1, 3]);
    let run = ferz().args(["status", "-"]).write_stdin(file).assert().code(1).stdout(
        "Position 1: White to move; a draw can be claimed by the fifty-move rule\n\
         Position 3 (a; b): Draw by the seventy-five-move rule, 1/2-1/2\n",
    );
    let errors = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
    assert!(
        errors.contains("line 1, 'Endings': passed over") && errors.contains("line 5, 'nonsense': a FEN has"),
        "{errors}"
    );
}

#[test]
fn status_sees_a_dead_position_and_a_side_that_cannot_mate() {
    let wall = "8/8/4k3/1p1p1p1p/1P1P1P1P/4K3/8/8 w - - 0 1";
    assert_eq!(verdicts(wall)[0]["state"], "dead-position");
    let text = "Position 1: Draw by a dead position: no series of legal moves mates, 1/2-1/2\n";
    ferz().args(["status", wall]).assert().success().stdout(text);
    let lost_queen = "7k/p5Q1/8/8/8/8/8/K7 b - -";
    let text = "Position 1: Black to move, in check; White cannot mate\n";
    ferz().args(["status", lost_queen, "--sides"]).assert().success().stdout(text);
    let output = ferz().args(["status", lost_queen, "--sides", "--json"]).output().unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["cannot_mate"], json!(["white"]));
}

#[test]
fn status_speaks_russian() {
    let games =
        "[Result \"1-0\"]\n1. f3 e5 2. g4 Qh4# 1-0\n\n[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 99 90\"]\nRa8+ *";
    ferz().args(["status", "-", "--lang", "ru", "--sides"]).write_stdin(games).assert().success().stdout(
        "Партия 1: Мат. Чёрные выиграли, 0-1; тег Result 1-0 противоречит доске, на которой 0-1\n\
         Партия 2: Ход чёрных, им шах; можно потребовать ничью (правило 50 ходов); чёрные не могут поставить мат\n",
    );
}
