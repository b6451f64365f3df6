//! Links with the memory map of the machine that `MACHINE` names.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let machine = env::var("MACHINE").expect("the `run` script sets MACHINE");
    let folder = env::var("OUT_DIR").expect("Cargo sets OUT_DIR");
    let map = if machine.starts_with("mps2-an38") { "mps2" } else { &machine };
    fs::copy(format!("memory/{map}.x"), Path::new(&folder).join("memory.x"))?;
    println!("cargo::rerun-if-changed=memory");
    println!("cargo::rerun-if-env-changed=MACHINE");
    println!("cargo::rustc-link-search={folder}");
    if machine == "virt" {
        println!("cargo::rustc-link-arg=-Tmemory.x");
    }
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rustc-check-cfg=cfg(machine, values(any()))");
    println!("cargo::rustc-cfg=machine={machine:?}");
    Ok(())
}
