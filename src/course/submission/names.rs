//! The names in a zip or a folder as text. Zips that Windows made hold them in the local code page.

use std::io::{Read, Seek};

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8};
use zip::ZipArchive;
use zip::read::ZipFileEntry;

use crate::course::encoding::encoding_of;
use crate::course::file_name::stem;

/// The bit of an entry's flags that says that its name is UTF-8.
const UTF_8_FLAG: u16 = 1 << 11;
const TWO_BYTE_PAGES: [&Encoding; 4] = [SHIFT_JIS, GBK, BIG5, EUC_KR];
/// The files, and the bytes of each, that are searched for one another's names.
const SAMPLE_FILES: usize = 64;
const SAMPLE_BYTES: u64 = 16 << 10;

/// The name of each entry.
pub(super) fn zip_names<R: Read + Seek>(archive: &mut ZipArchive<R>) -> Vec<String> {
    let unflagged: Vec<Vec<u8>> = entries(archive)
        .filter(|entry| !is_flagged(entry))
        .map(|entry| entry.name_raw().to_vec())
        .collect();
    let guess = encoding_of(unflagged.iter().map(Vec::as_slice));
    let encoding = match guess == UTF_8 {
        true => guess,
        false => mentioned_in(archive, &unflagged, guess)
            .or_else(|| keeping_whole(&unflagged, guess))
            .unwrap_or(guess),
    };
    let is_437 = guess != UTF_8 && is_code_page_437(&unflagged);
    let name = |entry: ZipFileEntry<'_>| match entry.name() {
        Ok(name) if is_437 => name.into_owned(),
        _ => decoded(
            entry.name_raw(),
            if is_flagged(&entry) { UTF_8 } else { encoding },
        ),
    };
    entries(archive).map(name).collect()
}

fn entries<R: Read + Seek>(archive: &ZipArchive<R>) -> impl Iterator<Item = ZipFileEntry<'_>> {
    (0..archive.len()).map(|index| archive.by_index_data(index).expect("the index is in range"))
}

fn is_flagged(entry: &ZipFileEntry<'_>) -> bool {
    entry.flags().as_u16() & UTF_8_FLAG != 0
}

/// Whether the names are Latin words with a few accents, as in `M\x81ller`. Windows in the West writes them in the zip
/// format's own code page, which the decoder doesn't know.
fn is_code_page_437(names: &[Vec<u8>]) -> bool {
    let mut words = names
        .iter()
        .flat_map(|name| name.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic()));
    words.all(|word| {
        let accents: Vec<&u8> = word.iter().filter(|byte| !byte.is_ascii()).collect();
        3 * accents.len() <= word.len()
            && accents
                .iter()
                .all(|byte| matches!(byte, 0x80..=0xa5 | 0xe1))
    })
}

/// The code page in which one file is called what another calls it, as in `import 迷宫`.
///
/// A name or two is too little to guess from: those four bytes of Chinese are good Korean too.
fn mentioned_in<R: Read + Seek>(
    archive: &mut ZipArchive<R>,
    names: &[Vec<u8>],
    guess: &'static Encoding,
) -> Option<&'static Encoding> {
    let beginning = |index| {
        let mut bytes = Vec::new();
        archive
            .by_index(index)
            .ok()?
            .take(SAMPLE_BYTES)
            .read_to_end(&mut bytes)
            .ok()?;
        (!bytes.contains(&0)).then_some(bytes)
    };
    let samples: Vec<Vec<u8>> = (0..SAMPLE_FILES).filter_map(beginning).collect();
    let content = encoding_of(samples.iter().map(Vec::as_slice));
    let text: String = samples
        .iter()
        .map(|bytes| content.decode(bytes).0)
        .collect();
    let is_mentioned = |name: String| !stem(&name).is_ascii() && text.contains(stem(&name));
    let is_confirmed = |&encoding: &&'static Encoding| {
        names
            .iter()
            .take(SAMPLE_FILES)
            .any(|name| is_mentioned(decoded(name, encoding)))
    };
    [guess].into_iter().chain(TWO_BYTE_PAGES).find(is_confirmed)
}

/// The code page in which no name has both kinds of slash. The second byte of a character may be that of `\`,
/// and a wrong guess would put two students whose names begin alike into one folder.
fn keeping_whole(names: &[Vec<u8>], guess: &'static Encoding) -> Option<&'static Encoding> {
    let keeps_whole = |&encoding: &&'static Encoding| {
        let mut texts = names
            .iter()
            .map(|name| encoding.decode_without_bom_handling_and_without_replacement(name));
        texts.all(|text| text.is_some_and(|text| !(text.contains('/') && text.contains('\\'))))
    };
    [guess].into_iter().chain(TWO_BYTE_PAGES).find(keeps_whole)
}

/// The names in one folder. An unpacked zip may have left some in its code page, among others in UTF-8.
pub(super) fn folder_names(names: &[std::ffi::OsString]) -> Vec<String> {
    let encoding = encoding_of(
        names
            .iter()
            .filter(|name| name.to_str().is_none())
            .map(|name| name.as_encoded_bytes()),
    );
    let text = |name: &std::ffi::OsString| {
        name.to_str()
            .map_or_else(|| decoded(name.as_encoded_bytes(), encoding), str::to_owned)
    };
    names.iter().map(text).collect()
}

/// Bytes that are no text are escaped, so that different names stay different.
fn decoded(name: &[u8], encoding: &'static Encoding) -> String {
    match encoding.decode_without_bom_handling_and_without_replacement(name) {
        Some(text) => text.into_owned(),
        None => name.escape_ascii().to_string().replace('\\', "%"),
    }
}

/// The parts of a name in a zip, which may use either slash.
pub(super) fn parts(name: &str) -> impl Iterator<Item = &str> {
    name.split(['/', '\\'])
        .filter(|part| !part.is_empty() && *part != ".")
}

pub(super) fn is_folder_name(name: &str) -> bool {
    name.ends_with(['/', '\\'])
}
