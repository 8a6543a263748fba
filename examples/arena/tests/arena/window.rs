//! The arena in a harness, worked through its labels as a person would work it.

use arena::{Arena, Options};
use clap::Parser;
use eframe::egui::accesskit::Role;
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, HarnessBuilder};

pub(crate) struct Window(pub(crate) Harness<'static, Arena>);

impl Window {
    /// Opens paused. Each frame takes a quarter of a second, which is eight ticks.
    pub(crate) fn open(harness: HarnessBuilder<Arena>, arguments: &[&str]) -> Self {
        let options = Options::parse_from(["arena", "--paused"].iter().chain(arguments));
        let mut window = Window(harness.build_eframe(|context| Arena::new(context, options)));
        window.settle();
        window
    }

    pub(crate) fn settle(&mut self) {
        self.0.run_steps(3);
    }

    /// Presses a button in one frame, with no pointer left behind to raise a tooltip.
    pub(crate) fn press(&mut self, label: &str) {
        self.0.get_by_role_and_label(Role::Button, label).click_accesskit();
        self.0.run_steps(2);
    }

    /// The tick on show, and the last that is recorded.
    pub(crate) fn ticks(&self) -> (u64, u64) {
        let labels = self.0.query_all_by_label_contains("Tick ").filter_map(|label| label.value());
        let mut read = labels.filter_map(|text| {
            let (now, last) = text.strip_prefix("Tick ")?.split_once(" of ")?;
            Some((now.parse().ok()?, last.parse().ok()?))
        });
        read.next().expect("the page shows its tick")
    }

    pub(crate) fn scrub(&mut self, tick: u64) {
        self.0.get_by_label("Scrub").set_value_accesskit(tick as f64);
        self.settle();
    }

    /// Plays until `tick`, and stops exactly there.
    pub(crate) fn play_to(&mut self, tick: u64) {
        self.press("Play");
        self.0.run_steps(tick.saturating_sub(self.ticks().0).div_ceil(8) as usize);
        self.press("Pause");
        self.scrub(tick);
        assert_eq!(self.ticks().0, tick);
    }

    pub(crate) fn apply(&mut self, template: &str, unit: &str) {
        for (list, item) in [("Template", template), ("Unit", unit)] {
            self.0.get_by_label(list).click_accesskit();
            self.settle();
            // The inspector may have a card of the same name.
            let across = self.0.get_by_label(list).rect().x_range();
            let listed =
                self.0.get_all_by_label(item).find(|it| across.contains(it.rect().center().x));
            listed.expect("it is listed").click_accesskit();
            self.settle();
            self.0.key_press(eframe::egui::Key::Escape);
        }
        self.press("Apply");
    }
}
