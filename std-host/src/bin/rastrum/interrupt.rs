//! Putting off the signals that would end the program, while it has temporary files to remove.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::signal;

#[cfg(unix)]
const SIGNALS: &[c_int] = &[signal::SIGINT, signal::SIGTERM, signal::SIGHUP, signal::SIGQUIT];
#[cfg(not(unix))]
const SIGNALS: &[c_int] = &[signal::SIGINT, signal::SIGTERM];

/// The number of the last signal, or zero.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on, a signal only makes [`check`] fail.
pub fn defer() -> io::Result<()> {
    for &signal in SIGNALS.iter().filter(|&&signal| !is_ignored(signal)) {
        signal_hook::flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)?;
    }
    Ok(())
}

pub fn check() -> io::Result<()> {
    match RECEIVED.load(Ordering::Relaxed) {
        0 => Ok(()),
        _ => Err(io::Error::other("interrupted; nothing is written")),
    }
}

/// Ends the program as a deferred signal would have, so that a shell's loop stops too.
pub fn obey() {
    if let signal @ 1.. = RECEIVED.load(Ordering::Relaxed) {
        _ = signal_hook::low_level::emulate_default_handler(signal as c_int);
    }
}

/// `nohup` starts a program with a signal ignored, and so does a shell's `&`. A handler would undo that.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills that in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}
