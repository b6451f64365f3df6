//! What `rastrum.js` calls. Only numbers cross over: bytes go through an inbox, and come back as an
//! address in the module's memory.

// An unmangled name counts as unsafe.
#![allow(unsafe_code)]

mod viewer;

use std::cell::RefCell;

use viewer::{View, Viewer};

thread_local! {
    static VIEWER: RefCell<Viewer> = RefCell::default();
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
}

/// Makes room for `len` bytes, and gives its address.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(len: usize) -> *mut u8 {
    INBOX.set(vec![0; len]);
    INBOX.with_borrow_mut(Vec::as_mut_ptr)
}

/// Takes a file from the inbox: so many bytes of its name, and then its contents.
#[unsafe(no_mangle)]
pub extern "C" fn add_file(name_len: usize) {
    let mut contents = INBOX.take();
    let name: Vec<_> = contents.drain(..name_len).collect();
    VIEWER.with_borrow_mut(|own| own.files.push((String::from_utf8_lossy(&name).into(), contents)));
}

/// Loads the OBJ file among those that were added.
#[unsafe(no_mangle)]
pub extern "C" fn load() {
    VIEWER.with_borrow_mut(Viewer::load);
}

/// The address of the last load's outcome, in UTF-8.
#[unsafe(no_mangle)]
pub extern "C" fn message() -> *const u8 {
    VIEWER.with_borrow(|own| own.message.as_ptr())
}

/// The length of that.
#[unsafe(no_mangle)]
pub extern "C" fn message_len() -> usize {
    VIEWER.with_borrow(|own| own.message.len())
}

/// Whether the module was built with WebAssembly SIMD.
#[unsafe(no_mangle)]
pub extern "C" fn has_simd() -> bool {
    rastrum::lanes::Simd::portable().is_some()
}

/// Gives the address of RGBA pixels, or null if there is nothing to draw.
#[unsafe(no_mangle)]
pub extern "C" fn render(
    width: u32,
    height: u32,
    azimuth: f64,
    elevation: f64,
    zoom: f32,
    light: f32,
    ambient: f32,
    shininess: f32,
    model: usize,
) -> *const [u8; 4] {
    let view = View { azimuth, elevation, zoom, light, ambient, shininess, model };
    VIEWER.with_borrow_mut(|own| {
        own.render(width, height, &view).map_or(std::ptr::null(), <[_]>::as_ptr)
    })
}
