//! Prints the public items of a crate. The arguments are files of rustdoc's JSON: those of the
//! project's crates that it depends on, and last its own.

mod names;

use std::error::Error;
use std::{env, fs, process};

use names::{Names, without_private_members};
use public_api::PublicItem;
use rustdoc_types::{Crate, Id, ItemEnum};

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
    for line in items_with_re_exports(listed, &crates, &names)?.iter().map(ToString::to_string) {
        if !NOISE.iter().any(|word| line.contains(word)) {
            println!("{}", without_private_members(&line));
        }
    }
    Ok(())
}

/// Lists an item that the root re-exports by name from one of the `others` as if it were defined
/// here, so that to move an item between crates changes no line.
fn items_with_re_exports(
    mut krate: Crate,
    others: &[Crate],
    names: &Names,
) -> Result<Vec<PublicItem>> {
    let name = krate.index[&krate.root].name.clone();
    let mut all = Vec::new();
    for id in std::mem::take(root_items(&mut krate)) {
        let Some((other, definition)) = re_exported(&krate, id, others) else {
            root_items(&mut krate).push(id);
            continue;
        };
        // The other crate under this one's name, with that item alone.
        let mut other = other.clone();
        let root = other.root;
        other.index.entry(root).and_modify(|root| root.name.clone_from(&name));
        *root_items(&mut other) = vec![definition];
        all.extend(items(other, names)?.into_iter().filter(|item| item.id() != root));
    }
    all.extend(items(krate, names)?);
    all.sort_by(PublicItem::grouping_cmp);
    Ok(all)
}

/// If `id` is a `pub use` that keeps the name of an item of the `others`, finds that item.
fn re_exported<'a>(krate: &Crate, id: Id, others: &'a [Crate]) -> Option<(&'a Crate, Id)> {
    let ItemEnum::Use(export) = &krate.index.get(&id)?.inner else { return None };
    let path = &krate.paths.get(&export.id?)?.path;
    if export.is_glob || path.last() != Some(&export.name) {
        return None;
    }
    others.iter().find_map(|other| {
        let mut defined = other.paths.iter().filter(|(_, item)| item.crate_id == 0);
        defined.find(|(_, item)| item.path == *path).map(|(&id, _)| (other, id))
    })
}

fn root_items(krate: &mut Crate) -> &mut Vec<Id> {
    match krate.index.get_mut(&krate.root).map(|root| &mut root.inner) {
        Some(ItemEnum::Module(module)) => &mut module.items,
        _ => unreachable!("a crate's root is a module"),
    }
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
