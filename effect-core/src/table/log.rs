//! The event log.

use crate::model::id::EffectId;
use crate::model::kind::EffectKind;
use crate::model::outcome::{End, Refusal};
use std::fmt::{self, Display};
use std::ops::Deref;
use std::sync::Arc;

/// One entry of the event log. See [`Effects::record_events`](crate::Effects::record_events).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LogEntry<E> {
    /// [`current_tick`](crate::Effects::current_tick) when it happened.
    pub tick: u64,
    /// The holder.
    pub entity: E,
    /// Who applied the effect, unless they had been despawned.
    pub source: Option<E>,
    /// The instance. A refused application has none.
    pub id: Option<EffectId>,
    /// What happened.
    pub what: Happened,
    pub(crate) kind: Arc<EffectKind>,
}

/// What a [`LogEntry`] records. It displays as what follows the effect's name: "was removed".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happened {
    /// The instance was listed.
    Started,
    /// An application changed the instance.
    Merged,
    /// The count changed. It is 0 before `Started` and at `Ended`.
    StacksChanged {
        /// The count before.
        from: u32,
        /// The count after.
        to: u32,
    },
    /// `periodic` ran.
    Pulsed,
    /// The instance was unlisted.
    Ended(End),
    /// An application or a change was turned away.
    Refused(Refusal),
}

impl Display for Happened {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Started => "started",
            Self::Merged => "was applied again",
            Self::StacksChanged { from, to } => {
                return write!(f, "went from {from} to {to} stacks");
            }
            Self::Pulsed => "pulsed",
            Self::Ended(End::Expired) => "expired",
            Self::Ended(End::Finished) => "finished",
            Self::Ended(End::Displaced) => "was displaced",
            Self::Ended(End::Replaced) => "was replaced",
            Self::Ended(End::Removed) => "was removed",
            Self::Ended(End::Despawned) => "ended with its holder",
            Self::Refused(why) => return write!(f, "was refused: {why}"),
        })
    }
}

impl<E> LogEntry<E> {
    /// The [`label`](crate::Instance::label) of the instance.
    pub fn label(&self) -> Option<String> {
        self.id.map(|id| self.kind.label(id.get()))
    }
}

impl<E> Deref for LogEntry<E> {
    type Target = EffectKind;

    fn deref(&self) -> &EffectKind {
        &self.kind
    }
}
