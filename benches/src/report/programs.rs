//! The figures that need a process of their own.

use super::{Outcome, digits, heading, row};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn run(program: &str, arguments: &str, folder: &Path) -> Outcome {
    let status = Command::new(program).args(arguments.split(' ')).current_dir(folder).status()?;
    if !status.success() {
        return Err(format!("`{program} {arguments}` failed in {}", folder.display()).into());
    }
    Ok(())
}

/// A counting allocator would slow the peers, which allocate, so it has its own program.
pub fn memory() -> Outcome {
    heading("Memory", &["What", "Measured", "Target"]);
    run("cargo", "run --quiet --release -p effect-benches --bin memory", &root())
}

pub fn visuals() -> Outcome {
    println!("\n### Visuals\n\n```text");
    run(
        "cargo",
        "run --quiet --release -p effect-vfx --features wgpu --example prepare_time",
        &root(),
    )?;
    println!("```");
    Ok(())
}

const SMALLEST_OURS: &str = "use effect_core::prelude::*;
#[derive(Default)]
struct Game(Effects<Game>);
impl EffectWorld for Game {
    type Entity = u32;
    type Canvas = ();
    fn effects(&self) -> &Effects<Self> { &self.0 }
    fn effects_mut(&mut self) -> &mut Effects<Self> { &mut self.0 }
}
#[derive(Clone)]
struct Slow;
#[effect(passive, world = Game, duration = 2.0)]
impl Slow {}
fn main() {
    let mut game = Game::default();
    game.add_passive(0, Slow);
    game.tick_effects(|_| {});
}";

const SMALLEST_ALCHEMY: &str =
    "fn main() { bevy_app::App::new().add_plugins(bevy_alchemy::AlchemyPlugin).update(); }";

pub fn builds() -> Outcome {
    heading("Builds", &["What", "Ours", "Beside", "As a multiple", "Target"]);
    let ours = cold_build("effect-core = { path = \"../../effect-core\" }", SMALLEST_OURS)?;
    let bevy =
        "bevy_alchemy = \"0.6\"\nbevy_app = { version = \"0.19\", default-features = false }";
    let alchemy = cold_build(bevy, SMALLEST_ALCHEMY)?;
    let report = |what, ours, beside, name, target| {
        let times = [format!("{} s", digits(ours)), format!("{name}: {} s", digits(beside))];
        row(&[what, &times[0], &times[1], &digits(ours / beside), target]);
    };
    report("cold release build of the smallest program", ours, alchemy, "bevy_alchemy", "0.25");

    let output = Command::new("bash").arg(root().join("benches/check-time.sh")).output()?;
    let seconds: Vec<f64> = String::from_utf8(output.stdout)?
        .split_whitespace()
        .map(str::parse)
        .collect::<Result<_, _>>()?;
    let [plain, ours] = seconds[..] else {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    };
    report("`cargo check` after editing one of 500 effects", ours, plain, "plain blocks", "2");
    Ok(())
}

/// Seconds to build a program from nothing, downloads apart.
fn cold_build(dependencies: &str, source: &str) -> Result<f64, Box<dyn std::error::Error>> {
    let folder = root().join("target/smallest");
    fs::create_dir_all(folder.join("src"))?;
    let package = "[package]\nname = \"smallest\"\nedition = \"2024\"\n[workspace]";
    fs::write(folder.join("Cargo.toml"), format!("{package}\n[dependencies]\n{dependencies}\n"))?;
    fs::write(folder.join("src/main.rs"), source)?;
    run("cargo", "fetch --quiet", &folder)?;
    let start = Instant::now();
    run("cargo", "build --quiet --release --target-dir cold", &folder)?;
    let seconds = start.elapsed().as_secs_f64();
    fs::remove_dir_all(folder)?;
    Ok(seconds)
}
