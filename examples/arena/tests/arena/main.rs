//! The arena, driven through its window.

mod editing;
mod playing;
mod rendering;
mod window;

use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use window::Window;

/// With no renderer, and tall enough for every list to show whole.
fn open(arguments: &[&str]) -> Window {
    Window::open(Harness::builder().with_size([1400.0, 1400.0]), arguments)
}

impl Window {
    /// Every label that contains `text`.
    fn labels(&self, text: &str) -> Vec<String> {
        let nodes = self.0.query_all_by_label_contains(text);
        nodes.filter_map(|node| node.accesskit_node().label().or(node.value())).collect()
    }

    #[track_caller]
    fn shows(&self, text: &str) {
        assert!(!self.labels(text).is_empty(), "no {text:?} in {:#?}", self.labels(""));
    }

    #[track_caller]
    fn hides(&self, text: &str) {
        assert_eq!(self.labels(text), [""; 0]);
    }
}
