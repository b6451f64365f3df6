//! What `rastrum.js` calls. Only numbers cross over: bytes go through an inbox, and come back as an
//! address in the module's memory.

// An unmangled name counts as unsafe.
#![allow(unsafe_code)]

mod stage;
mod viewer;

use std::cell::RefCell;

use stage::View;
use viewer::Viewer;

thread_local! {
    static VIEWER: RefCell<Viewer> = RefCell::default();
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static OUTBOX: RefCell<String> = RefCell::default();
}

/// Makes room for `len` bytes, and gives its address.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(len: usize) -> *mut u8 {
    INBOX.set(vec![0; len]);
    INBOX.with_borrow_mut(Vec::as_mut_ptr)
}

/// Takes a file from the inbox: so many bytes of its path, and then its contents.
#[unsafe(no_mangle)]
pub extern "C" fn add_file(path_len: usize) {
    let mut contents = INBOX.take();
    let path: Vec<_> = contents.drain(..path_len).collect();
    VIEWER.with_borrow_mut(|own| own.add_file(&String::from_utf8_lossy(&path), contents));
}

/// Loads the files that were added, and says in the outbox how that went. Gives whether another
/// model is now shown.
#[unsafe(no_mangle)]
pub extern "C" fn load() -> bool {
    let outcome = VIEWER.with_borrow_mut(Viewer::load);
    let (is_new, message) = outcome.unwrap_or_else(|error| (false, format!("error: {error}")));
    OUTBOX.set(message);
    is_new
}

/// The address of the last call's text, in UTF-8.
#[unsafe(no_mangle)]
pub extern "C" fn outbox() -> *const u8 {
    OUTBOX.with_borrow(|text| text.as_ptr())
}

/// The length of that.
#[unsafe(no_mangle)]
pub extern "C" fn outbox_len() -> usize {
    OUTBOX.with_borrow(String::len)
}

/// Whether the module was built with WebAssembly SIMD.
#[unsafe(no_mangle)]
pub extern "C" fn has_simd() -> bool {
    rastrum::lanes::Simd::portable().is_some()
}

/// Gives the address of RGBA pixels, or null if there is nothing to draw. The outbox gets the
/// command's flags for the camera.
#[unsafe(no_mangle)]
pub extern "C" fn render(
    width: u32,
    height: u32,
    azimuth: f32,
    elevation: f32,
    zoom: f32,
    light: f32,
    ambient: f32,
    shininess: f32,
    model: usize,
) -> *const [u8; 4] {
    let view = View { azimuth, elevation, zoom, light, ambient, shininess, model };
    VIEWER.with_borrow_mut(|own| {
        let frame = own.stage.as_mut().and_then(|stage| stage.render(width, height, &view));
        frame.map_or(std::ptr::null(), |(picture, flags)| {
            OUTBOX.set(flags);
            picture.pixels().as_ptr()
        })
    })
}
