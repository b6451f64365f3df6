//! Holds `docs/shading.md` and its pictures to this program.

use std::fs;
use std::path::Path;

use rastrum::Picture;

use crate::{TECHNIQUES, docs};

#[test]
fn the_committed_pictures_are_what_it_renders() {
    let folder = docs().join("gallery");
    for technique in TECHNIQUES {
        let committed = Picture::load(folder.join(technique.file_name())).unwrap();
        let is_same = technique.render().unwrap() == committed;
        assert!(is_same, "{} has changed: run the gallery, and look at it", technique.name);
    }
    assert_eq!(fs::read_dir(folder).unwrap().count(), TECHNIQUES.len(), "a picture is left over");
}

#[test]
fn each_picture_stands_above_the_function_that_makes_it() {
    let (page, source) = (page(), source());
    for technique in TECHNIQUES {
        let name = technique.name;
        let (_, below) = page.split_once(&format!("(gallery/{name}.png)")).expect(name);
        let snippet = snippets(below).next().expect(name);
        let function = format!("pub fn {name}(studio: &mut Studio) -> Result {{\n{snippet}}}\n");
        assert!(source.contains(&function), "the page's lines for {name} are not its function");
    }
}

#[test]
fn every_snippet_stands_in_the_source() {
    let source = source();
    for snippet in snippets(&page()) {
        assert!(source.contains(&snippet), "the gallery has no such lines:\n{snippet}");
    }
}

fn page() -> String {
    fs::read_to_string(docs().join("shading.md")).unwrap()
}

fn source() -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/gallery/techniques");
    let files = fs::read_dir(folder).unwrap();
    files.map(|file| unindented(&fs::read_to_string(file.unwrap().path()).unwrap())).collect()
}

fn snippets(markdown: &str) -> impl Iterator<Item = String> {
    let blocks = markdown.split("```rust").skip(1);
    blocks.map(|block| unindented(block.split_once("```").unwrap().0.trim()))
}

fn unindented(text: &str) -> String {
    text.lines().flat_map(|line| [line.trim(), "\n"]).collect()
}
