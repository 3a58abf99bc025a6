//! An image's two main colours, and the shades between them that smoothing makes.

use std::collections::BTreeMap;

use super::bitmap::{Bitmap, Colours, sampled_counts, spread};
use crate::read::grid::Code;

/// A colour further than this from every mix of the main ones is a mark of its own.
const OFF_THE_LINE: f64 = 45.0;
/// A shade as near as this to one main colour has none of the other.
const NOISE: f32 = 0.12;
/// How much of each sampled row or column is looked at.
const SAMPLE_LEN: usize = 2048;

pub(super) struct Tones {
    /// The commonest colour, and the common one that differs from it most.
    pub(super) main: [Code; 2],
    /// For each code: how far it is from the first main colour to the second, from 0 to 1. `None` for a mark.
    mix: [Option<f32>; 256],
}

/// How long the runs of the two main colours are.
pub(super) struct Runs {
    /// For each colour that has any, the shortest length that is common: a wall's or a corridor's width.
    pub(super) usual: [usize; 2],
    pub(super) has_single_pixels: bool,
}

impl Tones {
    pub(super) fn of(bitmap: &Bitmap) -> Option<Self> {
        let colour = |code: Code| bitmap.colours[usize::from(code)];
        let first = sampled_counts(&bitmap.pixels).first()?.0;
        // Thin walls may cover less of the image than a mark does, but they cross far more of its rows.
        let mut runs = [0; 256];
        for row in spread(bitmap.height()) {
            bitmap
                .pixels
                .row(row)
                .chunk_by(|a, b| a == b)
                .take(SAMPLE_LEN)
                .for_each(|run| runs[usize::from(run[0])] += 1);
        }
        runs[usize::from(first)] = 0;
        let most = runs.iter().copied().max().filter(|&most| most > 0)?;
        let common = (0..=Code::MAX).filter(|&code| 5 * runs[usize::from(code)] >= most);
        let second = common.max_by_key(|&code| colour(code).distance(colour(first)) as u32)?;
        let line = colour(second).minus(colour(first));
        let mix = bitmap.colours.map(|shade| {
            let offset = shade.minus(colour(first));
            let along = dot(offset, line) / dot(line, line);
            let aside = (dot(offset, offset) - along * along * dot(line, line))
                .max(0.0)
                .sqrt();
            (aside <= OFF_THE_LINE).then_some(along.clamp(0.0, 1.0) as f32)
        });
        Some(Self {
            main: [first, second],
            mix,
        })
    }

    /// Which main colour a pixel is nearer to. `None` for a mark.
    pub(super) fn side(&self, code: Code) -> Option<usize> {
        self.mix[usize::from(code)].map(|mix| usize::from(mix >= 0.45))
    }

    /// How much of a pixel is the main colour `side`, the rest being the other one and perhaps a mark beside it.
    pub(super) fn share(
        &self,
        colours: &Colours,
        code: Code,
        side: usize,
        mark: Option<Code>,
    ) -> f32 {
        let of_three = |mark: Code| {
            let from_floor = |code: Code| {
                colours[usize::from(code)].minus(colours[usize::from(self.main[1 - side])])
            };
            let [pixel, wall, mark] = [code, self.main[side], mark].map(from_floor);
            // Least squares for pixel = a * wall + b * mark.
            let weight = |own, other| {
                let scale = dot(own, own) * dot(other, other) - dot(own, other).powi(2);
                (dot(pixel, own) * dot(other, other) - dot(pixel, other) * dot(own, other)) / scale
            };
            let (a, b) = (weight(wall, mark), weight(mark, wall));
            let rest =
                [0, 1, 2].map(|channel| pixel[channel] - a * wall[channel] - b * mark[channel]);
            let is_a_mix = dot(rest, rest).sqrt() <= OFF_THE_LINE && b > -0.1;
            is_a_mix.then_some(a.clamp(0.0, 1.0) as f32)
        };
        let of_two =
            || self.mix[usize::from(code)].map(|mix| if side == 1 { mix } else { 1.0 - mix });
        mark.and_then(of_three)
            .or_else(of_two)
            .filter(|&share| share > NOISE)
            .unwrap_or(0.0)
    }

    pub(super) fn runs(&self, bitmap: &Bitmap) -> Runs {
        let middle =
            |len: usize| len.saturating_sub(SAMPLE_LEN) / 2..len.min((len + SAMPLE_LEN) / 2);
        let pixels = &bitmap.pixels;
        let rows = spread(pixels.rows).map(|row| pixels.row(row)[middle(pixels.cols)].to_vec());
        let cols = spread(pixels.cols).map(|col| {
            middle(pixels.rows)
                .map(|row| pixels.row(row)[col])
                .collect()
        });
        let mut counts = [BTreeMap::new(), BTreeMap::new()];
        for line in rows.chain(cols) {
            let runs: Vec<_> = line
                .chunk_by(|&a, &b| self.side(a) == self.side(b))
                .map(|run| (self.side(run[0]), run.len()))
                .collect();
            // A run that ends at the edge may be cut short, and one that ends at a mark may go on under it.
            for window in runs.windows(3) {
                if let [(Some(_), _), (Some(side), len), (Some(_), _)] = *window {
                    *counts[side].entry(len).or_insert(0) += 1;
                }
            }
        }
        let usual = counts.each_ref().map(shortest_common);
        Runs {
            usual: [usual[0].or(usual[1]), usual[1].or(usual[0])].map(|len| len.unwrap_or(3)),
            has_single_pixels: counts.iter().all(BTreeMap::is_empty)
                || counts.iter().any(|it| it.contains_key(&1)),
        }
    }
}

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The shortest length that is at least a quarter as common as the commonest.
fn shortest_common(counts: &BTreeMap<usize, usize>) -> Option<usize> {
    let most = counts.values().max()?;
    counts
        .iter()
        .find(|&(_, count)| 4 * count >= *most)
        .map(|(&len, _)| len)
}
