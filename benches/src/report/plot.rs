//! The table of workloads as a picture.

use super::workloads::Row;
use super::{Outcome, digits};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::path::Path;

type Figure = fn(&Row) -> Option<f64>;

/// Bars grow from 1 on a logarithmic axis, so a loss points left.
pub fn draw(rows: &[Row], file: &Path) -> Outcome {
    let canvas = SVGBackend::new(file, (820, 400)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&canvas)
        .caption("How many times faster, at 10,000 units", ("sans-serif", 22))
        .margin(16)
        .x_label_area_size(24)
        .build_cartesian_2d((0.1..30_000.0).log_scale(), -(rows.len() as f64)..0.0)?;
    let mut mesh = chart.configure_mesh();
    mesh.disable_y_mesh().max_light_lines(0).x_label_formatter(&|x| format!("{x}×")).draw()?;

    let font = ("sans-serif", 16).into_text_style(&canvas).pos(Pos::new(HPos::Left, VPos::Center));
    let series: [(_, _, _, Figure); 2] = [
        ("than bevy_alchemy", RGBColor(31, 78, 140), 0.12, |row| Some(row.over_alchemy?[1])),
        ("than by hand", RGBColor(240, 160, 60), 0.5, |row| Some(row.over_hand[1])),
    ];
    for (name, color, offset, figure) in series {
        let bars =
            (0..).zip(rows).filter_map(|(at, row)| Some((-f64::from(at) - offset, figure(row)?)));
        let bar = |(top, times)| Rectangle::new([(1.0, top), (times, top - 0.36)], color.filled());
        let key = move |(x, y)| Rectangle::new([(x, y - 6), (x + 14, y + 6)], color.filled());
        chart.draw_series(bars.clone().map(bar))?.label(name).legend(key);
        chart.draw_series(bars.map(|(top, times): (f64, f64)| {
            Text::new(format!("{}×", digits(times)), (times.max(1.0) * 1.1, top - 0.18), &font)
        }))?;
    }
    let name = |(at, row): (i32, &Row)| Text::new(row.name, (0.11, -f64::from(at) - 0.5), &font);
    chart.draw_series((0..).zip(rows).map(name))?;
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::UpperRight).label_font(("sans-serif", 16)).draw()?;
    Ok(canvas.present()?)
}
