//! Encodings, line ends, comments and numbers.

use rastrum::Cause;

use crate::{CORNERS, fault, load, load_with, positions, try_load, warnings};

const OBJ: &str = "mtllib a.mtl\nusemtl rød\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
const MTL: &str = "newmtl rød\nKd 1 0 0\n";

/// Both files, saved in another way, give the same model.
#[track_caller]
fn assert_same<B: AsRef<[u8]>>(save: impl Fn(&str) -> B) {
    let model = load_with(save(OBJ), &[("a.mtl", save(MTL).as_ref())]);
    assert_eq!(model, load_with(OBJ, &[("a.mtl", MTL.as_bytes())]));
    assert_eq!(model.materials[0].diffuse, [1.0, 0.0, 0.0]);
}

#[test]
fn a_line_ends_in_lf_cr_or_both_and_the_last_need_not_end() {
    for end in ["\r\n", "\r", "\r\r\n", "\n\n"] {
        assert_same(|text| text.replace('\n', end));
    }
    assert_same(|text| text.trim_end().to_owned());
}

#[test]
fn any_blanks_separate_words() {
    assert_same(|text| text.replace(' ', " \t ").replace('\n', "\t \n  "));
}

#[test]
fn a_byte_order_mark_gives_the_encoding() {
    assert_same(|text| format!("\u{feff}{text}"));
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_same(|t| format!("\u{feff}{t}").encode_utf16().flat_map(bytes).collect::<Vec<_>>());
    }
}

#[test]
fn a_closing_nul_or_ctrl_z_is_ignored() {
    assert_same(|text| format!("{text}\0"));
    assert_same(|text| format!("{text}\x1a"));
}

#[test]
fn keywords_may_be_in_any_case() {
    assert_same(|text| text.replace("v ", "V ").replace("usemtl", "UseMtl").replace("Kd", "KD"));
}

#[test]
fn a_comment_ends_any_statement_and_may_hold_any_bytes() {
    assert_same(|text| text.replace('\n', " # 2 more\n"));
    assert_same(|text| text.replace("0\n", "0#1\n").replace("3\n", "3#4\n"));
    assert_same(|text| [b"# caf\xe9\n", text.as_bytes()].concat());
}

#[test]
fn a_backslash_joins_lines_unless_it_ends_a_comment_or_a_name() {
    for joint in [" \\\n", "\\\r\n", " \\ \t\r"] {
        assert_same(|text| text.replace(' ', joint));
    }
    assert_same(|text| text.replace("a.mtl", "a.mtl \\\n a.mtl\ng one \\\n two"));
    assert_same(|text| format!("# from D:\\scenes\\\n{text}"));
    assert_same(|text| text.replace("usemtl", "o D:\\scenes\\\nusemtl"));
}

#[test]
fn numbers_are_read_in_every_spelling() {
    let model = load("v 1. .5 +2\nv -75e-2 1.25E+001 007\nv 0.250000000000000000000001 1e-60 -3");
    assert_eq!(positions(&model), [[1.0, 0.5, 2.0], [-0.75, 12.5, 7.0], [0.25, 0.0, -3.0]]);
}

#[test]
fn an_unknown_statement_is_skipped_with_one_warning() {
    let model = try_load(format!("curv 0 1\n{CORNERS}vx 9 9 9\ncurv 1 2\nlod 3\nf 1 2 3")).unwrap();
    assert_eq!(model.vertices, load(format!("{CORNERS}f 1 2 3")).vertices);
    let expected = [
        "model.obj:1: `curv` statements are not read; skipped",
        "model.obj:5: `vx` statements are not read; skipped",
    ];
    assert_eq!(warnings(&model), expected);
}

/// The file is read in blocks. Shifting the text puts each of its bytes at the end of one.
#[test]
fn statements_and_line_numbers_are_whole_wherever_a_block_ends() {
    const STATEMENT: &str = "v 1 \\ \r\n2 3\r\n";
    const COUNT: usize = 12_000;
    for shift in 0..STATEMENT.len() {
        let text = " ".repeat(shift) + &STATEMENT.repeat(COUNT);
        assert_eq!(positions(&load(&text)), [[1.0, 2.0, 3.0]; COUNT]);
        assert_eq!(fault(text + "f 0"), (Some(2 * COUNT as u32 + 1), Cause::ZeroIndex));
    }
}
