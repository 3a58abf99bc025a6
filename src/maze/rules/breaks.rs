//! A path may step onto a few walls.

use super::rule::Rule;
use super::state::Step;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Breaks {
    pub(crate) most: u32,
    pub(crate) is_wall: Vec<bool>,
}

impl Rule for Breaks {
    fn key(&self) -> &'static str {
        "breaks"
    }

    fn describe(&self) -> String {
        format!(
            "up to {} broken wall{}",
            self.most,
            if self.most == 1 { "" } else { "s" }
        )
    }

    #[inline]
    fn apply(&self, mut step: Step) -> Option<Step> {
        step.to.spent += u32::from(self.is_wall[step.to.cell as usize]);
        (step.to.spent <= self.most).then_some(step)
    }
}
