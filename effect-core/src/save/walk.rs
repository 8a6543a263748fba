//! Visits the parts of any serialisable value. Checksums, diffs and the search for floats that
//! JSON would lose are each a [`Sink`].

use serde::ser::{self, Serialize, Serializer};
use std::fmt::Display;

pub(super) type Error = serde::de::value::Error;
type Done = Result<(), Error>;

/// A part that has no parts. Integers are widened, so a `usize` is the same on every platform.
#[derive(Clone, Copy)]
pub(super) enum Leaf<'a> {
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    WideSigned(i128),
    WideUnsigned(u128),
    F32(f32),
    F64(f64),
    Char(char),
    Text(&'a str),
    Shown(&'a dyn Display),
    Bytes(&'a [u8]),
    Variant(&'static str),
    /// Whether an `Option`, or a field that can be skipped, has a value.
    Present(bool),
    Len(usize),
}

/// Where a part is within its parent.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Field(&'static str),
    Index(usize),
}

pub(super) trait Sink {
    /// Whether values should take the form that they have in formats that people read.
    const READABLE: bool;
    /// What is set aside while an entry of a map is visited.
    type Outer;

    fn leaf(&mut self, leaf: Leaf);
    fn open_entry(&mut self) -> Self::Outer;
    fn close_entry(&mut self, outer: Self::Outer);

    /// What has come since `open_entry` was the key. The value follows.
    #[inline(always)]
    fn keyed(&mut self, _outer: &Self::Outer) {}

    #[inline(always)]
    fn enter(&mut self, _place: Place) {}

    #[inline(always)]
    fn leave(&mut self) {}
}

/// Fails only if the value's own `Serialize` does.
#[inline(always)]
pub(super) fn walk<T: Serialize + ?Sized>(value: &T, sink: &mut impl Sink) -> Done {
    value.serialize(Walk(sink))
}

struct Walk<'a, S>(&'a mut S);

struct Parts<'a, S: Sink> {
    sink: &'a mut S,
    count: usize,
    /// The length was not known at the start, so it is given at the end.
    owes_len: bool,
    entry: Option<S::Outer>,
}

impl<'a, S: Sink> Walk<'a, S> {
    #[inline(always)]
    fn parts(self, first: Option<Leaf>, owes_len: bool) -> Result<Parts<'a, S>, Error> {
        if let Some(leaf) = first {
            self.0.leaf(leaf);
        }
        Ok(Parts { sink: self.0, count: 0, owes_len, entry: None })
    }
}

macro_rules! leaves {
    ($($method:ident($($arg:tt: $type:ty),*) => $leaf:expr;)*) => {$(
        #[inline(always)]
        fn $method(self, $($arg: $type),*) -> Done {
            self.0.leaf($leaf);
            Ok(())
        }
    )*};
}

macro_rules! compounds {
    ($($method:ident($($arg:tt: $type:ty),*) -> $kind:ident = $first:expr, $owes_len:expr;)*) => {$(
        type $kind = Parts<'a, S>;

        #[inline(always)]
        fn $method(self, $($arg: $type),*) -> Result<Parts<'a, S>, Error> {
            self.parts($first, $owes_len)
        }
    )*};
}

type Name = &'static str;

impl<'a, S: Sink> Serializer for Walk<'a, S> {
    type Ok = ();
    type Error = Error;

    leaves! {
        serialize_bool(value: bool) => Leaf::Bool(value);
        serialize_i8(value: i8) => Leaf::Signed(value.into());
        serialize_i16(value: i16) => Leaf::Signed(value.into());
        serialize_i32(value: i32) => Leaf::Signed(value.into());
        serialize_i64(value: i64) => Leaf::Signed(value);
        serialize_i128(value: i128) => Leaf::WideSigned(value);
        serialize_u8(value: u8) => Leaf::Unsigned(value.into());
        serialize_u16(value: u16) => Leaf::Unsigned(value.into());
        serialize_u32(value: u32) => Leaf::Unsigned(value.into());
        serialize_u64(value: u64) => Leaf::Unsigned(value);
        serialize_u128(value: u128) => Leaf::WideUnsigned(value);
        serialize_f32(value: f32) => Leaf::F32(value);
        serialize_f64(value: f64) => Leaf::F64(value);
        serialize_char(value: char) => Leaf::Char(value);
        serialize_str(value: &str) => Leaf::Text(value);
        serialize_bytes(value: &[u8]) => Leaf::Bytes(value);
        serialize_none() => Leaf::Present(false);
        serialize_unit_variant(_: Name, _: u32, variant: Name) => Leaf::Variant(variant);
    }

    compounds! {
        serialize_seq(len: Option<usize>) -> SerializeSeq = len.map(Leaf::Len), len.is_none();
        serialize_map(len: Option<usize>) -> SerializeMap = len.map(Leaf::Len), len.is_none();
        serialize_tuple(_: usize) -> SerializeTuple = None, false;
        serialize_tuple_struct(_: Name, _: usize) -> SerializeTupleStruct = None, false;
        serialize_struct(_: Name, _: usize) -> SerializeStruct = None, false;
        serialize_tuple_variant(_: Name, _: u32, variant: Name, _: usize)
            -> SerializeTupleVariant = Some(Leaf::Variant(variant)), false;
        serialize_struct_variant(_: Name, _: u32, variant: Name, _: usize)
            -> SerializeStructVariant = Some(Leaf::Variant(variant)), false;
    }

    #[inline(always)]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.0.leaf(Leaf::Present(true));
        value.serialize(self)
    }

    #[inline(always)]
    fn serialize_unit(self) -> Done {
        Ok(())
    }

    #[inline(always)]
    fn serialize_unit_struct(self, _: Name) -> Done {
        Ok(())
    }

    #[inline(always)]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Done {
        value.serialize(self)
    }

    #[inline(always)]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Done {
        self.0.leaf(Leaf::Variant(variant));
        value.serialize(self)
    }

    fn collect_str<T: Display + ?Sized>(self, value: &T) -> Done {
        self.0.leaf(Leaf::Shown(&value));
        Ok(())
    }

    #[inline(always)]
    fn is_human_readable(&self) -> bool {
        S::READABLE
    }
}

impl<S: Sink> Parts<'_, S> {
    #[inline(always)]
    fn part<T: Serialize + ?Sized>(&mut self, place: Place, value: &T) -> Done {
        self.count += 1;
        self.sink.enter(place);
        walk(value, self.sink)?;
        self.sink.leave();
        Ok(())
    }
}

macro_rules! parts {
    ($($kind:ident),* => $methods:tt) => {$( parts!(@one $kind $methods); )*};
    (@one $kind:ident { $($methods:tt)* }) => {
        impl<S: Sink> ser::$kind for Parts<'_, S> {
            type Ok = ();
            type Error = Error;

            $($methods)*

            #[inline(always)]
            fn end(self) -> Done {
                if self.owes_len {
                    self.sink.leaf(Leaf::Len(self.count));
                }
                Ok(())
            }
        }
    };
}

parts!(SerializeSeq, SerializeTuple => {
    #[inline(always)]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        self.part(Place::Index(self.count), value)
    }
});

parts!(SerializeTupleStruct, SerializeTupleVariant => {
    #[inline(always)]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        self.part(Place::Index(self.count), value)
    }
});

parts!(SerializeStruct, SerializeStructVariant => {
    #[inline(always)]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: Name, value: &T) -> Done {
        self.part(Place::Field(name), value)
    }

    #[inline(always)]
    fn skip_field(&mut self, name: Name) -> Done {
        self.part(Place::Field(name), &None::<()>)
    }
});

parts!(SerializeMap => {
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Done {
        self.count += 1;
        let outer = self.entry.insert(self.sink.open_entry());
        walk(key, self.sink)?;
        self.sink.keyed(outer);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        walk(value, self.sink)?;
        self.entry.take().into_iter().for_each(|outer| self.sink.close_entry(outer));
        Ok(())
    }
});
