//! Draws the same input with rastrum and with Mesa's llvmpipe, and compares the buffers.
//!
//! An OpenGL context belongs to one thread, and Mesa is set up through the environment, so this
//! program runs its cases itself, one after another.

#![allow(unsafe_code)]

mod cases;
mod classic;
mod dice;
mod mesa;
mod ours;
mod picture;
mod scene;

use std::cell::RefCell;
use std::env;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

use mesa::Mesa;

/// If this environment variable is set, it is a failure that llvmpipe cannot be started.
const REQUIRED_VARIABLE: &str = "REQUIRE_MESA";

thread_local! {
    static MESA: RefCell<Option<Mesa>> = const { RefCell::new(None) };
}

fn main() -> ExitCode {
    let arguments = Arguments { test_threads: Some(1), ..Arguments::from_args() };
    // SAFETY: no other thread has started, and there is no other context.
    let is_running = match unsafe { Mesa::new() } {
        Ok(mesa) => {
            eprintln!("comparing with {}", mesa.driver());
            MESA.set(Some(mesa));
            true
        }
        Err(error) => {
            eprintln!("THE CONFORMANCE SUITE DID NOT RUN: {error:#}");
            eprintln!("It needs Mesa: on Debian, libegl1, libegl-mesa0 and libgl1-mesa-dri.");
            if env::var_os(REQUIRED_VARIABLE).is_some() {
                return ExitCode::FAILURE;
            }
            false
        }
    };
    let trials = cases::all().map(|(name, case)| {
        let run = move || {
            MESA.with_borrow(|mesa| mesa.as_ref().map(case)).ok_or("there is no Mesa".into())
        };
        Trial::test(name, run).with_ignored_flag(!is_running)
    });
    let conclusion = libtest_mimic::run(&arguments, trials.collect());
    // The context must end before Mesa's own exit handlers run.
    MESA.take();
    conclusion.exit_code()
}
