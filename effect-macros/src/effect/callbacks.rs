//! The kinds of method that an effect's block may hold.

use crate::suggest;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Start,
    Update,
    LateUpdate,
    Periodic,
    End,
    Reapply,
    Draw,
    Hook,
    Modifier,
}

/// The roles that a method gets by its name, with what other engines call them.
pub(super) const CALLBACKS: [(Role, &[&str]); 7] = [
    (
        Role::Start,
        &[
            "begin", "enter", "apply", "applied", "attach", "add", "added", "activate", "init",
            "ready", "started",
        ],
    ),
    (
        Role::Update,
        &["tick", "step", "process", "physicsprocess", "fixedupdate", "preupdate", "run"],
    ),
    (Role::LateUpdate, &["late", "latetick", "postupdate", "posttick", "afterupdate"]),
    (Role::Periodic, &["period", "pulse", "interval", "periodictick", "trigger"]),
    (
        Role::End,
        &[
            "stop",
            "exit",
            "finish",
            "remove",
            "removed",
            "expire",
            "expired",
            "detach",
            "deactivate",
            "cleanup",
            "destroy",
            "ended",
        ],
    ),
    (Role::Reapply, &["refresh", "merge", "stack", "restack", "reapplied"]),
    (Role::Draw, &["render", "paint"]),
];

impl Role {
    /// The callback's name, or the name of the attribute that marks the method.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Update => "update",
            Self::LateUpdate => "late_update",
            Self::Periodic => "periodic",
            Self::End => "end",
            Self::Reapply => "reapply",
            Self::Draw => "draw",
            Self::Hook => "hook",
            Self::Modifier => "modifier",
        }
    }

    pub(super) fn callbacks() -> impl Iterator<Item = Self> {
        CALLBACKS.iter().map(|&(role, _)| role)
    }

    pub(super) fn of_callback(name: &str) -> Option<Self> {
        Self::callbacks().find(|role| role.name() == name)
    }

    pub(super) fn nearest_callback(name: &str) -> Option<&'static str> {
        suggest::nearest(name, CALLBACKS.iter().map(|&(role, synonyms)| (role.name(), synonyms)))
    }

    /// A correct parameter list, for messages.
    pub(super) fn parameters(self, mut_self: bool, world: &str) -> String {
        let receiver = if mut_self { "&mut self" } else { "&self" };
        let usual = format!("{receiver}, cx: &mut Cx<{world}>");
        match self {
            Self::Start | Self::Update | Self::LateUpdate | Self::Periodic => usual,
            Self::End => format!("{usual}, why: End"),
            Self::Reapply => format!("{usual}, incoming: Self"),
            Self::Hook => format!("{usual}, event: &mut YourEvent"),
            Self::Draw => format!("&self, cx: &mut DrawCx<{world}>"),
            Self::Modifier => "&self, value: &mut YourStat".to_owned(),
        }
    }
}
