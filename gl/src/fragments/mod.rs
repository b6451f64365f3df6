//! Chapter 4: the operations on each fragment, and on the whole framebuffer.

mod accumulation;
pub mod colour;
pub mod framebuffer;
pub mod queries;
mod reading;
pub mod tests;
