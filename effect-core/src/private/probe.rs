//! Finds out which of serde's traits a class has, without a bound that would demand them.
//!
//! A method call on `&Probe` takes the impl for `Probe` if its bounds hold, and otherwise borrows
//! once more and takes the impl for `&Probe`. That works only where the types are concrete, which
//! is why the calls are made by a macro.

use crate::model::class::Class;
use crate::run::describe::Describe;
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

pub trait Lacks {
    fn writer(&self, codec: Codec) -> Codec {
        codec
    }

    fn reader(&self, codec: Codec) -> Codec {
        codec
    }
}

impl<T> Lacks for &Probe<T> {}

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
    ($world:ty, $class:ty, $describe:expr) => {
        $crate::__with_debug!($class, $describe).codec(|__codec| {
            #[allow(unused_imports)]
            use $crate::__private::probe::{Lacks as _, Reads as _, Writes as _};
            let __class = &$crate::__private::probe::Probe::<$class>(::core::marker::PhantomData);
            __class.reader(__class.writer(__codec))
        })
    };
}
