//! How the patterns of `points`, `hidden` and `files` match.

use std::path::Path;

use crate::course::file_name::without_extension;
use crate::read::files::glob::Glob;

impl Glob {
    pub(crate) fn has_wildcards(&self) -> bool {
        self.as_str().contains(['*', '?', '[', '{'])
    }

    /// Like [`Self::matches`], but the extension may be left out, and a folder stands for all that is in it.
    pub(crate) fn matches_loosely(&self, path: impl AsRef<Path>) -> bool {
        let path = path.as_ref();
        self.matches(path)
            || self.matches(without_extension(&path.to_string_lossy()))
            || path.ancestors().any(|folder| self.matches_whole(folder))
    }
}

#[cfg(test)]
mod tests {
    use super::Glob;

    fn glob(text: &str) -> Glob {
        Glob::new(text).unwrap()
    }

    #[test]
    fn only_a_loose_match_takes_a_folder_or_a_name_without_its_extension() {
        for text in ["week3/", "big", "week3/big"] {
            assert!(
                glob(text).matches_loosely("week3/big.txt") && !glob(text).matches("week3/big.txt"),
                "{text}"
            );
        }
        assert!(!glob("level-1").matches_loosely("level-1.5"));
    }
}
