//! A simple player, for when there is no terminal.

use crate::command::{Answer, Command};
use crate::game::{Game, Who};

/// The first card that the hero can afford, aimed at the weaker enemy, or else the turn's end.
pub fn suggest(game: &mut Game) -> Command {
    if game.is_choosing() {
        return Command::Choose(if game[Who::Hero].health > 40 {
            Answer::Blood
        } else {
            Answer::Guard
        });
    }
    let weaker = game.enemies().min_by_key(|&enemy| game[enemy].health);
    let playable = (1..).zip(game.hand.clone()).find(|&(_, card)| game.cost(card) <= game.energy);
    playable.map_or(Command::End, |(number, card)| {
        Command::Play(number, weaker.filter(|_| card.face().aimed))
    })
}
