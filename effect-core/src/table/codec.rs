//! A class's serde impls, with their types erased.

use crate::model::class::Class;
use crate::store::Store;
use crate::store::column::Boxed;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::any::Any;

/// Views the fields of a class as something to serialise.
pub(crate) type Write = fn(&dyn Any) -> &dyn erased_serde::Serialize;

/// Reads the fields of a class. The box holds the class itself, as `Payload::Copy` wants it.
pub(crate) type Read = fn(&mut dyn erased_serde::Deserializer) -> erased_serde::Result<Boxed>;

/// The sum of the hashes of the fields in one column.
pub(crate) type HashColumn<E> = fn(&Store<E>, u32) -> u64;

/// Each half is there if the class implements its trait.
#[derive(Clone, Copy, Default)]
pub struct Codec {
    pub(crate) write: Option<Write>,
    pub(crate) read: Option<Read>,
}

impl Codec {
    pub(crate) fn writing<C: Class + Serialize>(self) -> Self {
        let write: Write = |fields| fields.downcast_ref::<C>().expect("a class writes only itself");
        Codec { write: Some(write), ..self }
    }

    pub(crate) fn reading<C: Class + DeserializeOwned>(self) -> Self {
        let read: Read = |from| Ok(Box::new(erased_serde::deserialize::<C>(from)?));
        Codec { read: Some(read), ..self }
    }
}
