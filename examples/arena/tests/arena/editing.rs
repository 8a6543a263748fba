//! Editing the data while the window is open.

use crate::{Window, open};
use std::fs;
use std::path::Path;
use tempfile::{TempDir, tempdir};

fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        fs::copy(from, to).unwrap();
        return;
    }
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        copy(&entry.path(), &to.join(entry.file_name()));
    }
}

fn open_a_copy_of_the_raid() -> (Window, TempDir) {
    let folder = tempdir().unwrap();
    copy(raid::DATA.as_ref(), folder.path());
    (open(&["--raid", folder.path().to_str().unwrap()]), folder)
}

fn save(window: &mut Window, file: &Path, text: &str) {
    fs::write(file, text).unwrap();
    window.settle();
}

fn hex(class: &str, seconds: u32) -> String {
    format!("hex:\n  class: {class}\n  fields: {{ multiplier: 2 }}\n  duration: {seconds}\n")
}

#[test]
fn an_edit_shows_at_once_and_a_mistake_keeps_the_last_good_version() {
    let (mut window, folder) = open_a_copy_of_the_raid();
    let file = folder.path().join("statuses/mine.yaml");
    save(&mut window, &file, &hex("Vulnerability", 7));
    window.apply("hex", "Mage");
    window.shows("hex, 7.0 s");

    save(&mut window, &file, &hex("Vulnerabilty", 9));
    window.shows("The last good version stays in use");
    window.shows("mine.yaml:2");
    window.shows("Vulnerabilty");
    window.press("Restart");
    window.shows("Cannot restart");
    window.apply("hex", "Tank");
    window.hides("hex, 9.0 s");
    window.shows("Tank: hex");

    save(&mut window, &file, &hex("Vulnerability", 40));
    window.hides("mistakes");
    window.apply("hex", "Rogue");
    window.shows("hex, 40 s");
}

#[test]
fn playing_on_from_before_an_edit_uses_the_edit() {
    let (mut window, folder) = open_a_copy_of_the_raid();
    window.play_to(40);
    window.shows("Cleric: Lantern");
    let file = folder.path().join("statuses/buffs.yaml");
    let edited = fs::read_to_string(&file).unwrap().replace("name: Lantern", "name: Torch");
    save(&mut window, &file, &edited);
    window.scrub(5);
    window.play_to(40);
    window.shows("Cleric: Torch");
    window.hides("Cleric: Lantern,");
}

#[test]
fn a_page_whose_file_is_missing_opens_once_it_is_there() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("late.yaml");
    let mut window = open(&["game", "--templates", file.to_str().unwrap()]);
    window.shows("This page opens once they are mended");
    save(&mut window, &file, "\u{feff}mire:\r\n  class: Slow\r\n");
    window.apply("mire", "Imp");
    window.shows("Imp: mire");
}

#[test]
fn the_gallery_follows_its_file() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("gallery.yaml");
    fs::write(&file, effect_vfx::Gallery::YAML).unwrap();
    let mut window = open(&["gallery", "--gallery", file.to_str().unwrap()]);
    window.shows("7 shapes with 23 overrides");
    let edit = |from, to| effect_vfx::Gallery::YAML.replace(from, to);
    save(&mut window, &file, &edit("name: donut", "name: bagel"));
    window.shows("bagel");
    save(&mut window, &file, &edit("count: 400", "count: 40000"));
    window.shows("overrides[15].show.burst.count: must be from 1 to 2000");
    window.shows("bagel");
    save(
        &mut window,
        &file,
        "\u{feff}spacing: 1\r\nelement: ice\r\nshapes: []\r\noverrides: []\r\n",
    );
    window.shows("0 shapes with 0 overrides");
}
