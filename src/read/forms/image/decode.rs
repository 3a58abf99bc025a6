//! An image file's bytes as a [`Bitmap`].

use std::cmp::Reverse;
use std::io::Cursor;

use hashbrown::HashMap;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::bitmap::{Bitmap, Colour, Colours, spread};
use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::read::grid::{Code, Symbols};
use crate::read::memory::MemoryCheck;

/// As many as a maze may have cells.
const MAX_PIXELS: u64 = 100_000_000;
/// An image with more shades than this is a photo.
const MAX_SHADES: usize = 30_000;
/// Shades as near as this are one colour, since nobody means them to differ.
const SAME_COLOUR: f64 = 20.0;
/// Once the codes have run out, a shade may go with a colour as far away as this.
const NEAR_COLOUR: f64 = 80.0;
/// A pixel less opaque than this is transparent. A smoothed thin line is only half opaque.
const MIN_ALPHA: u8 = 80;
const CHUNK: usize = 64;

/// Shades near one of the `named` colours get its name.
pub(super) fn decode(
    bytes: &[u8],
    format: ImageFormat,
    named: impl Iterator<Item = Colour>,
    memory: MemoryCheck<'_>,
) -> Result<Bitmap, Diagnostic> {
    let damaged = |error: image::ImageError| {
        Diagnostic::new(format!("the image is damaged: {error}"), "save it again")
    };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = image::Limits::default();
    // The size is checked below, so this only has to leave room for the largest image's 16-bit pixels.
    limits.max_alloc = Some(8 * MAX_PIXELS);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        let cause =
            format!("an image may have 100 million pixels, and this one has {width} x {height}");
        return Err(
            Diagnostic::new(cause, "save it with fewer pixels for each cell")
                .of_kind(ErrorKind::Limit),
        );
    }
    memory(2 * decoder.total_bytes() as usize)?;
    let pixels = Symbols::with_size(height as usize, width as usize, memory)?;
    let mut palette = Palette {
        pixels,
        colours: [Colour::default(); 256],
        codes: Vec::new(),
        shades: HashMap::new(),
    };
    for colour in named {
        palette.add(colour);
    }
    let bitmap = match DynamicImage::from_decoder(decoder).map_err(damaged)? {
        DynamicImage::ImageLuma8(image) => palette.index::<1>(image.into_raw()),
        DynamicImage::ImageRgb8(image) => palette.index::<3>(image.into_raw()),
        image => palette.index::<4>(image.into_rgba8().into_raw()),
    };
    bitmap.ok_or_else(|| {
        let cause =
            "found no maze in this image: it has too many colours, as a photo or a screenshot has";
        Diagnostic::new(
            cause,
            "use an image of the maze alone, as the program that made it saved it",
        )
        .of_kind(ErrorKind::NothingFound)
    })
}

/// Gives each colour a code.
struct Palette {
    pixels: Symbols,
    colours: Colours,
    codes: Vec<Code>,
    shades: HashMap<Colour, Code>,
}

fn colour(pixel: &[u8]) -> Colour {
    match *pixel {
        [_, _, _, ..MIN_ALPHA] => Colour::TRANSPARENT,
        [red, green, blue, ..] => Colour([red, green, blue].map(i32::from)),
        _ => Colour([pixel[0].into(); 3]),
    }
}

impl Palette {
    /// Turns pixels of `N` bytes into codes, in place. `None` if there are too many colours.
    fn index<const N: usize>(mut self, mut bytes: Vec<u8>) -> Option<Bitmap> {
        // The commonest shades come first, so that they are the ones that name their colours.
        let common = self.commonest_shades::<N>(&bytes);
        for shade in &common {
            self.code(colour(shade))?;
        }
        let usual = [common[0], *common.get(1).unwrap_or(&common[0])];
        let usual_codes = [self.code(colour(&usual[0]))?, self.code(colour(&usual[1]))?];
        let (pixel_count, mut done) = (bytes.len() / N, 0);
        while done < pixel_count {
            done = index_usual(&mut bytes, done, usual, usual_codes);
            let mut last = (usual[0], usual_codes[0]);
            for at in done..pixel_count.min(done + CHUNK) {
                let pixel = bytes.as_chunks::<N>().0[at];
                if pixel != last.0 {
                    last = (pixel, self.code(colour(&pixel))?);
                }
                bytes[at] = last.1;
            }
            done += CHUNK;
        }
        bytes.truncate(pixel_count);
        bytes.shrink_to_fit();
        self.pixels.codes = bytes;
        Some(Bitmap {
            pixels: self.pixels,
            colours: self.colours,
            origin: (0, 0),
        })
    }

    fn commonest_shades<const N: usize>(&self, bytes: &[u8]) -> Vec<[u8; N]> {
        let (rows, cols) = self.pixels.size();
        let mut counts: HashMap<[u8; N], usize> = HashMap::new();
        for row in spread(rows) {
            for run in bytes.as_chunks::<N>().0[row * cols..][..cols]
                .chunk_by(|a, b| a == b)
                .take(1024)
            {
                *counts.entry(run[0]).or_default() += run.len();
            }
        }
        let mut shades: Vec<_> = counts.into_iter().collect();
        shades.sort_unstable_by_key(|&(shade, count)| (Reverse(count), shade));
        shades.into_iter().map(|(shade, _)| shade).collect()
    }

    fn code(&mut self, shade: Colour) -> Option<Code> {
        if let Some(&code) = self.shades.get(&shade) {
            return Some(code);
        }
        let distance = |code: Code| self.colours[usize::from(code)].distance(shade);
        let nearest = self
            .codes
            .iter()
            .map(|&code| (code, distance(code)))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        let within = |reach: f64| {
            nearest
                .filter(|&(_, distance)| distance <= reach)
                .map(|(code, _)| code)
        };
        let code = within(SAME_COLOUR)
            .or_else(|| self.add(shade))
            .or(within(NEAR_COLOUR))?;
        self.shades.insert(shade, code);
        (self.shades.len() <= MAX_SHADES).then_some(code)
    }

    fn add(&mut self, colour: Colour) -> Option<Code> {
        let code = self.pixels.intern(&colour.to_string())?;
        self.colours[usize::from(code)] = colour;
        self.codes.push(code);
        Some(code)
    }
}

/// Writes the codes of whole chunks from pixel `done` on, while they hold only the two usual shades. Returns how far it got.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn index_usual<const N: usize>(
    bytes: &mut [u8],
    mut done: usize,
    usual: [[u8; N]; 2],
    codes: [Code; 2],
) -> usize {
    while let Some(chunk) = bytes.get(done * N..(done + CHUNK) * N) {
        let (mut indexed, mut is_other) = ([0; CHUNK], 0);
        for (code, pixel) in indexed.iter_mut().zip(chunk.as_chunks::<N>().0) {
            // Byte by byte and without branches, so that it runs as vectors.
            let differs = |shade: [u8; N]| {
                (0..N).fold(0, |bits, channel| bits | (pixel[channel] ^ shade[channel]))
            };
            let (from_first, from_second) = (differs(usual[0]), differs(usual[1]));
            *code = if from_first == 0 { codes[0] } else { codes[1] };
            is_other |= from_first.min(from_second);
        }
        if is_other != 0 {
            break;
        }
        bytes[done..done + CHUNK].copy_from_slice(&indexed);
        done += CHUNK;
    }
    done
}
