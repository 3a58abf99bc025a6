//! What a reader may be told about a file.

mod end;
mod fields;
mod keys;
pub(super) mod layout;
mod ranked;
mod values;

pub use end::End;
pub(super) use end::{EndKey, cell_at};
pub use fields::Settings;
pub(crate) use keys::WithSettings;
pub use layout::Layout;
pub(super) use ranked::RankedSettings;
pub(crate) use values::TextList;
pub use values::{Encoding, InvalidSetting, LineRange};
