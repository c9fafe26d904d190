#[cfg(feature = "cli")]
pub use crate::cli::files::read;
pub use crate::input::{readable, sample};
#[cfg(feature = "model")]
pub use crate::model::{embed, text_of};
