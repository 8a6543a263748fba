use std::sync::Arc;

use crate::point::sin_cos;
use crate::problem::Checks;
use crate::{Point, Problem};

pub(crate) type Triangle = [[f32; 3]; 3];

/// A handle to triangles that can glow. Clones share them.
///
/// Dropping the last handle frees them, and a renderer gives up its copy when it next prepares a frame.
/// A draw list holds a handle until its next [`begin`](crate::DrawList::begin).
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh(pub(crate) Arc<Vec<Triangle>>);

impl Mesh {
    /// The most triangles that a mesh may have. Each is shaded with its whole halo, so give a detailed
    /// model a coarse stand-in.
    pub const MAX_TRIANGLES: usize = 65_536;

    /// A mesh from `[x, y, z]` positions and three indices for each triangle, counter-clockwise from outside.
    ///
    /// # Errors
    ///
    /// The first index or position that cannot be used.
    pub fn new(positions: &[[f32; 3]], indices: &[u32]) -> Result<Self, Problem> {
        let mut checks = Checks::default();
        let (count, limit) = (indices.len(), Self::MAX_TRIANGLES);
        if count % 3 != 0 || count / 3 > limit {
            checks.fail(
                "indices",
                format!(
                    "must be three for each of at most {limit} triangles, but there are {count}"
                ),
            );
        } else if let Some(i) = indices.iter().position(|&index| index as usize >= positions.len())
        {
            let message = format!(
                "must be below the number of positions ({}), but is {}",
                positions.len(),
                indices[i]
            );
            checks.fail(&format!("indices[{i}]"), message);
        } else if let Some(i) =
            positions.iter().position(|position| !position.iter().all(|v| v.is_finite()))
        {
            checks.fail(
                &format!("positions[{i}]"),
                format!("must be finite, but is {:?}", positions[i]),
            );
        }
        checks.0.pop().map_or_else(|| Ok(Self::indexed(positions, indices)), Err)
    }

    /// A sword three units long, held at the origin and pointing north: a stand-in for a game's own weapon.
    pub fn sword() -> Self {
        let (mut positions, mut indices) = (Vec::new(), Vec::new());
        // Each part is a run of diamond cross-sections: (z, half width, half thickness).
        let blade = [(-2.5, 0.0, 0.0), (-2.05, 0.2, 0.08), (-0.3, 0.15, 0.08)];
        let guard = [(-0.38, 0.0, 0.0), (-0.27, 0.55, 0.12), (-0.12, 0.0, 0.0)];
        let grip = [(-0.2, 0.06, 0.06), (0.26, 0.06, 0.06), (0.37, 0.14, 0.12), (0.5, 0.0, 0.0)];
        for part in [&blade[..], &guard, &grip] {
            for (section, &(z, x, y)) in part.iter().enumerate() {
                let first = positions.len() as u32;
                positions.extend([[x, 0.0, z], [0.0, y, z], [-x, 0.0, z], [0.0, -y, z]]);
                if section > 0 {
                    let sides = (0..4).map(|side| (first + side, first + (side + 1) % 4));
                    indices.extend(sides.flat_map(|(a, b)| [a - 4, b - 4, b, a - 4, b, a]));
                }
            }
        }
        Self::indexed(&positions, &indices)
    }

    /// This mesh with its origin at `[x, y, z]`, turned to `facing` in degrees clockwise from north.
    pub fn placed(&self, [x, y, z]: [f32; 3], facing: f32) -> PlacedMesh {
        let [east, south] =
            [Point::new(1.0, 0.0), Point::new(0.0, 1.0)].map(|axis| axis.turned(sin_cos(facing)));
        let transform = [
            [east.x, 0.0, east.z, 0.0],
            [0.0, 1.0, 0.0, 0.0],
            [south.x, 0.0, south.z, 0.0],
            [x, y, z, 1.0],
        ];
        PlacedMesh { mesh: self.clone(), transform }
    }

    fn indexed(positions: &[[f32; 3]], indices: &[u32]) -> Self {
        let triangles = indices
            .chunks_exact(3)
            .map(|corners| [0, 1, 2].map(|i| positions[corners[i] as usize]));
        Self(Arc::new(triangles.collect()))
    }
}

/// A mesh and where it is in the world.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedMesh {
    /// The triangles.
    pub mesh: Mesh,
    /// The columns of the affine matrix from the mesh's space to the world.
    pub transform: [[f32; 4]; 4],
}
