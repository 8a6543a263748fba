//! One class for each way in which the table stores or calls a class.

use super::Key;
use super::real::Real;
use crate::property::script::{Haggle, haggle, improvise, mix};
use crate::property::shared::*;
use effect_core::prelude::*;
use serde::{Deserialize, Serialize};

macro_rules! valued {
    ($($class:ident($field:ty)),*) => {$(
        #[derive(Clone, Serialize, Deserialize)]
        pub struct $class(pub $field);

        impl Valued for $class {
            fn value(&self) -> u64 {
                *std::borrow::Borrow::<u64>::borrow(&self.0)
            }

            fn bump(&mut self) {
                *std::borrow::BorrowMut::<u64>::borrow_mut(&mut self.0) += 1;
            }
        }
    )*};
}

valued!(Full(u64), Writer(u64), Heap(Box<u64>), Joiner(u64), Plain(u64));

fn called(cx: &mut Cx<Real>, what: &'static str, value: u64, detail: u64) {
    let state = u64::from(cx.stacks()) * 2 + u64::from(cx.is_live());
    let facts = [cx.id().get(), value, state, detail];
    improvise(cx.world, what, cx.entity.index(), facts);
}

fn updated(cx: &mut Cx<Real>, what: &'static str, value: u64) {
    called(cx, what, value, (cx.dt * 32.0).to_bits().into());
}

#[effect(active, passive, tags(dyn Valued))]
impl Full {
    fn start(&self, cx: &mut Cx<Real>) {
        called(cx, "start", self.0, 0);
    }

    fn update(&self, cx: &mut Cx<Real>) {
        updated(cx, "update", self.0);
    }

    fn late_update(&self, cx: &mut Cx<Real>) {
        updated(cx, "late_update", self.0);
    }

    fn periodic(&self, cx: &mut Cx<Real>) {
        called(cx, "periodic", self.0, 0);
    }

    fn end(&self, cx: &mut Cx<Real>, why: End) {
        called(cx, "end", self.0, why as u64);
    }

    fn draw(&self, cx: &mut DrawCx<Real>) {
        cx.canvas.push(cx.instance().id().get());
    }

    #[hook]
    fn hit(&self, cx: &mut Cx<Real>, hit: &mut Hit) {
        hit.0 = mix(hit.0, cx.id().get());
        called(cx, "hit", self.0, 0);
    }

    #[modifier(priority = 1)]
    fn might(&self, this: Instance<Real>, might: &mut Might) {
        might.0 = mix(might.0, this.id().get() + self.0);
    }
}

#[effect(active, passive, order = -1, tags(dyn Valued))]
impl Writer {
    fn start(&mut self, cx: &mut Cx<Real>) {
        self.bump();
        called(cx, "start", self.0, 0);
    }

    fn update(&mut self, cx: &mut Cx<Real>) {
        self.bump();
        updated(cx, "update", self.0);
    }

    fn end(&mut self, cx: &mut Cx<Real>, why: End) {
        self.bump();
        called(cx, "end", self.0, why as u64);
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Ticker;

#[effect(active, passive)]
impl Ticker {
    fn update(&self, cx: &mut Cx<Real>) {
        updated(cx, "update", 0);
    }

    fn late_update(&self, cx: &mut Cx<Real>) {
        updated(cx, "late_update", 0);
    }

    fn draw(&self, cx: &mut DrawCx<Real>) {
        cx.canvas.push(cx.instance().id().get());
    }
}

#[effect(active, passive, tags(dyn Valued))]
impl Heap {
    fn late_update(&self, cx: &mut Cx<Real>) {
        updated(cx, "late_update", *self.0);
    }

    fn periodic(&mut self, cx: &mut Cx<Real>) {
        self.bump();
        called(cx, "periodic", *self.0, 0);
    }

    fn end(&self, cx: &mut Cx<Real>, why: End) {
        called(cx, "end", *self.0, why as u64);
    }
}

#[effect(active, passive, tags(dyn Valued))]
impl Joiner {
    fn start(&self, cx: &mut Cx<Real>) {
        called(cx, "start", self.0, 0);
    }

    fn reapply(&mut self, cx: &mut Cx<Real>, incoming: Self) {
        self.bump();
        called(cx, "reapply", self.0, incoming.0);
    }

    fn end(&self, cx: &mut Cx<Real>, why: End) {
        called(cx, "end", self.0, why as u64);
    }

    #[modifier]
    fn might(&self, this: Instance<Real>, might: &mut Might) {
        might.0 = mix(might.0, this.id().get() + self.0);
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Watcher;

/// Returns whether to cancel.
fn bargain(
    cx: &mut Cx<Real>,
    what: &'static str,
    target: Key,
    (stacks, duration): (&mut u32, &mut Span),
) -> bool {
    called(cx, what, (*stacks).into(), target.index() as u64);
    match haggle(&mut cx.world.director) {
        Haggle::Nothing => {}
        Haggle::Cancel => return true,
        Haggle::OneStackLess => *stacks -= 1,
        Haggle::Duration(time) => *duration = time.span(),
    }
    false
}

#[effect(active, passive)]
impl Watcher {
    #[hook(priority = -1)]
    fn hit(&self, cx: &mut Cx<Real>, hit: &mut Hit) {
        hit.0 = mix(hit.0, cx.id().get());
        called(cx, "hit", 0, 0);
    }

    #[hook]
    fn inflicting(&self, cx: &mut Cx<Real>, event: &mut Inflicting) {
        let target = event.target(cx);
        if bargain(cx, "inflicting", target, (&mut event.stacks, &mut event.duration)) {
            event.cancel();
        }
    }

    #[hook]
    fn receiving(&self, cx: &mut Cx<Real>, event: &mut Receiving) {
        let target = event.target(cx);
        if bargain(cx, "receiving", target, (&mut event.stacks, &mut event.duration)) {
            event.cancel();
        }
    }

    #[hook]
    fn inflicted(&self, cx: &mut Cx<Real>, event: &Inflicted) {
        called(cx, "inflicted", event.id.get(), event.stacks.into());
    }

    #[hook]
    fn received(&self, cx: &mut Cx<Real>, event: &Received) {
        called(cx, "received", event.id.get(), event.stacks.into());
    }

    #[hook]
    fn counted(&self, cx: &mut Cx<Real>, event: &StacksChanged) {
        called(cx, "counted", event.id.get(), u64::from(event.from) << 32 | u64::from(event.to));
    }
}

#[effect(active, passive, world = Real, tags(dyn Valued))]
impl Plain {}

macro_rules! inert {
    ($($class:ident)*) => {$(
        #[derive(Clone, Serialize, Deserialize)]
        pub struct $class;

        #[effect(active, passive, world = Real)]
        impl $class {}
    )*};
}

inert!(Inert0 Inert1 Inert2 Inert3 Inert4 Inert5 Inert6 Inert7);
