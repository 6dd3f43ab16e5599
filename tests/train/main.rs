//! A tiny run of the whole pipeline, through the real `ferz-train`.

mod long_run;
#[path = "../common/networks.rs"]
mod networks;
mod policy;
#[path = "../common/program.rs"]
#[expect(dead_code, reason = "only the trainer is started here")]
mod program;
mod version_1;

use std::fs;

use assert_cmd::Command;
use tempfile::TempDir;

const NETWORK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/eval/ferz.nnue");
const TRAINER: &str = env!("CARGO_BIN_EXE_ferz-train");
const SAMPLE: &str = "sample --output data --shards 2 --games 30 --nodes 100";
const FIT: &str =
    "fit data --width 256 --relation-width 128 --king-buckets 4 --inputs all --batch 256 --threads 2";

fn train(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::from_std(program::command(TRAINER));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

fn sampled() -> TempDir {
    let folder = TempDir::new().unwrap();
    train(&folder, SAMPLE).assert().success();
    folder
}

fn loss(folder: &TempDir, network: &str) -> f64 {
    let output = train(folder, "loss").args([network, "data"]).unwrap();
    String::from_utf8(output.stdout).unwrap().trim().parse().unwrap()
}

fn read(folder: &TempDir, file: &str) -> Vec<u8> {
    fs::read(folder.path().join(file)).unwrap()
}

fn kill_once_saved(folder: &TempDir, arguments: &str, checkpoint: &str) {
    let mut command = program::command(TRAINER);
    command.current_dir(folder).args(arguments.split(' '));
    let mut running = command.stderr(std::process::Stdio::null()).spawn().unwrap();
    while !folder.path().join(checkpoint).exists() && running.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    running.kill().unwrap();
    running.wait().unwrap();
}

fn assert_refused(command: &mut Command, reason: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && message.contains(reason), "{message}");
}

#[test]
fn a_network_learns_from_sampled_games_and_plays() {
    let folder = sampled();
    let fit =
        |flags: &str| String::from_utf8(train(&folder, &format!("{FIT} {flags}")).unwrap().stderr).unwrap();
    let figure = |progress: &str, name: &str| -> f64 {
        progress.rsplit(name).next().unwrap().split(',').next().unwrap().trim().parse().unwrap()
    };
    let before = fit("--output untrained --steps 20 --rate 0");
    let after = fit("--output trained --steps 100");
    // So few games are learnt by heart, which need not help with the held-out ones.
    assert!(figure(&after, "training loss") < figure(&before, "training loss") / 2.0, "{before}{after}");
    assert_eq!(loss(&folder, "trained/network.nnue"), figure(&after, "held-out loss"));

    let mut engine = ferz::Engine::new();
    engine.load_network(&folder.path().join("trained/network.nnue")).unwrap();
    assert!(engine.search(&ferz::Game::default(), &ferz::Limits::depth(3)).best_move().is_some());
}

#[test]
fn sampling_again_writes_just_the_missing_shard_and_writes_it_the_same() {
    let folder = sampled();
    let lost = read(&folder, "data/1-00001.records");
    assert_ne!(lost, read(&folder, "data/1-00000.records"));
    fs::remove_file(folder.path().join("data/1-00001.records")).unwrap();
    fs::write(folder.path().join("data/1-00000.records"), "kept").unwrap();
    train(&folder, SAMPLE).assert().success();
    assert!(
        read(&folder, "data/1-00001.records") == lost && read(&folder, "data/1-00000.records") == b"kept"
    );
}

#[test]
fn a_killed_run_ends_with_the_same_network_as_a_whole_one() {
    let folder = sampled();
    let fit = |run: &str| format!("{FIT} --output {run} --steps 60");
    train(&folder, &fit("whole")).assert().success();

    kill_once_saved(&folder, &format!("{} --save-every 0", fit("killed")), "killed/checkpoint");
    let progress = String::from_utf8(train(&folder, &fit("killed")).unwrap().stderr).unwrap();
    assert!(progress.contains("starting at step") && !progress.contains("at step 0 "), "{progress}");
    assert!(read(&folder, "killed/network.nnue") == read(&folder, "whole/network.nnue"));
    assert_refused(train(&folder, &fit("killed")).args(["--seed", "2"]), "a checkpoint of another run");
}

#[test]
fn training_can_start_from_the_committed_network() {
    let folder = sampled();
    train(&folder, "fit data --output run --steps 1 --batch 16 --rate 0 --start")
        .arg(NETWORK)
        .assert()
        .success();
    assert_eq!(loss(&folder, "run/network.nnue"), loss(&folder, NETWORK));
}

#[test]
fn new_inputs_and_neurons_start_with_no_effect() {
    let folder = sampled();
    fs::write(folder.path().join("old"), networks::network(1)).unwrap();
    let copy = |flags: &str| train(&folder, &format!("fit data --steps 1 --batch 16 --rate 0 {flags}"));
    copy("--start old --output grown --inputs all --width 384 --relation-width 128 --hidden-width 32")
        .unwrap();
    assert_eq!(loss(&folder, "grown/network.nnue"), loss(&folder, "old"));
    copy("--start grown/network.nnue --output again").unwrap();
    assert!(read(&folder, "again/network.nnue") == read(&folder, "grown/network.nnue"));
    for narrower in ["--width 128", "--hidden-width 16"] {
        let flags = format!("--start grown/network.nnue --output narrowed {narrower}");
        assert_refused(&mut copy(&flags), "cannot be made narrower");
    }
}

#[test]
fn the_relations_keep_their_weights_when_more_neurons_see_them() {
    let folder = sampled();
    fs::write(folder.path().join("old"), networks::network(2)).unwrap();
    let copy = "fit data --steps 1 --batch 16 --rate 0 --start old --relation-width";
    train(&folder, &format!("{copy} 256 --output grown")).assert().success();
    assert_eq!(loss(&folder, "grown/network.nnue"), loss(&folder, "old"));
    assert_refused(&mut train(&folder, &format!("{copy} 384 --output run")), "the relations' width is 384");
}

#[test]
fn damaged_files_are_named_and_refused() {
    let folder = sampled();
    let fit = format!("{FIT} --output run --steps 2");
    train(&folder, &fit).assert().success();
    for file in ["run/checkpoint", "data/1-00000.records"] {
        let good = read(&folder, file);
        let changed = |at: usize| [&good[..at], &[!good[at]], &good[at + 1..]].concat();
        for bad in
            [Vec::new(), changed(0), changed(8), changed(good.len() / 2), good[..good.len() - 1].to_vec()]
        {
            fs::write(folder.path().join(file), bad).unwrap();
            assert_refused(&mut train(&folder, &fit), file.split_once('/').unwrap().1);
        }
        fs::write(folder.path().join(file), good).unwrap();
    }
    assert_refused(&mut train(&folder, "sample --output more --teacher run/network.nnue"), "network.nnue");
}
