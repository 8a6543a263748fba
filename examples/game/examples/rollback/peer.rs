//! One player's loop.

use crate::Options;
use crate::link::{Link, PATIENCE};
use crate::simulation::{Config, fulfil};
use anyhow::{Result, bail, ensure};
use effect_core::{CueAction, CuePlayer, FixedStep};
use game::{Cue, Game, HZ, script};
use ggrs::{DesyncDetection, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionState};
use std::fmt::{self, Display};
use std::io::{self, Write};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

/// The most ticks by which a player runs ahead of the other's input.
const WINDOW: i32 = 16;

#[derive(Default)]
pub(crate) struct Outcome {
    player: usize,
    ticks: i32,
    pub(crate) checksum: u64,
    pub(crate) rollbacks: u32,
}

impl Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Outcome { player, ticks, checksum, rollbacks } = self;
        write!(
            f,
            "player {player}: checksum {checksum:016x} at tick {ticks}, {rollbacks} rollbacks"
        )
    }
}

struct Peer {
    session: P2PSession<Config>,
    game: Game,
    /// Outside the game, where no rollback reaches it.
    speaker: CuePlayer<Cue>,
    aloud: bool,
    outcome: Outcome,
    /// The last tick whose inputs are all known and have been simulated.
    settled: i32,
    /// Whether the other player has gone.
    alone: bool,
}

pub(crate) fn play(
    player: usize,
    link: Link,
    other: SocketAddr,
    options: &Options,
) -> Result<Outcome> {
    let session = ggrs::SessionBuilder::<Config>::new()
        .with_fps(HZ as usize)?
        .with_max_prediction_window(WINDOW as usize)
        .with_desync_detection_mode(DesyncDetection::On { interval: HZ })
        .with_disconnect_timeout(Duration::from_secs(15))
        .add_player(PlayerType::Local, player)?
        .add_player(PlayerType::Remote(other), 1 - player)?
        .start_p2p_session(link.nonblocking()?)?;
    let outcome = Outcome { player, ticks: options.ticks, ..Outcome::default() };
    // A correction may move a sound by a few ticks, and it should still play only once.
    let speaker = CuePlayer::default().with_slack(4);
    let mut peer = Peer {
        session,
        game: Game::new(2),
        speaker,
        aloud: !options.fast,
        outcome,
        settled: 0,
        alone: false,
    };

    let began = Instant::now();
    while peer.session.current_state() != SessionState::Running {
        ensure!(began.elapsed() < PATIENCE, "there is no answer from {other}");
        peer.poll();
    }

    // Input from a whole window past the end proves that the other player has all of ours.
    let (mut clock, mut last_frame) = (FixedStep::new(HZ), Instant::now());
    while peer.settled <= options.ticks + WINDOW + 1 && !peer.alone {
        let before = std::mem::replace(&mut last_frame, Instant::now());
        // Whoever is ahead slows down a little, or they would do all the rolling back.
        let pace = if peer.session.frames_ahead() > 0 { 0.9 } else { 1.0 };
        let due = if options.fast { 1 } else { clock.advance((last_frame - before).mul_f32(pace)) };
        (0..due).try_for_each(|_| peer.advance())?;
        peer.poll();
    }
    ensure!(peer.settled >= options.ticks, "the other player left at tick {}", peer.settled);

    // They are waiting for the same proof, and without it would wait until they time out.
    let leave = Instant::now() + Duration::from_millis(500 + options.delay);
    while Instant::now() < leave {
        peer.poll();
    }
    Ok(peer.outcome)
}

impl Peer {
    fn poll(&mut self) {
        std::thread::sleep(Duration::from_millis(1));
        self.session.poll_remote_clients();
    }

    fn read_events(&mut self) -> Result<()> {
        for event in self.session.events() {
            match event {
                GgrsEvent::Disconnected { .. } => self.alone = true,
                GgrsEvent::DesyncDetected { frame, .. } => {
                    bail!("the games differ at tick {frame}")
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn advance(&mut self) -> Result<()> {
        let Outcome { player, ticks, .. } = self.outcome;
        self.session.add_local_input(player, script::duet(self.game.tick())[player])?;
        for request in self.session.advance_frame()? {
            self.outcome.rollbacks +=
                u32::from(matches!(request, GgrsRequest::LoadGameState { .. }));
            fulfil(&mut self.game, request);
            // A prediction may get here first. The last run of the tick is the true one.
            if self.game.tick() == ticks as u64 {
                self.outcome.checksum = self.game.checksum();
            }
        }
        for action in self.game.cue_actions(&mut self.speaker) {
            if let (true, CueAction::Play(Cue(sound, at)) | CueAction::Start(Cue(sound, at))) =
                (self.aloud, action)
            {
                let (tick, role) = (self.game.tick(), self.game.units[at].role);
                writeln!(io::stdout(), "{tick:>5}  {role:?}: {sound:?}!")?;
            }
        }
        // GGRS makes up the input of a player who has gone, and calls that confirmed.
        self.read_events()?;
        if !self.alone {
            self.settled = (self.session.confirmed_frame() + 1).min(self.session.current_frame());
        }
        Ok(())
    }
}
