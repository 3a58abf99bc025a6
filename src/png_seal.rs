//! The mark by which a PNG that mazekit drew is known as its own, wherever it lies.

/// The bytes of the chunk that ends a PNG, and of the seal before it.
const PNG_ENDING: [usize; 2] = [12, 36];

/// Adds a text chunk with the picture's checksum, by which it is known as mazekit's while it is untouched.
pub(crate) fn seal_png(mut png: Vec<u8>) -> Vec<u8> {
    let end = png.len() - PNG_ENDING[0];
    png.splice(end..end, png_seal(&png[..end]));
    png
}

pub(crate) fn is_sealed_png(png: &[u8]) -> bool {
    let seal = png
        .len()
        .checked_sub(PNG_ENDING.iter().sum())
        .map(|at| png.split_at(at));
    seal.is_some_and(|(body, rest)| {
        body.starts_with(b"\x89PNG") && rest.starts_with(&png_seal(body))
    })
}

fn png_seal(body: &[u8]) -> Vec<u8> {
    let chunk = format!("tEXtmazekit\0{:016x}", twox_hash::XxHash3_64::oneshot(body)).into_bytes();
    [
        &(chunk.len() as u32 - 4).to_be_bytes()[..],
        &chunk,
        &crc32fast::hash(&chunk).to_be_bytes(),
    ]
    .concat()
}
