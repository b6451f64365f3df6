//! `rastrum info`.

use rastrum::Picture;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{folder_with, rastrum, succeeded};

/// A quad, a line and a point far from the origin, in a material whose name would clear a terminal.
fn folder() -> TempDir {
    let corners = "v 9000 0 0\nv 9001 0 0\nv 9001 0.5 0\nv 9000 0.5 0";
    let obj = format!("mtllib a.mtl\nusemtl a\x1b[2J\n{corners}\nf 1 2 3 4\nl 1 2\np 1");
    let mtl = "newmtl a\x1b[2J\nKd 0.1 0.2 0.3\nmap_Kd a.png\nmap_Ks gone.png";
    let folder = folder_with(&[("a.obj", &obj), ("a.mtl", mtl)]);
    Picture::new(3, 2).unwrap().save(folder.path().join("a.png")).unwrap();
    folder
}

#[test]
fn the_text_lists_what_the_files_hold_and_escapes_their_names() {
    let wanted = r#"vertices   6
triangles  2
lines      1
points     1
bounds     9000,0,0 to 9001,0.5,0
material   "a\u{1b}[2J": Kd 0.1 0.2 0.3, triangles 2
             map_Kd "a.png", 3 x 2
warning    a.mtl:4: cannot find `gone.png`
"#;
    assert_eq!(succeeded(rastrum(&folder(), "info", "a.obj", "")), wanted);
}

#[test]
fn the_json_has_the_files_own_numbers() {
    let printed = succeeded(rastrum(&folder(), "info", "a.obj", "--json"));
    let wanted = json!({
        "vertices": 6, "vertex_colours": false, "triangles": 2, "lines": 1, "points": 1,
        "bounds": { "min": [9000.0, 0.0, 0.0], "max": [9001.0, 0.5, 0.0] },
        "materials": [{
            "name": "a\x1b[2J", "triangles": 2, "ambient": null, "diffuse": [0.1, 0.2, 0.3],
            "specular": [0.0, 0.0, 0.0], "emission": [0.0, 0.0, 0.0],
            "shininess": 32.0, "opacity": 1.0, "illum": 2,
            "maps": [{ "statement": "map_Kd", "file": "a.png", "width": 3, "height": 2 }],
        }],
        "warnings": [{ "file": "a.mtl", "line": 4, "message": "cannot find `gone.png`" }],
    });
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap(), wanted);
}
