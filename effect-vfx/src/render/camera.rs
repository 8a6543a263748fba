use glam::camera::rh::{proj::directx, view};
use glam::{Mat4, Vec3};

use crate::Point;

/// Where the scene is seen from: an engine's own two matrices, or one of the constructors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The columns of the matrix from the world to the camera's space.
    pub view: [[f32; 4]; 4],
    /// The columns of the matrix from the camera's space to clip space, with depth from 0 to 1.
    pub projection: [[f32; 4]; 4],
}

impl Camera {
    /// Straight down on `center` without perspective, north up, showing `height` units of ground from top
    /// to bottom. `aspect` is the viewport's width over its height.
    pub fn top_down(center: Point, height: f32, aspect: f32) -> Self {
        let (x, y) = (height * aspect / 2.0, height / 2.0);
        let view =
            view::look_at_mat4(center.raised(500.0).into(), center.raised(0.0).into(), Vec3::NEG_Z);
        Self::from_matrices(view, directx::orthographic(-x, x, -y, y, 0.0, 1000.0))
    }

    /// From `eye` towards `target` in perspective, with a vertical field of view of `fov` degrees.
    /// Looking straight down, north is up.
    pub fn look_at(eye: [f32; 3], target: [f32; 3], fov: f32, aspect: f32) -> Self {
        let up = if eye[0] == target[0] && eye[2] == target[2] { Vec3::NEG_Z } else { Vec3::Y };
        let view = view::look_at_mat4(eye.into(), target.into(), up);
        Self::from_matrices(view, directx::perspective(fov.to_radians(), aspect, 0.5, 2000.0))
    }

    /// Where `position` appears, from `[0, 0]` at the viewport's top left to `[1, 1]` at its bottom
    /// right, unless it is behind the camera. For labels and health bars.
    pub fn project(&self, position: [f32; 3]) -> Option<[f32; 2]> {
        let clip = self.matrix() * Vec3::from(position).extend(1.0);
        (clip.w > 0.0).then(|| [0.5 + 0.5 * clip.x / clip.w, 0.5 - 0.5 * clip.y / clip.w])
    }

    /// The ground that appears at a place in the viewport, given as [`project`](Self::project) gives it,
    /// unless that is sky. For picking with the mouse.
    pub fn ground_at(&self, [u, v]: [f32; 2]) -> Option<Point> {
        // Solves for the x and z that project there. Unprojecting a ray would depend on the direction of depth.
        let matrix = self.matrix().as_dmat4();
        let across = matrix.row(0) - matrix.row(3) * f64::from(2.0 * u - 1.0);
        let down = matrix.row(1) - matrix.row(3) * f64::from(1.0 - 2.0 * v);
        let determinant = across.x * down.z - across.z * down.x;
        let x = (across.z * down.w - across.w * down.z) / determinant;
        let z = (across.w * down.x - across.x * down.w) / determinant;
        let point = Point::new(x as f32, z as f32);
        self.project(point.raised(0.0))
            .filter(|_| point.length_squared().is_finite())
            .map(|_| point)
    }

    fn from_matrices(view: Mat4, projection: Mat4) -> Self {
        Self { view: view.to_cols_array_2d(), projection: projection.to_cols_array_2d() }
    }

    fn matrix(&self) -> Mat4 {
        Mat4::from_cols_array_2d(&self.projection) * Mat4::from_cols_array_2d(&self.view)
    }
}
