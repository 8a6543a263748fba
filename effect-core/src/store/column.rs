//! The instances of one class, with their fields, in attach order.

use super::Slot;
use super::pool::Pool;
use super::record::Record;
use crate::model::class::{Class, Shape, is_unit};
use std::any::Any;
use std::ops::{Index, IndexMut};

/// The fields of an effect of a class that the holder of this does not know.
pub(crate) type Boxed = Box<dyn Any + Send + Sync>;

/// Fields on their way into a column. Erasing their type keeps one copy of the attach code for
/// each world, not one for each class.
pub(crate) enum Payload<'a> {
    /// An `Option<C>` to take from.
    Take(&'a mut dyn Any),
    /// A `C` to clone.
    Copy(&'a dyn Any),
}

const OWN_CLASS: &str = "a column holds, and is given, only its own class";

impl Payload<'_> {
    #[inline]
    pub(crate) fn take<C: Class>(&mut self) -> C {
        match self {
            Payload::Take(value) => value.downcast_mut().and_then(Option::take),
            Payload::Copy(value) => value.downcast_ref().cloned(),
        }
        .expect(OWN_CLASS)
    }

    pub(crate) fn boxed<C: Class>(&mut self) -> Boxed {
        Box::new(self.take::<C>())
    }
}

/// A `Vec<Option<C>>` beside the rows. A dead row's value is `None`.
pub(crate) trait Values: Any + Send + Sync {
    fn add(&mut self, payload: &mut Payload);
    fn at(&self, at: usize) -> &dyn Any;
    fn at_mut(&mut self, at: usize) -> &mut dyn Any;
    fn vacate(&mut self, at: usize);
    fn compact(&mut self);
    /// Values for an empty column of the same class.
    fn fresh(&self) -> Box<dyn Values>;
    fn copy(&self) -> Box<dyn Values>;
    fn copy_into(&self, target: &mut Box<dyn Values>);
}

impl<C: Class> Values for Vec<Option<C>> {
    fn add(&mut self, payload: &mut Payload) {
        self.push(Some(payload.take()));
    }

    fn at(&self, at: usize) -> &dyn Any {
        self[if is_unit::<C>() { 0 } else { at }].as_ref().expect(OWN_CLASS)
    }

    fn at_mut(&mut self, at: usize) -> &mut dyn Any {
        self[if is_unit::<C>() { 0 } else { at }].as_mut().expect(OWN_CLASS)
    }

    fn vacate(&mut self, at: usize) {
        self[at] = None;
    }

    fn compact(&mut self) {
        self.retain(Option::is_some);
        shrink(self);
    }

    fn fresh(&self) -> Box<dyn Values> {
        Box::new(if is_unit::<C>() { self.clone() } else { Vec::new() })
    }

    fn copy(&self) -> Box<dyn Values> {
        Box::new(self.clone())
    }

    fn copy_into(&self, target: &mut Box<dyn Values>) {
        match (&mut **target as &mut dyn Any).downcast_mut::<Self>() {
            Some(same) => same.clone_from(self),
            None => *target = self.copy(),
        }
    }
}

impl Clone for Box<dyn Values> {
    fn clone(&self) -> Self {
        self.copy()
    }

    fn clone_from(&mut self, source: &Self) {
        source.copy_into(self);
    }
}

/// Values for an empty column. A unit class keeps one value, which serves all its instances.
pub(crate) fn new_values<C: Class>(sample: &Payload) -> Box<dyn Values> {
    let sample: Option<&C> = match sample {
        Payload::Take(value) => value.downcast_ref().and_then(Option::as_ref),
        Payload::Copy(value) => value.downcast_ref(),
    };
    Box::new(if is_unit::<C>() { vec![sample.cloned()] } else { Vec::new() })
}

fn shrink<T>(items: &mut Vec<T>) {
    if items.capacity() > 8 * items.len() + 256 {
        items.shrink_to(2 * items.len());
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RowState {
    /// It runs each tick at the table's rate.
    Plain,
    /// It may be resting, paused or scaled.
    Special,
    /// It is unlisted, and its fields wait for `end`.
    Leaving,
    Dead,
}

#[derive(Clone, Copy)]
pub(crate) struct Row<E> {
    pub(crate) entity: E,
    pub(crate) slot: Slot,
    pub(crate) state: RowState,
}

reusing_clone! {
    /// A unit class that is never swept has no rows at all.
    pub(crate) struct Column<E> {
        pub(crate) shape: &'static Shape,
        pub(crate) rows: Vec<Row<E>>,
        pub(crate) values: Box<dyn Values>,
        /// The number by which records know `rows[0]`. Instances of a class tend to end in the
        /// order they came, and then compacting changes this and no record.
        base: u32,
        /// The rows before this are dead.
        pub(crate) first: usize,
        /// The rows from this on were attached during the present tick.
        pub(crate) ready: usize,
        dead: usize,
        busy: bool,
    }
}

impl<E: Copy> Column<E> {
    #[inline]
    pub(crate) fn position(&self, record: &Record<E>) -> usize {
        record.row.wrapping_sub(self.base) as usize
    }

    #[inline]
    pub(crate) fn typed<C: Class>(&self) -> &[Option<C>] {
        (&*self.values as &dyn Any).downcast_ref::<Vec<_>>().expect(OWN_CLASS)
    }

    #[inline]
    pub(crate) fn typed_mut<C: Class>(&mut self) -> &mut [Option<C>] {
        (&mut *self.values as &mut dyn Any).downcast_mut::<Vec<_>>().expect(OWN_CLASS)
    }

    /// The fields at a position.
    #[inline]
    pub(crate) fn value<C: Class>(&self, at: usize) -> &C {
        self.typed()[if is_unit::<C>() { 0 } else { at }].as_ref().expect(OWN_CLASS)
    }

    #[inline]
    pub(super) fn set_state(&mut self, record: &Record<E>, state: RowState) {
        let at = self.position(record);
        self.rows[at].state = state;
    }

    fn skip_dead(&mut self) {
        let rest = self.rows[self.first..].iter();
        self.first += rest.take_while(|row| row.state == RowState::Dead).count();
    }

    #[inline(never)]
    fn compact(&mut self, records: &mut Pool<Record<E>>) {
        self.skip_dead();
        self.base = self.base.wrapping_add(self.first as u32);
        self.rows.drain(..self.first);
        self.ready = self.ready.saturating_sub(self.first);
        if self.dead > self.first {
            let (mut kept, ready) = (0, std::mem::take(&mut self.ready));
            for at in 0..self.rows.len() {
                // Which rows are dead is unpredictable, so this has no branch on it: the write
                // for a dead row goes to the stand-in.
                let row = self.rows[at];
                let lives = row.state != RowState::Dead;
                self.rows[kept] = row;
                records[row.slot * u32::from(lives)].row = self.base.wrapping_add(kept as u32);
                kept += usize::from(lives);
                self.ready += usize::from(lives & (at < ready));
            }
            self.rows.truncate(kept);
        }
        (self.first, self.dead) = (0, 0);
        shrink(&mut self.rows);
        if !self.shape.unit {
            self.values.compact();
        }
    }
}

reusing_clone! {
    /// A column for each class that has been attached.
    pub(crate) struct Columns<E> {
        all: Vec<Column<E>>,
        /// The swept columns that have rows, in the order of the tick.
        pub(crate) busy: Vec<u32>,
        /// The column whose rows must keep their positions, because it is being swept.
        pub(crate) pinned: Option<u32>,
    }
}

impl<E: Copy> Columns<E> {
    pub(super) fn new() -> Self {
        Columns { all: Vec::new(), busy: Vec::new(), pinned: None }
    }

    pub(crate) fn add(&mut self, shape: &'static Shape, values: Box<dyn Values>) -> u32 {
        let (rows, base, first, ready, dead, busy) = (Vec::new(), 0, 0, 0, 0, false);
        self.all.push(Column { shape, rows, values, base, first, ready, dead, busy });
        self.all.len() as u32 - 1
    }

    /// The same columns with no rows, for entities of any type.
    pub(super) fn fresh<F: Copy>(&self) -> Columns<F> {
        let mut fresh = Columns::new();
        self.all.iter().for_each(|column| _ = fresh.add(column.shape, column.values.fresh()));
        fresh
    }

    /// Adds the fields of an instance whose row comes next.
    #[inline]
    pub(super) fn push_value(&mut self, index: u32, payload: &mut Payload) {
        self[index].values.add(payload);
    }

    /// Adds a row, and returns the number by which its record knows it.
    #[inline]
    pub(super) fn push_row(&mut self, index: u32, entity: E, slot: Slot) -> u32 {
        let column = &mut self[index];
        let row = column.base.wrapping_add(column.rows.len() as u32);
        column.rows.push(Row { entity, slot, state: RowState::Plain });
        if !column.busy {
            self.wake(index);
        }
        row
    }

    #[cold]
    fn wake(&mut self, index: u32) {
        self[index].busy = true;
        let shape = self[index].shape;
        if shape.swept {
            let at = self.busy.partition_point(|&other| self[other].shape.rank() < shape.rank());
            self.busy.insert(at, index);
        }
    }

    #[inline]
    pub(super) fn release(&mut self, index: u32, slot: Slot, records: &mut Pool<Record<E>>) {
        let column = &mut self.all[index as usize];
        let at = column.position(&records[slot]);
        column.rows[at].state = RowState::Dead;
        column.dead += 1;
        if !column.shape.unit {
            column.values.vacate(at);
        }
        if 2 * column.dead > column.rows.len() + 32 && self.pinned != Some(index) {
            column.compact(records);
        }
    }

    /// Notes which rows take part in the tick that begins, and sheds rows that would slow it.
    #[inline]
    pub(super) fn begin_tick(&mut self, records: &mut Pool<Record<E>>) {
        self.busy.retain(|&index| {
            let column = &mut self.all[index as usize];
            column.skip_dead();
            let live = column.rows.len() - column.dead;
            if 4 * (column.dead - column.first) > live + 16 || column.dead > live + 32 || live == 0
            {
                column.compact(records);
            }
            column.ready = column.rows.len();
            column.busy = live > 0;
            column.busy
        });
    }
}

impl<E> Index<u32> for Columns<E> {
    type Output = Column<E>;

    #[inline]
    fn index(&self, index: u32) -> &Column<E> {
        &self.all[index as usize]
    }
}

impl<E> IndexMut<u32> for Columns<E> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut Column<E> {
        &mut self.all[index as usize]
    }
}
