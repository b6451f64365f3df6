//! Chapter 5: evaluators, selection, feedback, display lists and hints.

mod evaluation;
pub mod evaluators;
pub mod feedback;
pub mod hints;
pub mod lists;
pub mod selection;
