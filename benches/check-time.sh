#!/usr/bin/env bash
# Times `cargo check` after an edit to one of 500 effects, beside the same methods in plain blocks.
# Prints the seconds for plain blocks, then for effects.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "$root/target/check-time/src/bin"
cd "$root/target/check-time"
cat > Cargo.toml <<'TOML'
[package]
name = "check-time"
edition = "2024"
[dependencies]
effect-core = { path = "../../effect-core" }
[workspace]
TOML

# Arguments: the attribute of every block, and an expression for the middle effect.
program() {
    echo '#![allow(dead_code)]
use effect_core::prelude::*;
struct Unit { velocity: f32, friction: f32 }
struct Game { effects: Effects<Game>, units: Vec<Unit> }
impl EffectWorld for Game {
    type Entity = usize;
    type Canvas = ();
    fn effects(&self) -> &Effects<Self> { &self.effects }
    fn effects_mut(&mut self) -> &mut Effects<Self> { &mut self.effects }
}
fn main() {}'
    for ((i = 0; i < 500; i++)); do
        local boost=0.0
        if ((i == 250)); then boost=$2; fi
        echo "#[derive(Clone)]
struct Dash$i { speed: f32, saved: f32 }
$1
impl Dash$i {
    fn start(&mut self, cx: &mut Cx<Game>) {
        self.saved = std::mem::take(&mut cx.world.units[cx.entity].friction);
    }
    fn update(&self, cx: &mut Cx<Game>) {
        cx.world.units[cx.entity].velocity = self.speed + $boost;
    }
    fn end(&self, cx: &mut Cx<Game>, _why: End) {
        cx.world.units[cx.entity].friction = self.saved;
    }
}"
    done
}

# Arguments: a name, the attribute, and what each edit appends. Prints the best of five edits.
measure() {
    local TIMEFORMAT=%R boost=1.0
    for _ in {0..5}; do
        boost+=$3
        program "$2" "$boost" > "src/bin/$1.rs"
        { time cargo check --quiet --bin "$1" 2>&3; } 2>&1
    done 3>&2 | tail -n +2 | sort -n | sed -n 1p
}

attribute='#[effect(active, duration = 0.3, disable_movement_inputs)]'
echo "$(measure plain '' $'\n') $(measure effect "$attribute" $'\n')"
