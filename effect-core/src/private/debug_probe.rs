//! Finds out whether a class has `Debug`, without a bound that would demand it.
//!
//! A method call on `DebugProbe<C>` takes its own method if the bound holds, and otherwise
//! dereferences to `NoDebug`. That needs a concrete type, so a macro makes the call.

use crate::model::class::Class;
use crate::run::describe::Describe;
use crate::table::class::AsDebug;
use crate::table::world::EffectWorld;
use std::fmt::Debug;
use std::marker::PhantomData;
use std::ops::Deref;

pub struct DebugProbe<C>(pub PhantomData<C>);

impl<C: Debug + 'static> DebugProbe<C> {
    pub fn __as_debug(&self) -> Option<AsDebug> {
        Some(|fields| fields.downcast_ref::<C>().expect("a class shows only itself"))
    }
}

pub struct NoDebug;

impl NoDebug {
    pub fn __as_debug(&self) -> Option<AsDebug> {
        None
    }
}

impl<C> Deref for DebugProbe<C> {
    type Target = NoDebug;

    fn deref(&self) -> &NoDebug {
        &NoDebug
    }
}

#[doc(hidden)]
impl<W: EffectWorld, C: Class> Describe<W, C> {
    pub fn debug(mut self, as_debug: Option<AsDebug>) -> Self {
        self.info.as_debug = as_debug;
        self
    }
}

#[doc(hidden)]
#[macro_export]
macro_rules! __with_debug {
    ($class:ty, $describe:expr) => {
        $describe.debug(
            $crate::__private::DebugProbe::<$class>(::core::marker::PhantomData).__as_debug(),
        )
    };
}
