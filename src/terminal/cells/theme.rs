//! The colours of everything that is not the board.

use crate::base::color::{self, Color};
use crate::picture::Tone;

pub const PAGE: Color = Color(16, 18, 28);
pub const BAR: Color = Color(38, 42, 62);
pub const TEXT: Color = Color(222, 226, 236);
pub const FAINT: Color = Color(146, 153, 174);
pub const ACCENT: Color = color::YELLOW;
pub const GOOD: Color = color::GREEN;
pub const BAD: Color = Color(255, 115, 105);
pub const KEY: Color = color::CYAN;
/// Behind a board whose game names no background.
pub const FIELD: Color = Color(26, 30, 46);

impl Tone {
    pub(super) fn color(self) -> Color {
        match self {
            Self::Quiet => FAINT,
            Self::Good => GOOD,
            Self::Bad => BAD,
            Self::Notice => ACCENT,
        }
    }
}
