//! The rules of the core's layout, which docs/architecture.md gives.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

// The ready-made shaders, compiled again as if they were a user's. So this test builds only if they
// need nothing but the public API, and a macro that writes setters.
use rastrum_core::*;

#[allow(dead_code, unused_imports, clippy::needless_range_loop)]
#[path = "../src/shading/mod.rs"]
mod shading;

#[allow(dead_code)]
#[path = "../src/setters.rs"]
mod setters;

mod limits {
    pub use rastrum_core::shading::MAX_LIGHTS;
}

/// The top-level modules, from the bottom up. `shading` goes by public paths, and is checked above.
const LAYERS: [&str; 22] = [
    "limits",
    "setters",
    "invariant",
    "registers",
    "error",
    "lanes",
    "math",
    "format",
    "state",
    "geometry",
    "raster",
    "texture",
    "program",
    "target",
    "merge",
    "spans",
    "scanline",
    "tiled",
    "transfer",
    "occlusion",
    "baked",
    "precompiled",
];
/// Exported macros have no path but the crate's root.
const MACROS: [&str; 4] = ["out_of_line", "components", "constant", "shader"];

type Module = Vec<String>;

/// Each module, and the paths from the crate's root that its code names.
fn imports() -> BTreeMap<Module, Vec<Module>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = BTreeMap::new();
    for file in files(&root) {
        let path = file.strip_prefix(&root).unwrap().with_extension("");
        let names = path.iter().map(|name| name.to_str().unwrap().to_owned());
        let module: Module = names.filter(|name| name != "mod").collect();
        let text = fs::read_to_string(&file).unwrap();
        let code: String = text.lines().filter(|line| !line.trim().starts_with("//")).collect();
        let paths = paths_in(&code, &module);
        modules.insert(module, paths);
    }
    modules.retain(|module, _| !["lib", "shading"].contains(&module[0].as_str()));
    modules
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn paths_in(code: &str, module: &Module) -> Vec<Module> {
    let words = code.split(|c: char| !c.is_alphanumeric() && !"_:$".contains(c));
    let paths = words.filter(|word| word.starts_with("crate::") || word.starts_with("super::"));
    let resolve = |path: &str| {
        let mut resolved = module.clone();
        for name in path.split("::") {
            match name {
                "crate" => resolved.clear(),
                "super" => _ = resolved.pop(),
                name => resolved.push(name.to_owned()),
            }
        }
        resolved
    };
    paths.map(resolve).collect()
}

#[test]
fn a_module_imports_only_from_those_below_it() {
    let rank = |name: &str| LAYERS.iter().position(|&layer| layer == name);
    let modules = imports();
    assert!(modules.len() > 100);
    let mut against = Vec::new();
    for (module, paths) in modules {
        let own = rank(&module[0]).unwrap_or_else(|| panic!("{module:?} is in no layer"));
        for path in paths.iter().filter(|path| !MACROS.contains(&path[0].as_str())) {
            let is_below = match path[0].as_str() {
                "shading" | "spans" if module[0] != "spans" => own >= rank("baked").unwrap(),
                "scanline" => module[0] == "scanline",
                name => rank(name).is_some_and(|other| other <= own),
            };
            if !is_below {
                against.push(format!("{} imports {}", module.join("::"), path.join("::")));
            }
        }
    }
    assert!(against.is_empty(), "{against:#?}");
}

/// A folder counts as one to the files beside it, and no file imports from its folder's `mod.rs`.
#[test]
fn no_imports_within_an_engine_form_a_circle() {
    let modules = imports();
    let mut edges = BTreeSet::new();
    for (module, paths) in &modules {
        let in_engine = ["tiled", "scanline", "spans"].contains(&module[0].as_str());
        for path in paths.iter().filter(|path| in_engine && path[0] == module[0]) {
            let shared = module.iter().zip(path).take_while(|(a, b)| a == b).count();
            if shared < module.len() {
                let (from, to) = (&module[..=shared], &path[..=shared]);
                assert!(modules.contains_key(to), "{module:?} imports {path:?} from above it");
                edges.insert((from.join("::"), to.join("::")));
            }
        }
    }
    assert!(edges.len() > 30);
    // Take away the imports of modules that import nothing, until only circles are left.
    loop {
        let importers: BTreeSet<_> = edges.iter().map(|(from, _)| from.clone()).collect();
        if edges.extract_if(.., |(_, to)| !importers.contains(to)).count() == 0 {
            break;
        }
    }
    assert!(edges.is_empty(), "these imports lead into a circle: {edges:#?}");
}
