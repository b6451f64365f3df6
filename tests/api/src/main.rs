//! Prints the public items of a crate. The arguments are files of rustdoc's JSON: those of the
//! project's crates that it depends on, and last its own.

mod names;

use std::error::Error;
use std::{env, fs, process};

use names::{Names, without_private_members};
use public_api::PublicItem;
use rustdoc_types::Crate;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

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

fn main() -> Result<()> {
    let (mut crates, mut names) = (Vec::new(), Names::default());
    for file in env::args_os().skip(1) {
        let krate: Crate = serde_json::from_slice(&fs::read(file)?)?;
        names.add(&krate);
        crates.push(krate);
    }
    let listed = crates.pop().ok_or("name a file of rustdoc's JSON")?;
    for line in items(listed, &names)?.iter().map(ToString::to_string) {
        if !NOISE.iter().any(|word| line.contains(word)) {
            println!("{}", without_private_members(&line));
        }
    }
    Ok(())
}

fn items(mut krate: Crate, names: &Names) -> Result<Vec<PublicItem>> {
    names.apply(&mut krate);
    // `public_api` reads only files.
    let file = env::temp_dir().join(format!("list-api-{}.json", process::id()));
    fs::write(&file, serde_json::to_vec(&krate)?)?;
    // Auto traits and derived ones stay in, since to lose one is a break too.
    let api = public_api::Builder::from_rustdoc_json(&file).omit_blanket_impls(true).build();
    fs::remove_file(file)?;
    Ok(api?.into_items().collect())
}
