//! From keys to a player's controls.

use eframe::egui::{Context, Key};

/// What a player asks for in one tick.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Controls {
    /// 1 is east, and -1 west.
    pub(crate) x: i8,
    /// 1 is south, and -1 north.
    pub(crate) z: i8,
    /// One of the scene's buttons.
    pub(crate) pressed: Option<Key>,
}

impl Controls {
    /// A press is kept until a tick takes it, since many frames run no tick.
    pub(crate) fn read(&mut self, ctx: &Context, buttons: &[(Key, &str)]) {
        let held = |keys: [Key; 2]| {
            i8::from(is_free(ctx) && ctx.input(|input| keys.iter().any(|&key| input.key_down(key))))
        };
        self.x = held([Key::D, Key::ArrowRight]) - held([Key::A, Key::ArrowLeft]);
        self.z = held([Key::S, Key::ArrowDown]) - held([Key::W, Key::ArrowUp]);
        let mut keys = buttons.iter().map(|&(key, _)| key);
        self.pressed = keys.find(|&key| pressed(ctx, key)).or(self.pressed);
    }
}

pub(crate) fn pressed(ctx: &Context, key: Key) -> bool {
    is_free(ctx) && ctx.input(|input| input.key_pressed(key))
}

/// Keys belong to the filter box, or to whichever widget has the focus, before the game.
fn is_free(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.focused().is_none()) && ctx.input(|it| !it.modifiers.command)
}
