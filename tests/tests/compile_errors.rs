//! Each file in `ui` holds one mistake, and its `.stderr` holds all that the user is told.
//!
//! After changing a message: `TRYBUILD=overwrite cargo test -p effect-tests --test compile_errors`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// The compiler whose wording the `.stderr` files record.
const PINNED: &str = "rustc 1.95.";
/// Names the folder of cases, in the process that `check_loosely` starts.
const CASES: &str = "EFFECT_UI_CASES";

#[test]
fn each_mistake_fails_to_compile_with_its_message() {
    match env::var_os(CASES) {
        Some(folder) => trybuild::TestCases::new().compile_fail(Path::new(&folder).join("*.rs")),
        None if compiler_is_pinned() => trybuild::TestCases::new().compile_fail("ui/*.rs"),
        None => check_loosely(),
    }
}

fn compiler_is_pinned() -> bool {
    let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    Command::new(rustc).arg("--version").output().unwrap().stdout.starts_with(PINNED.as_bytes())
}

/// Other compilers word their own errors differently, but every case must still fail, and still
/// show the macros' messages. trybuild has no such mode, so it records afresh on a copy.
fn check_loosely() {
    let ui = Path::new(env!("CARGO_MANIFEST_DIR")).join("ui");
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ui");
    if copy.exists() {
        fs::remove_dir_all(&copy).unwrap();
    }
    for folder in ["", "game"] {
        fs::create_dir_all(copy.join(folder)).unwrap();
        for source in files(&ui.join(folder), "rs") {
            fs::copy(&source, copy.join(source.strip_prefix(&ui).unwrap())).unwrap();
        }
    }

    let mut this_test = Command::new(env::current_exe().unwrap());
    let run = this_test.env(CASES, &copy).env("TRYBUILD", "overwrite").output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));

    for recorded in files(&ui, "stderr") {
        let actual = fs::read_to_string(copy.join(recorded.file_name().unwrap())).unwrap();
        let expected = fs::read_to_string(&recorded).unwrap();
        // The compiler's errors have codes, except for its syntax errors.
        let ours = |line: &&str| line.starts_with("error: ") && !has_syntax_error(&recorded);
        for message in expected.lines().filter(ours) {
            assert!(actual.contains(message), "{recorded:?} lacks {message:?}:\n{actual}");
        }
    }
}

fn has_syntax_error(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("half_typed"))
}

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}
