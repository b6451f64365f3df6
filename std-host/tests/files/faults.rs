//! A broken OBJ file is refused with its name, the line and the cause.

use rastrum::Cause;

use crate::{CORNERS, fault, try_load};

#[test]
fn an_index_out_of_range_is_refused_at_its_first_line() {
    let out_of_range = |of, index, count| Cause::IndexOutOfRange { of, index, count };
    for (faces, line, cause) in [
        ("f 1 2 4\nf 1 2 9\nf 1 2 5\nv 0 0 0", 5, out_of_range("vertex", 9, 4)),
        ("f 1 2 -4\nv 0 0 0", 4, out_of_range("vertex", -4, 3)),
        ("f 1 2 4294967297", 4, out_of_range("vertex", 4_294_967_297, 3)),
        ("vt 0 0\nl 1/1 2/2\nf 1 2 7", 5, out_of_range("texture coordinate", 2, 1)),
        ("vn 0 0 1\nf 1//1 2//2 3//1", 5, out_of_range("normal", 2, 1)),
        ("f 0 1 2", 4, Cause::ZeroIndex),
        ("vt 0 0\nf 1/0 2/0 3/0", 5, Cause::ZeroIndex),
    ] {
        assert_eq!(fault(format!("{CORNERS}{faces}")), (Some(line), cause));
    }
}

#[test]
fn a_malformed_corner_is_quoted() {
    for word in ["x", "1.5", "1/2/3/4", "/1", "1/-", "1,2", "99999999999999999999"] {
        assert_eq!(
            fault(format!("{CORNERS}f 1 2 {word}")),
            (Some(4), Cause::NotACorner(word.into()))
        );
    }
}

#[test]
fn a_bad_coordinate_is_refused() {
    for (numbers, cause) in [
        ("1 2", Cause::MissingNumbers { expected: 3, found: 2 }),
        ("1 two 3", Cause::NotANumber("two".into())),
        ("1 2 3mm", Cause::NotANumber("3mm".into())),
        ("1 0,5 3", Cause::DecimalComma("0,5".into())),
        ("1 nan 3", Cause::NotFinite),
        ("1 2 -1.#IND00", Cause::NotFinite),
        ("1 2 1e39", Cause::NotFinite),
    ] {
        assert_eq!(fault(format!("v 0 0 0\r\nv {numbers}\r\n")), (Some(2), cause));
    }
}

#[test]
fn a_file_of_another_kind_is_named_for_what_it_is() {
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n";
    assert_eq!(fault(pointer), (None, Cause::LfsPointer));
    assert_eq!(fault(b"\x64\x86\x03\0\0\0\0\0.text\nv 1 2 3"), (None, Cause::Binary));
    for text in ["", "# nothing\n", "<!DOCTYPE html>", "v 0 0 0\nf 1 1"] {
        assert_eq!(fault(text), (None, Cause::NoGeometry));
    }
}

#[test]
fn a_message_gives_the_file_the_line_and_the_cause() {
    let error = try_load(format!("{CORNERS}f 1 2 7")).unwrap_err();
    assert_eq!(error.to_string(), "model.obj:4: there is no vertex 7: the file has 3");
}

#[test]
fn a_message_is_short_and_holds_no_control_characters() {
    let model = try_load(format!("usemtl é\x1b[2J\u{202e}'x\n{CORNERS}")).unwrap();
    assert!(model.warnings[0].to_string().contains(r"`é\u{1b}[2J\u{202e}'x`"));
    let error = try_load(format!("v {}", "x".repeat(100_000))).unwrap_err();
    assert!(error.to_string().len() < 300);
}

#[test]
fn indices_of_a_kind_that_the_file_lacks_are_ignored_with_a_warning() {
    for (faces, clean, kinds) in [
        ("f 1//1 2//2 3//3", "f 1 2 3", &["normal"][..]),
        ("vn 1 0 0\nf 1/-1/1 2/2/1 3/3/1", "vn 1 0 0\nf 1//1 2//1 3//1", &["texture coordinate"]),
        (
            "f 1/1/1 2/2/2 3/3/3\nf 3/3/3 2/2/2 1/1/1",
            "f 1 2 3\nf 3 2 1",
            &["texture coordinate", "normal"],
        ),
    ] {
        let model = crate::try_load(format!("{CORNERS}{faces}")).unwrap();
        let causes: Vec<_> = model.warnings.iter().map(|warning| warning.cause.clone()).collect();
        assert_eq!(
            causes,
            kinds.iter().map(|kind| Cause::DanglingIndices(kind)).collect::<Vec<_>>()
        );
        assert_eq!(
            crate::triangles(&model),
            crate::triangles(&crate::load(format!("{CORNERS}{clean}")))
        );
    }
}

#[test]
fn a_file_in_another_format_is_refused_by_that_name() {
    let normal = [0f32, 0.0, 1.0].map(f32::to_le_bytes).concat();
    let binary_stl = |heading: &str| {
        [format!("{heading:80}").as_bytes(), &[1, 0, 0, 0], &normal, &[0; 38]].concat()
    };
    for (bytes, format) in [
        (&b"solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0"[..], "STL"),
        (&binary_stl("solid"), "STL"),
        (&binary_stl("Exported"), "STL"),
        (b"ply\r\nformat ascii 1.0\r\n", "PLY"),
        (b"ply\nformat binary_little_endian 1.0\n\0\0\0", "PLY"),
        (b"\xef\xbb\xbf{\n  \"asset\": {}}", "glTF"),
        (b"glTF\x02\0\0\0", "glTF"),
        (b"PK\x03\x04\x14\0", "ZIP"),
    ] {
        assert_eq!(fault(bytes), (None, Cause::OtherFormat(format)));
    }
    assert_eq!(fault(b"\x7fELF\0\0\0"), (None, Cause::Binary));
}
