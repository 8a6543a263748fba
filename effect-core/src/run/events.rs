//! The events that the table itself raises.

use super::cx::Cx;
use crate::model::id::EffectId;
use crate::model::kind::EffectKind;
use crate::model::outcome::End;
use crate::model::span::Span;
use crate::table::world::EffectWorld;
use std::ops::Deref;
use std::sync::Arc;

/// A value that `#[hook]` methods can see and change. Derive it, and raise it with
/// [`run_hooks`](crate::EffectsExt::run_hooks).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an `EffectEvent`",
    note = "put `#[derive(EffectEvent)]` on it"
)]
pub trait EffectEvent: 'static {
    #[doc(hidden)]
    const BUILT_IN: bool = false;

    /// Whether later hooks are skipped. The derive always says no; implement the trait by hand for
    /// an event that can be cancelled.
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// Where the entities of an application are kept, so that its events need not name the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Parties(pub(super) usize);

impl Parties {
    fn get<W: EffectWorld>(self, cx: &Cx<W>) -> (W::Entity, Option<W::Entity>) {
        let applying = &cx.world.effects().calls.applying;
        *applying.get(self.0).expect("an event is asked with the `cx` of the hook that got it")
    }
}

macro_rules! event {
    ($(#[$doc:meta])* $name:ident { $($fields:tt)* } $($methods:item)*) => {
        $(#[$doc])*
        ///
        /// It dereferences to the [`EffectKind`] in question, for `is::<X>()` and the like.
        #[derive(Debug)]
        pub struct $name {
            $($fields)*
            pub(super) kind: Arc<EffectKind>,
        }

        impl EffectEvent for $name {
            const BUILT_IN: bool = true;
            $($methods)*
        }

        impl Deref for $name {
            type Target = EffectKind;

            fn deref(&self) -> &EffectKind {
                &self.kind
            }
        }
    };
}

macro_rules! parties {
    ($name:ident) => {
        impl $name {
            /// Who the effect is applied to.
            pub fn target<W: EffectWorld>(&self, cx: &Cx<W>) -> W::Entity {
                self.parties.get(cx).0
            }

            /// Who applies it, unless they have been despawned.
            pub fn source<W: EffectWorld>(&self, cx: &Cx<W>) -> Option<W::Entity> {
                self.parties.get(cx).1
            }
        }
    };
}

macro_rules! offer {
    ($(#[$doc:meta])* $name:ident) => {
        event! {
            $(#[$doc])*
            $name {
                /// The stacks that it brings. Zero cancels it.
                pub stacks: u32,
                /// Its duration, in ticks or turns, or `forever()`. Zero cancels it.
                pub duration: Span,
                pub(super) parties: Parties,
                pub(super) cancelled: bool,
            }

            fn is_cancelled(&self) -> bool {
                self.cancelled || self.stacks == 0 || self.duration.is_nothing()
            }
        }

        parties!($name);

        impl $name {
            /// Refuses the application, and skips later hooks.
            pub fn cancel(&mut self) {
                self.cancelled = true;
            }
        }
    };
}

offer! {
    /// Raised on the source of an application that would be accepted, before [`Receiving`].
    Inflicting
}

offer! {
    /// Raised on the holder of an application that would be accepted, after [`Inflicting`].
    Receiving
}

macro_rules! applied {
    ($(#[$doc:meta])* $name:ident) => {
        event! {
            $(#[$doc])*
            $name {
                /// The instance that was started or merged into.
                pub id: EffectId,
                /// The stacks that the application brought, after hooks.
                pub stacks: u32,
                parties: Parties,
            }
        }

        parties!($name);

        impl $name {
            pub(super) fn new(
                id: EffectId,
                stacks: u32,
                parties: Parties,
                kind: Arc<EffectKind>,
            ) -> Self {
                $name { id, stacks, parties, kind }
            }
        }
    };
}

applied! {
    /// Raised on the source once an application has changed something, before `start` or `reapply`.
    Inflicted
}

applied! {
    /// Raised on the holder once an application has changed something, after `start` or `reapply`.
    ///
    /// The instance itself hears it, so a status can act on each application that takes hold.
    /// `reapply` would also run at the cap, and [`StacksChanged`] on decay.
    Received
}

event! {
    /// Raised on the holder after every change of a count, from none and to none included.
    StacksChanged {
        /// The instance.
        pub id: EffectId,
        /// The count before; 0 if it has just started.
        pub from: u32,
        /// The count after; 0 if it has ended.
        pub to: u32,
        /// Why it ended, if it has.
        pub end: Option<End>,
    }
}
