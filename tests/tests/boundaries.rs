//! Holds the crates' dependencies, and the imports among `effect-core`'s modules, to their layout.

use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// What each library may depend on. A trailing `*` stands for any ending.
const CRATES: &[(&str, &str)] = &[
    ("effect-macros", "proc-macro2 quote syn"),
    // No engine, renderer or network crate.
    (
        "effect-core",
        "effect-macros erased-serde foldhash granit-parser inventory log serde serde_fmt \
         serde_json smallvec smol_str strsim xxhash-rust",
    ),
    // Not `effect-core`.
    ("effect-vfx", "bytemuck glam libm lyon_* png pollster schemars serde wgpu"),
    ("effect-egui", "effect-core egui"),
    ("effect-bevy", "effect-core effect-macros bevy_* log ref-cast serde thiserror"),
];

/// A module imports only from the lines above its own.
const LAYERS: &[&[&str]] = &[
    &["model"],
    &["store"],
    &["table"],
    &["run", "cues"],
    &["library"],
    &["registry"],
    &["save", "catalog"],
    &["plain_serde"],
    &["private"],
];

fn packages() -> Vec<Value> {
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo.args(["metadata", "--no-deps", "--format-version=1"]).current_dir(ROOT);
    let output = output.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["packages"].as_array().unwrap().clone()
}

fn folder(package: &Value) -> &Path {
    Path::new(package["manifest_path"].as_str().unwrap()).parent().unwrap()
}

/// The packages in the folders `effect-*`.
fn libraries() -> Vec<Value> {
    let is_library =
        |it: &Value| folder(it).file_name().unwrap().to_string_lossy().starts_with("effect-");
    packages().into_iter().filter(is_library).collect()
}

#[test]
fn each_library_depends_only_on_what_it_may() {
    let libraries = libraries();
    let names: BTreeSet<_> = libraries.iter().map(|it| it["name"].as_str().unwrap()).collect();
    assert_eq!(names, CRATES.iter().map(|&(name, _)| name).collect());
    for (name, allowed) in CRATES {
        let library = libraries.iter().find(|it| it["name"] == *name).unwrap();
        let dependencies = library["dependencies"].as_array().unwrap().iter();
        for dependency in dependencies.filter(|it| it["kind"] != "dev") {
            let dependency = dependency["name"].as_str().unwrap();
            let fits = |rule: &str| match rule.strip_suffix('*') {
                Some(start) => dependency.starts_with(start),
                None => dependency == rule,
            };
            assert!(allowed.split_whitespace().any(fits), "{name} depends on {dependency}");
        }
    }
}

#[test]
fn each_library_forbids_unsafe_code() {
    for library in libraries() {
        let root = fs::read_to_string(folder(&library).join("src/lib.rs")).unwrap();
        assert!(root.contains("#![forbid(unsafe_code)]"), "{}", library["name"]);
    }
}

/// The first segment of each path that goes through the crate's root, in code that is `depth`
/// modules below it.
fn imports(code: &str, depth: usize) -> BTreeSet<String> {
    let code: Vec<_> = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.join("\n").replace(&"super::".repeat(depth), "crate::");
    let first = |path: &str| {
        let end = path.find(|it: char| !it.is_alphanumeric() && it != '_');
        // A group or a glob could hide anything, so it is reported as it is.
        path[..end.unwrap_or(path.len()).max(1)].to_owned()
    };
    code.split("crate::").skip(1).map(first).collect()
}

fn imports_under(path: &Path, depth: usize) -> BTreeSet<String> {
    if path.is_file() {
        return imports(
            &fs::read_to_string(path).unwrap(),
            depth - usize::from(path.ends_with("mod.rs")),
        );
    }
    let entries = fs::read_dir(path).unwrap();
    entries.flat_map(|entry| imports_under(&entry.unwrap().path(), depth + 1)).collect()
}

#[test]
fn imports_are_found_however_they_are_spelt() {
    let code = "use crate::run::cx;\n/// [`crate::Doc`]\nuse crate::{save, table};\n\
                fn f() { super::super::store::g(); super::sibling::h() }";
    assert_eq!(Vec::from_iter(imports(code, 2)), ["run", "store", "{"]);
}

#[test]
fn each_module_of_the_core_imports_only_from_those_above_it() {
    let layer = |module: &str| LAYERS.iter().position(|layer| layer.contains(&module));
    for entry in fs::read_dir(Path::new(ROOT).join("effect-core/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        // These two gather everything, for users and for generated code.
        if module == "lib" || module == "private" {
            continue;
        }
        let own = layer(module).unwrap_or_else(|| panic!("give `{module}` a place in LAYERS"));
        for import in imports_under(&path, 1) {
            // The library's classes do by hand what generated code does, by the same door.
            let as_generated = module == "library" && import.starts_with("__");
            let above = layer(&import).is_some_and(|layer| layer < own);
            assert!(import == module || above || as_generated, "`{module}` imports `{import}`");
        }
    }
}
