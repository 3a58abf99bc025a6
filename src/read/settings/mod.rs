//! What a reader may be told about a file.

mod keys;
mod ranked;
mod values;

pub(crate) use keys::WithSettings;
pub(super) use ranked::RankedSettings;
pub(crate) use values::TextList;
pub(super) use values::{AsFlag, cell_at};
pub use values::{Encoding, End, InvalidSetting, LineRange, Settings};
