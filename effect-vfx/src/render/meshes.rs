use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Weak};

use crate::Mesh;
use crate::mesh::Triangle;

/// 48 MB, well inside the smallest storage buffer that a device may offer.
const MAX_TRIANGLES: usize = 1 << 20;

/// The triangles of all glowing meshes in one buffer, so that any number of them take one draw call.
#[derive(Default)]
pub(super) struct MeshStore {
    /// By address, which cannot be reused while the weak handle lives.
    resident: HashMap<usize, (Weak<Vec<Triangle>>, Range<usize>)>,
    pub(super) triangles: Vec<[[f32; 4]; 3]>,
    /// Whether the device's copy is out of date.
    pub(super) changed: bool,
    full: bool,
}

impl MeshStore {
    /// Starts over if a mesh was dropped or did not fit. Those still in use come back as they are drawn.
    pub(super) fn sweep(&mut self) {
        if self.full || self.resident.values().any(|(mesh, _)| mesh.strong_count() == 0) {
            self.resident.clear();
            self.triangles.clear();
            self.full = false;
        }
    }

    /// Where the mesh's triangles are, unless there is no room for them.
    pub(super) fn locate(&mut self, Mesh(mesh): &Mesh) -> Option<Range<usize>> {
        let key = Arc::as_ptr(mesh).addr();
        if let Some((_, range)) = self.resident.get(&key) {
            return Some(range.clone());
        }
        let range = self.triangles.len()..self.triangles.len() + mesh.len();
        if range.end > MAX_TRIANGLES {
            self.full = true;
            return None;
        }
        self.triangles.extend(mesh.iter().map(|triangle| triangle.map(|[x, y, z]| [x, y, z, 1.0])));
        self.resident.insert(key, (Arc::downgrade(mesh), range.clone()));
        self.changed = true;
        Some(range)
    }

    pub(super) fn len(&self) -> usize {
        self.resident.len()
    }
}
