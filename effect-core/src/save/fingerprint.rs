//! One number for what a program knows of effects.

use super::digest::hash;
use super::format::Options;
use crate::registry::{ClassRef, Registry};
use crate::table::class::{ClassInfo, Listener};
use crate::table::world::EffectWorld;

impl<W: EffectWorld> Registry<W> {
    /// A hash for peers to compare before they play. It is the same on every platform.
    ///
    /// It covers each class's name, order, options, tag traits and which methods it has, and each
    /// tag's name and implications. It cannot see fields or what methods do, so send your build's
    /// version beside it.
    pub fn fingerprint(&self) -> u64 {
        let classes: Vec<_> = self.classes().map(|ClassRef(class)| hash_class(class)).collect();
        let tags = self.tags().map(|tag| {
            let implied: Vec<_> = tag.0.implies.iter().map(|implied| implied()).collect();
            (tag, tag.0.unit, implied)
        });
        hash(&(classes, tags.collect::<Vec<_>>()))
    }
}

fn hash_class<W: EffectWorld>(class: &ClassInfo<W>) -> u64 {
    fn priorities<F: ?Sized>(listeners: &[Listener<F>]) -> Vec<i32> {
        listeners.iter().map(|listener| listener.priority).collect()
    }

    let ClassInfo { shape, preset, .. } = class;
    // `draw` is left out, so that a server built without it agrees with its clients.
    let methods = [
        class.start.is_some(),
        class.update.is_some(),
        class.late_update.is_some(),
        class.periodic.is_some(),
        class.reapply.is_some(),
        class.end.is_some(),
    ];
    hash(&(
        (shape.name, shape.order, preset.spec.carried(shape)),
        (Options::of_play(&preset.spec), preset.duration, preset.stacks),
        (methods, priorities(&class.hooks), priorities(&class.modifiers)),
    ))
}
