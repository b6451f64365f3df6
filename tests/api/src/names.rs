//! Names items as a user can, so that moving or renaming private code changes no listing.

use std::collections::{HashMap, HashSet, VecDeque};

use rustdoc_types::{Crate, ItemEnum};

/// Stands for an item that shows in a signature but has no public path, such as a sealed trait.
const PRIVATE: &str = "{private}";

type Path = Vec<String>;

/// The public paths of the project's items.
#[derive(Default)]
pub struct Names {
    crates: HashSet<String>,
    /// The key is the path of the definition, by which rustdoc knows an item.
    public: HashMap<Path, Path>,
}

impl Names {
    /// Learns what a crate exports. Its paths replace those that earlier crates gave an item.
    pub fn add(&mut self, krate: &Crate) {
        let root = krate.paths[&krate.root].path.clone();
        self.crates.extend(root.clone());
        let mut seen = HashSet::new();
        // Breadth first, so that an item with several paths gets the shortest.
        let mut queue = VecDeque::from([(krate.root, root)]);
        while let Some((id, path)) = queue.pop_front() {
            if !seen.insert(id) {
                continue;
            }
            if let Some(definition) = krate.paths.get(&id) {
                self.public.insert(definition.path.clone(), path.clone());
            }
            let Some(ItemEnum::Module(module)) = krate.index.get(&id).map(|item| &item.inner)
            else {
                continue;
            };
            let child = |name: &String| [&path[..], std::slice::from_ref(name)].concat();
            for item in module.items.iter().filter_map(|id| krate.index.get(id)) {
                queue.extend(match &item.inner {
                    ItemEnum::Use(glob) if glob.is_glob => {
                        glob.id.filter(|id| krate.index.contains_key(id)).zip(Some(path.clone()))
                    }
                    ItemEnum::Use(export) => export.id.zip(Some(child(&export.name))),
                    _ => Some(item.id).zip(item.name.as_ref().map(child)),
                });
            }
        }
    }

    /// Rewrites the table in which the lister looks up paths. It also sorts by them, so to rewrite
    /// its lines afterwards would leave their order to depend on private names.
    pub fn apply(&self, krate: &mut Crate) {
        for item in krate.paths.values_mut().filter(|item| self.crates.contains(&item.path[0])) {
            item.path = self.public.get(&item.path).cloned().unwrap_or(vec![PRIVATE.into()]);
        }
    }
}

/// Turns `<T as {private}>::Name` into `<T as {private}>::_`, since that name is private too.
pub fn without_private_members(line: &str) -> String {
    let marker = format!(" as {PRIVATE}>::");
    let mut parts = line.split(&marker);
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |line, part| {
        line + &marker + "_" + part.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_')
    })
}
