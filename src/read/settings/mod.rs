//! What a reader may be told about a file.

mod keys;
mod values;

pub(crate) use keys::WithSettings;
pub(super) use values::AsFlag;
pub(crate) use values::TextList;
pub use values::{Encoding, End, InvalidSetting, LineRange, Settings};
