//! The game as GGRS sees it. Saving is a clone, and no effect has a line of code for rollback.

use game::{Game, Input};
use ggrs::{GgrsRequest, InputPredictor};
use std::net::SocketAddr;

pub(crate) struct Config;

impl ggrs::Config for Config {
    type Input = Input;
    type InputPredictor = Config;
    type State = Game;
    type Address = SocketAddr;
}

impl InputPredictor<Input> for Config {
    /// A direction is held, but a button is pressed for one tick.
    fn predict(previous: Input) -> Input {
        Input { action: None, ..previous }
    }
}

pub(crate) fn fulfil(game: &mut Game, request: GgrsRequest<Config>) {
    match request {
        GgrsRequest::SaveGameState { cell, frame } => {
            cell.save(frame, Some(game.clone()), Some(game.checksum().into()));
        }
        GgrsRequest::LoadGameState { cell, .. } => {
            game.clone_from(&cell.data().expect("GGRS loads only what it has saved"));
        }
        GgrsRequest::AdvanceFrame { inputs } => game.step(&[inputs[0].0, inputs[1].0]),
    }
}
