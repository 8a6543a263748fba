//! Rollback, proved by GGRS's own sync test and by two processes.

use crate::simulation::{Config, fulfil};
use crate::{Options, play_both, play_one};
use clap::Parser;
use effect_core::prelude::*;
use effect_core::{CueAction, CuePlayer};
use game::effects::Electrocution;
use game::{Action, Cue, Game, Input, Sound, script};
use ggrs::{GgrsError, SessionBuilder};
use serde::{Deserialize, Serialize};
use std::env;
use std::process::Command;
use std::sync::atomic::{AtomicU8, Ordering};

/// The last checksum of a run, and all that its cues asked for.
type Run = (u64, Vec<CueAction<Cue>>);

fn run(
    mut game: Game,
    ticks: u64,
    mut step: impl FnMut(&mut Game, [Input; 2]) -> Result<(), GgrsError>,
) -> Result<Run, GgrsError> {
    let (mut speaker, mut heard) = (CuePlayer::default(), Vec::new());
    for tick in 0..ticks {
        step(&mut game, script::duet(tick))?;
        heard.extend(game.cue_actions(&mut speaker));
    }
    Ok((game.checksum(), heard))
}

/// Rolls back seven ticks after every one, and compares checksums.
fn sync_test(game: Game, ticks: u64) -> Result<Run, GgrsError> {
    let mut session =
        SessionBuilder::<Config>::new().with_check_distance(7).start_synctest_session()?;
    run(game, ticks, |game, inputs| {
        (0..2).try_for_each(|player| session.add_local_input(player, inputs[player]))?;
        session.advance_frame()?.into_iter().for_each(|request| fulfil(game, request));
        Ok(())
    })
}

fn straight_run(ticks: u64) -> Run {
    let step = |game: &mut Game, inputs: [Input; 2]| {
        game.step(&inputs);
        Ok(())
    };
    run(Game::new(2), ticks, step).unwrap()
}

#[test]
fn the_sync_test_passes_ten_thousand_ticks_and_plays_each_cue_once() {
    let (checksum, heard) = sync_test(Game::new(2), 10_000).unwrap();
    assert!(heard.len() > 100);
    assert_eq!((checksum, heard), straight_run(10_000));
}

#[test]
fn a_correction_stops_the_loop_that_it_takes_away_and_plays_what_was_missed() {
    let (mut predicted, mut corrected) = (Game::new(2), Game::new(2));
    let mut speaker = CuePlayer::default();
    predicted.set_active(1, Electrocution);
    predicted.step(&[]);
    assert_eq!(predicted.cue_actions(&mut speaker), [CueAction::Start(Cue(Sound::Crackle, 1))]);
    corrected.step(&[Input::default(), Input::act(Action::Dash)]);
    corrected.step(&[]);
    assert_eq!(
        corrected.cue_actions(&mut speaker),
        [CueAction::Stop(Cue(Sound::Crackle, 1)), CueAction::Play(Cue(Sound::Whoosh, 1))]
    );
}

static UPDATES: AtomicU8 = AtomicU8::new(0);

/// Counts its updates: in its own field, or else in a global that no snapshot holds.
#[derive(Clone, Serialize, Deserialize)]
struct Counter {
    count: u8,
    global: bool,
}

#[effect(passive)]
impl Counter {
    fn update(&mut self, _cx: &Cx<Game>) {
        self.count =
            if self.global { UPDATES.fetch_add(1, Ordering::Relaxed) } else { self.count + 1 };
    }
}

#[test]
fn the_sync_test_fails_when_an_effect_reads_a_global() {
    let run = |global| {
        let mut game = Game::new(2);
        game.add_passive(0, Counter { count: 0, global });
        sync_test(game, 100).err()
    };
    assert_eq!(run(false), None);
    assert!(matches!(run(true), Some(GgrsError::MismatchedChecksum { .. })));
}

/// The second process is this same test, told the port through the environment.
#[test]
fn two_processes_with_delay_and_loss_end_on_the_same_checksum() {
    const PORT: &str = "ROLLBACK_TEST_PORT";
    let mut options = Options::parse_from(["rollback", "--fast", "--delay=100", "--loss=5"]);
    if let Ok(port) = env::var(PORT) {
        options.join = Some(port.parse().unwrap());
        return println!("\n{}", play_one(&options).unwrap());
    }
    let (ours, theirs) = play_both(&options, |port| {
        let mut guest = Command::new(env::current_exe().unwrap());
        guest.args(["two_processes", "--nocapture"]).env(PORT, port.to_string());
        guest
    })
    .unwrap();
    // A player who lags far enough has every input in time, but both cannot.
    assert!(ours.rollbacks > 0 || !theirs.ends_with(" 0 rollbacks"));
    assert_eq!(ours.checksum, straight_run(script::length()).0);
}
