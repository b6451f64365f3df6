//! However a file is damaged, it is refused or gives a sound model.

use rastrum::{MemoryFiles, Model};

use crate::soundness::assert_sound;
use crate::swatch;

const OBJ: &str = "mtllib m.mtl\nv 0 0 0 1 0 0\nv 2 1 0\nv 4 0 \\\n1e0\nv 2 4 0\nvt .5 1\nvn 0 0 1\n\
    usemtl m # note\ns 1\nf 1/1/1 2/1 3//1 -1\nf 1 3 2\nl 1 2 3\np 4\n";
const MTL: &str = "newmtl m\nKd 1 .5 0\nTr 0.5\nmap_Kd -s 2 2 -clamp on \"t.png\" -bm 1\n";

/// The text cut at each byte, without each byte, and with each byte replaced by a telling one.
fn damaged(text: &str) -> impl Iterator<Item = Vec<u8>> {
    (0..text.len()).flat_map(|at| {
        let (before, after) = (&text.as_bytes()[..at], &text.as_bytes()[at + 1..]);
        let replaced = b"\0\n\r #\\/-\"09e\xff".map(|byte| [before, &[byte], after].concat());
        [before.to_vec(), [before, after].concat()].into_iter().chain(replaced)
    })
}

#[test]
fn damage_to_any_byte_gives_an_error_or_a_sound_model() {
    let picture = swatch(0);
    let objs = damaged(OBJ).map(|obj| (obj, MTL.into()));
    let (mut loaded, mut refused) = (0, 0);
    for (obj, mtl) in objs.chain(damaged(MTL).map(|mtl| (OBJ.into(), mtl))) {
        let files = MemoryFiles::from_iter([("m.mtl", mtl), ("t.png", picture.clone())]);
        match Model::from_bytes("m.obj", &obj, &files) {
            Ok(model) => {
                assert_sound(&model);
                loaded += 1;
            }
            Err(_) => refused += 1,
        }
    }
    assert!(loaded > 100 && refused > 100);
}
