//! The engine knows no status, and statuses know only the engine's services.

use std::path::Path;

use raid::Raid;

/// The words of a folder's code, comments aside, each with its file.
fn words(folder: &str) -> Vec<(String, String)> {
    let mut words = Vec::new();
    for file in Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap() {
        let file = file.unwrap().path();
        for line in std::fs::read_to_string(&file).unwrap().lines() {
            let code = line.split("//").next().unwrap();
            let found = code.split(|it: char| !it.is_alphanumeric() && it != '_');
            words.extend(found.map(|word| (word.to_owned(), file.display().to_string())));
        }
    }
    assert!(words.iter().any(|(word, _)| word == "Services"), "{folder} was not read");
    words
}

#[test]
fn the_engine_names_no_template_and_no_class() {
    let raid = Raid::load(raid::DATA).unwrap();
    let classes = raid.catalog().templates().map(|it| it.name());
    let names: Vec<_> = raid.catalog().templates().map(|it| it.id()).chain(classes).collect();
    let mut named = words("src/engine");
    named.retain(|(word, _)| names.contains(&word.as_str()));
    assert_eq!(named, []);
}

/// The world's fields are private to the engine, so this has only its public methods to rule out.
#[test]
fn behaviours_reach_the_engine_only_through_its_services() {
    let mut reached = words("src/statuses");
    let doors = ["engine", "units", "players", "catalog", "tick", "reload", "outcome", "casting"];
    reached.retain(|(word, _)| doors.contains(&word.as_str()));
    assert_eq!(reached, []);
}
