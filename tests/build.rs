//! Lists every page of the manual for `src/lib.rs`, so that a new page cannot go untested.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

/// Pages whose samples need a crate outside the default build. That crate tests them.
const ELSEWHERE: [&str; 3] = ["bevy", "bevy-rollback", "inspector"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("..");
    println!("cargo::rerun-if-changed={}", root.join("docs").display());
    let mut modules = String::new();
    for entry in fs::read_dir(root.join("docs"))?.chain(fs::read_dir(&root)?) {
        let path = entry?.path();
        let page = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        if path.extension().is_some_and(|end| end == "md") && !ELSEWHERE.contains(&&*page) {
            writeln!(
                modules,
                "#[doc = include_str!({path:?})] mod {} {{}}",
                page.replace('-', "_")
            )?;
        }
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("pages.rs"), modules)?)
}
