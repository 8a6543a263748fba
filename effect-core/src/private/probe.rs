//! Finds out which of serde's traits a class has, without a bound that would demand them.
//!
//! A method call on `&Probe` takes the impl for `Probe` if its bounds hold, and otherwise borrows
//! once more and takes the impl for `&Probe`. That works only where the types are concrete, which
//! is why the calls are made by a macro.

use crate::model::class::Class;
use crate::run::describe::Describe;
use crate::save::SavedWorld;
use crate::save::checksum::hash_column;
use crate::table::codec::Codec;
use crate::table::world::EffectWorld;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::marker::PhantomData;

pub struct Probe<T>(pub PhantomData<T>);

pub trait Writes {
    fn writer(&self, codec: Codec) -> Codec;
}

impl<C: Class + Serialize> Writes for Probe<C> {
    fn writer(&self, codec: Codec) -> Codec {
        codec.writing::<C>()
    }
}

pub trait Reads {
    fn reader(&self, codec: Codec) -> Codec;
}

impl<C: Class + DeserializeOwned> Reads for Probe<C> {
    fn reader(&self, codec: Codec) -> Codec {
        codec.reading::<C>()
    }
}

pub trait Saves {
    fn world(&self) -> Saved {
        Saved
    }
}

impl<W: SavedWorld> Saves for Probe<W> {}

pub trait Lacks {
    fn world(&self) -> Unsaved {
        Unsaved
    }

    fn writer(&self, codec: Codec) -> Codec {
        codec
    }

    fn reader(&self, codec: Codec) -> Codec {
        codec
    }
}

impl<T> Lacks for &Probe<T> {}

/// For a glob import, which brings no name into the user's scope and is never partly unused.
pub mod methods {
    pub use super::{Lacks as _, Reads as _, Saves as _, Writes as _};
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is an effect of a `SavedWorld`, but it cannot be saved",
    label = "this lacks `Serialize` or `Deserialize`",
    note = "add `#[derive(Serialize, Deserialize)]` to `{Self}`, and `#[serde(skip)]` to any field \
            that need not be saved"
)]
pub trait Saveable: Class + Serialize + DeserializeOwned {}

#[diagnostic::do_not_recommend]
impl<C: Class + Serialize + DeserializeOwned> Saveable for C {}

pub struct Saved;
pub struct Unsaved;

impl Saved {
    pub fn admit<C: Saveable, W: EffectWorld>(self, mut class: Describe<W, C>) -> Describe<W, C> {
        class.info.hash_column = Some(hash_column::<W::Entity, C>);
        class
    }
}

impl Unsaved {
    // No bound, which would repeat the error for a type that is not a world.
    pub fn admit<C, D>(self, class: D) -> D {
        class
    }
}

#[doc(hidden)]
impl<W: EffectWorld, C: Class> Describe<W, C> {
    pub fn codec(mut self, make: fn(Codec) -> Codec) -> Self {
        self.info.codec = make(self.info.codec);
        self
    }
}

/// Adds to a class what this crate's features need. A `cfg` in generated code would be read in the
/// user's crate, so the choice is made here.
#[doc(hidden)]
#[macro_export]
macro_rules! __extend {
    ($world:ty, $class:ty, $describe:expr) => {{
        use $crate::__private::probe::methods::*;
        let __world = &$crate::__private::probe::Probe::<$world>(::core::marker::PhantomData);
        let __described = $crate::__with_debug!($class, $describe);
        __world.world().admit::<$class, _>(__described).codec(|__codec| {
            let __class = &$crate::__private::probe::Probe::<$class>(::core::marker::PhantomData);
            __class.reader(__class.writer(__codec))
        })
    }};
}
