use effect_vfx::{Footprint, Gallery, Point, Shape};

pub(crate) fn gallery() -> Gallery {
    serde_saphyr::from_str(Gallery::YAML).unwrap()
}

/// Every shape, and the awkward cones, off the origin and at several facings. All lie within 12 of the origin.
pub(crate) fn footprints() -> Vec<Footprint> {
    let cones = [8.0, 180.0, 270.0, 360.0].map(|angle| Shape::Cone { radius: 6.0, angle });
    let shapes = gallery().shapes.into_iter().map(|row| row.show.shape).chain(cones);
    shapes
        .flat_map(|shape| {
            [0.0, 37.0, -110.0].map(|facing| shape.clone().at(Point::new(1.3, -0.7)).facing(facing))
        })
        .collect()
}
