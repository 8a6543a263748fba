//! How generated code describes a class. Each method wraps one of the user's in the code that calls it.

use super::cx::Cx;
use super::events::EffectEvent;
use super::invoke::Sample;
use super::sweep;
use crate::model::Map;
use crate::model::class::{Class, Shape, is_unit};
use crate::model::configure::{Configured, Overrides};
use crate::model::id::Location;
use crate::model::mark::Mark;
use crate::model::outcome::End;
use crate::model::problems::Problems;
use crate::model::tag::Tag;
use crate::store::column::new_values;
use crate::table::class::{Callback, Cast, ClassInfo, Listener, Run, RunHook, Sweep};
use crate::table::draw::DrawCx;
use crate::table::instance::Instance;
use crate::table::on::Stat;
use crate::table::world::EffectWorld;
use std::any::{Any, TypeId};
use std::marker::PhantomData;
use std::sync::{LazyLock, Mutex, PoisonError};

/// A class that runs in the world `W`. `#[effect]` implements this.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an effect of the world `{W}`",
    note = "an effect belongs to the world that its `Cx<...>` or `world = ...` names",
    note = "a struct becomes an effect when an `impl` block of it is marked `#[effect(...)]`",
    note = "a catalog's template is attached with `apply_effect(entity, &template)`"
)]
pub trait Effect<W: EffectWorld>: Class {
    #[doc(hidden)]
    fn describe() -> Describe<W, Self>;
}

/// The description of a class, which is built on first use and kept for the life of the program.
pub(crate) fn class_of<W: EffectWorld, C: Effect<W>>() -> &'static ClassInfo<W> {
    remembered(TypeId::of::<(W, C)>(), || Box::new(C::describe().finish()))
        .downcast_ref()
        .expect("a class is filed under its own world")
}

type Erased = dyn Any + Send + Sync;

fn remembered(key: TypeId, make: fn() -> Box<Erased>) -> &'static Erased {
    static KNOWN: LazyLock<Mutex<Map<TypeId, &'static Erased>>> = LazyLock::new(Mutex::default);
    let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&class) = known().get(&key) {
        return class;
    }
    // Made outside the lock, since option values are the user's own expressions.
    let made = make();
    *known().entry(key).or_insert_with(|| Box::leak(made))
}

/// The options of an attribute.
pub type Options = Configured<()>;

/// Builds the description of the class `C`.
pub struct Describe<W: EffectWorld, C> {
    pub(crate) info: ClassInfo<W>,
    options: Overrides,
    class: PhantomData<C>,
}

/// The bounds of every method that is handed to [`Describe`].
pub trait Method: Send + Sync + 'static {}

impl<F: Send + Sync + 'static> Method for F {}

#[doc(hidden)]
impl<W: EffectWorld, C: Class> Describe<W, C> {
    pub fn new(name: &'static str, location: Location) -> Self {
        let shape = Shape {
            name,
            location,
            mark: Mark::of::<C>(),
            order: 0,
            traits: Vec::new(),
            listens: Vec::new(),
            swept: false,
            unit: is_unit::<C>(),
            has_start: false,
            has_end: false,
            has_periodic: false,
            has_reapply: false,
        };
        let info = ClassInfo {
            preset: Overrides::default().into_preset(&shape),
            shape,
            active: false,
            passive: true,
            formerly: Vec::new(),
            start: None,
            periodic: None,
            reapply: None,
            end: None,
            update: None,
            late_update: None,
            draw: None,
            hooks: Vec::new(),
            modifiers: Vec::new(),
            casts: Vec::new(),
            as_debug: None,
            check: None,
            #[cfg(feature = "serde")]
            codec: Default::default(),
            #[cfg(feature = "serde")]
            hash_column: None,
            new_values: new_values::<C>,
            boxed: |payload| payload.boxed::<C>(),
        };
        let class = Describe { info, options: Overrides::default(), class: PhantomData };
        class.read_as::<C>(|this| this, |this| this)
    }

    fn finish(self) -> ClassInfo<W> {
        let mut info = self.info;
        info.shape.swept = info.update.is_some() | info.late_update.is_some() | info.draw.is_some();
        (info.shape.has_start, info.shape.has_end) = (info.start.is_some(), info.end.is_some());
        info.shape.has_periodic = info.periodic.is_some();
        info.shape.has_reapply = info.reapply.is_some();
        info.preset = self.options.into_preset(&info.shape);
        info
    }

    pub fn order(mut self, order: i32) -> Self {
        self.info.shape.order = order;
        self
    }

    /// Without this a class is passive only.
    pub fn active(mut self, passive_too: bool) -> Self {
        (self.info.active, self.info.passive) = (true, passive_too);
        self
    }

    pub fn formerly(mut self, name: &'static str) -> Self {
        self.info.formerly.push(name);
        self
    }

    pub fn check(mut self, check: fn(&C, &mut Problems)) -> Self {
        self.info.check = Some(Box::new(move |fields, problems| {
            fields.downcast_ref().into_iter().for_each(|fields| check(fields, problems));
        }));
        self
    }

    pub fn options(mut self, options: fn(Options) -> Options) -> Self {
        self.options = options(Configured::new(())).overrides;
        self
    }

    pub fn cast<X: Tag + ?Sized>(
        mut self,
        shared: fn(&C) -> &X,
        unique: fn(&mut C) -> &mut X,
    ) -> Self {
        self.info.shape.traits.push(X::tag_ref());
        self.read_as(shared, unique)
    }

    fn read_as<X: ?Sized + 'static>(
        mut self,
        shared: fn(&C) -> &X,
        unique: fn(&mut C) -> &mut X,
    ) -> Self {
        self.info.casts.push(Box::new(Cast::<X> {
            shared: Box::new(move |fields| fields.downcast_ref().map(shared)),
            unique: Box::new(move |fields| fields.downcast_mut().map(unique)),
        }));
        self
    }

    fn once<const WRITES: bool>(
        method: impl Fn(&mut C, &mut Cx<W>) + Method,
    ) -> Option<Callback<Run<W>>> {
        let sample = Sample::new();
        Some(Callback {
            writes: WRITES,
            run: Box::new(move |world, call| sample.invoke::<W, WRITES>(world, call, &method)),
        })
    }

    fn each<const WRITES: bool>(
        method: impl Fn(&mut C, &mut Cx<W>) + Method,
    ) -> Option<Box<Sweep<W>>> {
        Some(Box::new(move |world, column| sweep::sweep::<W, C, WRITES>(world, column, &method)))
    }

    pub fn start<const WRITES: bool>(
        mut self,
        method: impl Fn(&mut C, &mut Cx<W>) + Method,
    ) -> Self {
        self.info.start = Self::once::<WRITES>(method);
        self
    }

    pub fn periodic<const WRITES: bool>(
        mut self,
        method: impl Fn(&mut C, &mut Cx<W>) + Method,
    ) -> Self {
        self.info.periodic = Self::once::<WRITES>(method);
        self
    }

    pub fn update<const WRITES: bool>(
        mut self,
        method: impl Fn(&mut C, &mut Cx<W>) + Method,
    ) -> Self {
        self.info.update = Self::each::<WRITES>(method);
        self
    }

    pub fn late_update<const WRITES: bool>(
        mut self,
        method: impl Fn(&mut C, &mut Cx<W>) + Method,
    ) -> Self {
        self.info.late_update = Self::each::<WRITES>(method);
        self
    }

    pub fn end<const WRITES: bool>(
        mut self,
        method: impl Fn(&mut C, &mut Cx<W>, End) + Method,
    ) -> Self {
        let sample = Sample::new();
        self.info.end = Some(Callback {
            writes: WRITES,
            run: Box::new(move |world, call, why| {
                sample.invoke::<W, WRITES>(world, call, |this, cx| method(this, cx, why))
            }),
        });
        self
    }

    pub fn reapply<const WRITES: bool>(
        mut self,
        method: impl Fn(&mut C, &mut Cx<W>, C) + Method,
    ) -> Self {
        let sample = Sample::new();
        self.info.reapply = Some(Callback {
            writes: WRITES,
            run: Box::new(move |world, call, incoming| {
                let incoming = incoming.take();
                sample.invoke::<W, WRITES>(world, call, |this, cx| method(this, cx, incoming))
            }),
        });
        self
    }

    pub fn draw(mut self, method: impl Fn(&C, &mut DrawCx<W>) + Method) -> Self {
        self.info.draw = Some(Box::new(move |pass, column| sweep::draw(pass, column, &method)));
        self
    }

    pub fn hook<const WRITES: bool, E: EffectEvent>(
        mut self,
        priority: i32,
        method: impl Fn(&mut C, &mut Cx<W>, &mut E) + Method,
    ) -> Self {
        let sample = Sample::new();
        let run: Box<RunHook<W>> = Box::new(move |world, call, event| {
            sample.invoke::<W, WRITES>(world, call, |this, cx| {
                event.downcast_mut().into_iter().for_each(|event| method(this, cx, event));
            })
        });
        let mark = self.listen(Mark::of_value::<E>().hooking(), self.info.hooks.len());
        if E::BUILT_IN {
            self.listen(Mark::WATCHES, 0);
        }
        let callback = Callback { writes: WRITES, run };
        self.info.hooks.push(Listener { mark, priority, callback });
        self
    }

    pub fn modifier<S: Stat>(
        mut self,
        priority: i32,
        method: impl Fn(&C, Instance<W>, &mut S) + Method,
    ) -> Self {
        let mark = self.listen(Mark::of_value::<S>().modifying(), self.info.modifiers.len());
        let sample = Sample::new();
        self.info.modifiers.push(Listener {
            mark,
            priority,
            callback: Callback {
                writes: false,
                run: Box::new(move |table, slot, value| {
                    let Some(value) = value.downcast_mut() else { return };
                    method(sample.fields(|| table, slot), Instance::at(table, slot), value);
                }),
            },
        });
        self
    }

    fn listen(&mut self, mark: Mark, number: usize) -> Mark {
        let shape = &mut self.info.shape;
        assert!(number < 256, "`{}` has more than 256 hooks or modifiers; split it", shape.name);
        if !shape.listens.contains(&mark) {
            shape.listens.push(mark);
        }
        mark
    }
}
