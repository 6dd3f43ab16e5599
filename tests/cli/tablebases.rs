//! `--syzygy`. These tests need all tables of up to four men in the folder `FERZ_SYZYGY`.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::analyse::objects;
use crate::ferz;

const QUEEN_AGAINST_ROOK: &str = "8/8/8/Q7/3K4/1k6/2r5/8 w - - 0 1";
const TABLE_WIN: i64 = 19_000;

fn tables() -> PathBuf {
    std::env::var_os("FERZ_SYZYGY").expect("FERZ_SYZYGY names the folder of tables").into()
}

fn analyse(source: &str) -> assert_cmd::Command {
    let mut command = ferz();
    command.args(["analyse", source, "--json", "--depth", "6"]);
    command
}

fn is_table_win(found: &Value) -> bool {
    found["lines"][0]["score"]["cp"].as_i64().is_some_and(|score| score > TABLE_WIN)
}

#[test]
#[ignore = "needs FERZ_SYZYGY"]
fn every_job_uses_the_tables_at_the_root_and_in_the_search() {
    // In the second, taking the bishop leads to a won ending of four men.
    let wins = format!("{QUEEN_AGAINST_ROOK}\n8/8/8/4k3/8/8/b7/KNB5 w - -\n").repeat(8);
    let wrong_bishop = "7k/8/8/7P/8/8/8/KB6 w - -";
    let mut command = analyse("-");
    command.args(["--jobs", "3", "--syzygy"]).arg(tables()).write_stdin(wins + wrong_bishop);
    let found = objects(&command.assert().success().stderr("").get_output().stdout);
    assert!(found.len() == 17 && found[..16].iter().all(is_table_win), "{found:?}");
    assert_eq!(found[16]["lines"][0]["wdl"], json!([0, 1000, 0]));
    assert!(!is_table_win(&objects(&analyse(QUEEN_AGAINST_ROOK).unwrap().stdout)[0]));
}

#[test]
#[ignore = "needs FERZ_SYZYGY"]
fn folders_add_up_and_damaged_tables_are_named() {
    let [sound, damaged] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    for name in ["KBNvK.rtbw", "KBvK.rtbw", "KNvK.rtbw"] {
        fs::copy(tables().join(name), sound.path().join(name)).unwrap();
    }
    // The first length fails the check of a file's size; the second is found out by a probe.
    for (name, length) in [("KQvK.rtbw", 100), ("KQvKR.rtbw", 64 + 16)] {
        fs::write(damaged.path().join(name), &fs::read(tables().join(name)).unwrap()[..length]).unwrap();
    }
    let mut command = analyse("-");
    command.arg("--syzygy").arg(sound.path()).arg("--syzygy").arg(damaged.path());
    let output = command.write_stdin(format!("8/8/8/4k3/8/8/8/KNB5 w - -\n{QUEEN_AGAINST_ROOK}")).unwrap();
    assert!(objects(&output.stdout).iter().map(is_table_win).eq([true, false]));
    let warnings = String::from_utf8_lossy(&output.stderr);
    for warning in ["KQvK.rtbw: not a usable table", "--syzygy: a damaged tablebase was passed over"] {
        assert!(warnings.contains(warning), "{warnings}");
    }
}

#[test]
#[ignore = "needs FERZ_SYZYGY"]
fn a_report_keeps_apart_the_reviews_made_with_other_tables() {
    let (folder, some_tables) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let kept = || {
        let mut report = crate::report::run_in(folder.path(), &["report", "-", "--depth", "2"]);
        report.arg("--syzygy").arg(some_tables.path()).write_stdin("1. e4 *").unwrap();
        fs::read_dir(folder.path().join("cache")).unwrap().count()
    };
    for (count, table) in (1..).zip(["KQvK.rtbw", "KRvK.rtbw"]) {
        fs::copy(tables().join(table), some_tables.path().join(table)).unwrap();
        assert_eq!([kept(), kept()], [count; 2]);
    }
}
