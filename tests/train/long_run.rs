//! `ferz-train run`, at a tiny scale.

use std::fs;

use tempfile::TempDir;

use super::{assert_refused, kill_once_saved, loss, read, train};

const RUN: &str =
    "run --width 128 --king-buckets 1 --inputs pawn-pairs --batch 64 --threads 2 --games 4 --nodes 30";

fn shards(folder: &TempDir, run: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path().join(run).join("records")).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name.ends_with(".records") && !name.starts_with('.'));
    names.sort();
    names
}

#[test]
fn the_pool_stays_bounded_and_a_kill_changes_nothing() {
    let folder = TempDir::new().unwrap();
    let run = |name: &str| format!("{RUN} --output {name} --pool 3 --shards 8 --cooling 4");
    train(&folder, &run("whole")).assert().success();
    assert_eq!(shards(&folder, "whole"), ["1-00006.records", "1-00007.records", "1-00008.records"]);

    kill_once_saved(&folder, &run("killed"), "killed/checkpoint");
    train(&folder, &run("killed")).assert().success();
    assert!(read(&folder, "killed/network.nnue") == read(&folder, "whole/network.nnue"));
    assert_refused(train(&folder, &run("killed")).args(["--seed", "2"]), "a checkpoint of another run (run");
}

#[test]
fn a_run_goes_on_at_another_rate_and_a_copy_is_cooled_beside_it() {
    let folder = TempDir::new().unwrap();
    train(&folder, &format!("{RUN} --output run --shards 2 --pool 8")).assert().success();
    let early = read(&folder, "run/network.nnue");
    train(&folder, &format!("{RUN} --output run --shards 4 --pool 8 --rate 0.0005")).assert().success();
    assert!(read(&folder, "run/network.nnue") != early);

    let checkpoint = read(&folder, "run/checkpoint");
    fs::rename(folder.path().join("run/records"), folder.path().join("data")).unwrap();
    let cool = |flags: &str| {
        train(&folder, &format!("fit data --start run/checkpoint --batch 64 --steps 5 {flags}"))
    };
    cool("--output still --rate 0").assert().success();
    assert!(read(&folder, "still/network.nnue") == read(&folder, "run/network.nnue"));
    cool("--output cooled").assert().success();
    assert_ne!(loss(&folder, "cooled/network.nnue"), loss(&folder, "run/network.nnue"));
    assert!(read(&folder, "run/checkpoint") == checkpoint);
    assert_refused(&mut cool("--output wider --width 256"), "cannot change its shape");
}

#[test]
fn cooling_changes_only_the_last_shards() {
    let folder = TempDir::new().unwrap();
    let run = |name: &str, flags: &str| {
        train(&folder, &format!("{RUN} --pool 4 --output {name} {flags}")).assert().success();
        read(&folder, &format!("{name}/network.nnue"))
    };
    let cooled = run("whole", "--shards 4 --cooling 2");
    run("in-parts", "--shards 2");
    assert!(run("in-parts", "--shards 4 --cooling 2") == cooled);
    // The script's callers rely on a later flag to override an earlier one.
    assert!(run("steady", "--shards 4 --cooling 2 --cooling 0") != cooled);
}

#[test]
fn a_run_writes_over_neither_its_start_nor_another_programs_file() {
    let folder = TempDir::new().unwrap();
    train(&folder, &format!("{RUN} --output run --shards 1")).assert().success();
    fs::remove_file(folder.path().join("run/checkpoint")).unwrap();
    let before = read(&folder, "run/network.nnue");
    let fit = "fit run/records --output run --steps 1 --batch 64";
    assert_refused(train(&folder, fit).args(["--start", "run/network.nnue"]), "is the input");
    assert!(read(&folder, "run/network.nnue") == before);

    fs::write(folder.path().join("run/network.nnue"), "another engine's").unwrap();
    assert_refused(&mut train(&folder, fit), "Ferz did not write");
    assert_eq!(read(&folder, "run/network.nnue"), b"another engine's");
}
