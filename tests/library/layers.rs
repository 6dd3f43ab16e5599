//! Imports point down the table of layers in `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The modules of each row, top first.
fn layers() -> Vec<Vec<String>> {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| Module")).skip(2);
    let first_cells = table.map_while(|row| row.split('|').nth(1));
    first_cells.map(|cell| cell.split('`').skip(1).step_by(2).map(str::to_owned).collect()).collect()
}

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|ending| ending == "rs").then_some(path)),
    }
}

/// The first name of each path that leaves the module, in a file that lies `depth` modules deep.
fn imports(source: &str, depth: usize) -> Vec<&str> {
    let through_parents = format!("use {}", "super::".repeat(depth));
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let paths =
        code.flat_map(|line| line.split("crate::").skip(1).chain(line.strip_prefix(&through_parents)));
    paths
        .map(|path| path.split(|sign: char| !sign.is_alphanumeric() && sign != '_').next().unwrap())
        .collect()
}

#[test]
fn imports_point_one_way() {
    let (layers, src) = (layers(), Path::new(ROOT).join("src"));
    let row = |module: &str| layers.iter().position(|row| row.iter().any(|name| name == module));
    let mut count = 0;
    for path in sources(src.clone()) {
        let name = path.strip_prefix(&src).unwrap().with_extension("");
        let parts: Vec<&str> =
            name.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod").collect();
        if ["lib", "main", "bin"].contains(&parts[0]) {
            continue;
        }
        let own =
            row(parts[0]).unwrap_or_else(|| panic!("`{}` is missing from the table of layers", parts[0]));
        let source = fs::read_to_string(&path).unwrap();
        // `analysis` gives higher modules' types their public paths, and uses none of them.
        let is_export = |line: &&str| parts == ["analysis"] && line.starts_with("pub use crate::");
        let source = source.lines().filter(|line| !is_export(line)).collect::<Vec<_>>().join("\n");
        for used in imports(&source, parts.len()) {
            let is_allowed = used == parts[0] || row(used).is_some_and(|other| other > own);
            assert!(is_allowed, "{} uses `{used}`, which is no layer below it", path.display());
            count += 1;
        }
    }
    assert!(count > 100, "only {count} imports were seen");
}

#[test]
fn analysis_uses_none_of_the_types_that_it_exports_for_other_modules() {
    let folder = Path::new(ROOT).join("src/analysis");
    let names = |line: &str| -> Vec<String> {
        let words = line.split(|sign: char| !sign.is_alphanumeric());
        words.filter(|word| word.starts_with(char::is_uppercase)).map(str::to_owned).collect()
    };
    let index = fs::read_to_string(folder.join("mod.rs")).unwrap();
    let exports = index.lines().filter(|line| line.starts_with("pub use crate::"));
    let exported: Vec<String> = exports.flat_map(names).collect();
    assert!(exported.contains(&"Review".to_owned()));
    for path in sources(folder) {
        let source = fs::read_to_string(&path).unwrap();
        let is_inner =
            |line: &&str| line.starts_with("use super::") || line.starts_with("use crate::analysis");
        let found = source.lines().filter(is_inner).flat_map(names).find(|name| exported.contains(name));
        assert_eq!(found, None, "in {}", path.display());
    }
}
