//! Knowing the files that people mistake for OBJ by their first bytes, so as to name their format.

use bstr::ByteSlice;

const SIGNATURES: [(&[u8], &str); 8] = [
    (b"ply\n", "PLY"),
    (b"ply\r", "PLY"),
    (b"glTF", "glTF"),
    (b"PK\x03\x04", "ZIP"),
    (b"\x1f\x8b\x08", "gzip"),
    (b"Kaydara FBX", "FBX"),
    (b"; FBX", "FBX"),
    (b"BLENDER", "Blender"),
];

/// The format of a file that begins with `start`, which is some kilobytes or all of it.
pub(super) fn foreign_format(start: &[u8]) -> Option<&'static str> {
    let text = start.trim_ascii_start();
    let has_any = |words: &[&str]| words.iter().any(|word| text.contains_str(word));
    if let Some((_, name)) = SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature)) {
        Some(name)
    } else if text.starts_with(b"solid") && has_any(&["facet normal", "endsolid"])
        || is_binary_stl(start)
    {
        Some("STL")
    } else if text.starts_with(b"{") && has_any(&["\"asset\"", "\"accessors\"", "\"buffers\""]) {
        Some("glTF")
    } else {
        None
    }
}

/// The format has no signature: 80 bytes of anything, a count of triangles, and 50 bytes for each,
/// which begin with a normal that is a unit vector or zero.
fn is_binary_stl(start: &[u8]) -> bool {
    let Some(&[count, x, y, z, ..]) = start.get(80..).map(|rest| rest.as_chunks().0) else {
        return false;
    };
    let square: f32 = [x, y, z].map(|bytes| f32::from_le_bytes(bytes).powi(2)).iter().sum();
    let file_bytes = 84 + 50 * u64::from(u32::from_le_bytes(count));
    // No text has a NUL, and no file has so many triangles that their count lacks one.
    count[3] == 0
        && file_bytes >= start.len() as u64
        && (square == 0.0 || (square - 1.0).abs() < 0.01)
}
