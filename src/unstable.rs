pub use crate::input::{read, readable, sample};
#[cfg(feature = "model")]
pub use crate::model::{embed, text_of};
