//! The library's version.

/// The version of this header: 10000 times the major number, 100 times the minor, and the patch.
pub const VERSION: u32 = 100;

/// The `RASTRUM_VERSION` of the library that the program runs with.
#[unsafe(no_mangle)]
pub extern "C" fn rastrum_version() -> u32 {
    VERSION
}
