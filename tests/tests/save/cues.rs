use crate::world::*;
use CueAction::{Play, Start, Stop};

type Script = fn(&mut Game, u64);

/// A game with a snapshot of every tick, and what it has played at which tick.
#[derive(Default)]
struct Client {
    game: Game,
    snapshots: Vec<Game>,
    player: CuePlayer<Cue>,
    played: Vec<(u64, CueAction<Cue>)>,
}

impl Client {
    fn simulate(&mut self, script: Script) {
        let tick = self.game.effects.current_tick();
        self.snapshots.push(self.game.clone());
        script(&mut self.game, tick);
        self.game.run(1);
    }

    fn present(&mut self) {
        let Game { effects, cues, .. } = &self.game;
        let burning = effects.iter().filter(|it| it.is::<Poison>());
        let actions = self.player.update(effects, cues, burning.map(|it| Cue::Flames(it.entity())));
        self.played.extend(actions.into_iter().map(|it| (effects.current_tick(), it)));
    }

    fn play_until(&mut self, tick: u64, script: Script) {
        while self.game.effects.current_tick() < tick {
            self.simulate(script);
            self.present();
        }
    }

    fn correct_from(&mut self, tick: usize, script: Script) {
        let again = self.snapshots.split_off(tick);
        self.game.clone_from(&again[0]);
        again.iter().for_each(|_| self.simulate(script));
        self.present();
    }
}

fn dash_at<const TICK: u64>(game: &mut Game, tick: u64) {
    if tick == TICK {
        game.set_active(0, Dash::default());
    }
}

#[test]
fn a_correction_repeats_no_sound_plays_the_missed_one_and_stops_the_false_loop() {
    let predicted: Script = |game, tick| match tick {
        103 => _ = game.add_passive(1, Poison { damage: 1 }),
        _ => dash_at::<100>(game, tick),
    };
    let truth: Script = |game, tick| match tick {
        // This gives the dash another id.
        99 => _ = game.add_passive(2, Ward),
        102 => _ = game.set_active(1, Stun),
        _ => dash_at::<100>(game, tick),
    };
    let mut client = Client::default();
    client.play_until(106, predicted);
    client.correct_from(98, truth);
    client.correct_from(98, truth);
    client.play_until(200, truth);
    assert_eq!(
        client.played,
        [
            (101, Play(Cue::Whoosh(0))),
            (104, Start(Cue::Flames(1))),
            (106, Stop(Cue::Flames(1))),
            (106, Play(Cue::Thud(1))),
        ]
    );
}

#[test]
fn a_cue_that_one_correction_takes_away_and_another_brings_back_plays_once() {
    let mut client = Client::default();
    client.play_until(8, dash_at::<4>);
    client.correct_from(2, |_, _| {});
    client.correct_from(2, dash_at::<4>);
    assert_eq!(client.played, [(5, Play(Cue::Whoosh(0)))]);
}

#[test]
fn a_cue_that_a_correction_moves_plays_again_only_beyond_the_slack() {
    for (slack, plays) in [(0, 2), (1, 2), (2, 1)] {
        let mut client =
            Client { player: CuePlayer::default().with_slack(slack), ..Client::default() };
        client.play_until(8, dash_at::<4>);
        client.correct_from(2, dash_at::<6>);
        client.play_until(90, dash_at::<6>);
        assert_eq!(client.played.len(), plays);
    }
}

#[test]
fn equal_cues_each_play_whatever_the_slack() {
    let mut client = Client { player: CuePlayer::default().with_slack(5), ..Client::default() };
    let twice: Script = |game, _| (0..2).for_each(|_| _ = game.set_active(0, Dash::default()));
    client.play_until(100, twice);
    client.correct_from(93, twice);
    assert_eq!(client.played.len(), 200);
}

#[test]
fn a_loop_runs_once_for_as_long_as_any_effect_calls_for_it() {
    let script: Script = |game, tick| {
        if tick < 2 {
            game.add_passive(1, Poison { damage: 1 }.with_duration(ticks(10)));
        }
    };
    let mut client = Client::default();
    client.play_until(6, script);
    client.correct_from(0, script);
    client.play_until(20, script);
    assert_eq!(client.played, [(1, Start(Cue::Flames(1))), (11, Stop(Cue::Flames(1)))]);
}

#[test]
fn old_cues_are_dropped_and_a_rollback_does_not_revive_them() {
    let mut client = Client::default();
    client.play_until(40, dash_at::<4>);
    client.game = client.snapshots[33].clone();
    client.present();
    assert_eq!(client.played.len(), 1);

    client.play_until(50, dash_at::<45>);
    assert_eq!(format!("{:?}", client.game.cues).matches("Whoosh").count(), 1);
}

#[test]
fn a_game_that_starts_over_plays_its_cues_again() {
    let mut client = Client::default();
    client.play_until(100, dash_at::<4>);
    client.game = Game::default();
    client.play_until(100, dash_at::<4>);
    assert_eq!(client.played, [(5, Play(Cue::Whoosh(0))); 2]);
}
