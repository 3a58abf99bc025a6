//! The one decoder for what students and course sites wrote: answers, output, source, zip names and sheets.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The detector runs some twenty decoders side by side, and has made up its mind long before this.
const MAX_SAMPLE_BYTES: usize = 1 << 16;

/// The encoding that texts from one source share. Give all of them, since a short one says little.
///
/// Decode each with [`Encoding::decode`], which lets a byte-order mark outrank the guess.
pub(crate) fn encoding_of<'a>(texts: impl IntoIterator<Item = &'a [u8]>) -> &'static Encoding {
    let unmarked = texts
        .into_iter()
        .filter(|text| Encoding::for_bom(text).is_none() && !text.is_ascii());
    let lines = unmarked
        .flat_map(|text| text.split(|&byte| byte == b'\n'))
        .filter(|line| !line.is_ascii());
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let mut room = MAX_SAMPLE_BYTES;
    for line in lines {
        let sample = &line[..line.len().min(room)];
        detector.feed(sample, false);
        room -= sample.len();
        if room == 0 {
            break;
        }
        detector.feed(b"\n", false);
    }
    detector.guess(None, Utf8Detection::Allow)
}
