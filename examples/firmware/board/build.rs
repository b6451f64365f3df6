//! Picks the machine for the target, and links with its memory map.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let variable = |name| env::var(name).expect("Cargo sets it");
    let target = variable("TARGET");
    let machine = match target.split('-').next() {
        Some("thumbv6m") => "microbit",
        Some("thumbv7m" | "thumbv7em") => "mps2",
        Some("riscv32imac") => "virt",
        _ => panic!("no board has the target {target}: see the `run` script"),
    };
    let folder = variable("OUT_DIR");
    fs::copy(format!("memory/{machine}.x"), Path::new(&folder).join("memory.x"))?;
    println!("cargo::rerun-if-changed=memory");
    println!("cargo::rustc-link-search={folder}");
    if machine == "virt" {
        println!("cargo::rustc-link-arg=-Tmemory.x");
    }
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!(r#"cargo::rustc-check-cfg=cfg(machine, values("microbit", "mps2", "virt"))"#);
    println!(r#"cargo::rustc-cfg=machine="{machine}""#);
    Ok(())
}
