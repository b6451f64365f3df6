//! Prints the public items of the crate whose rustdoc JSON is the argument.

use std::error::Error;

/// What comes with a trait that the listing names anyway, or that no program relies on.
const NOISE: [&str; 8] = [
    "::fmt(",
    "::format(",
    "::clone(",
    "::eq(",
    "Freeze",
    "Unpin",
    "UnwindSafe",
    "StructuralPartialEq",
];

fn main() -> Result<(), Box<dyn Error>> {
    let json = std::env::args_os().nth(1).ok_or("name a file of rustdoc's JSON")?;
    // Auto traits and derived ones stay in, since to lose one is a break too.
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    for line in api.items().map(ToString::to_string) {
        if !NOISE.iter().any(|word| line.contains(word)) {
            println!("{line}");
        }
    }
    Ok(())
}
