//! What only a real file system shows.

use std::fs;
use std::io::{self, ErrorKind};

use rastrum::{Cause, Model, Picture, PictureFormat, write_whole};
use tempfile::tempdir;

use crate::swatch;

#[test]
fn side_files_are_found_on_disk_in_another_case() {
    let folder = tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("maps")).unwrap();
    fs::write(path("maps/t.png"), swatch(9)).unwrap();
    fs::write(path("m.mtl"), "newmtl m\nmap_Kd C:\\Scene\\Maps\\T.PNG").unwrap();
    fs::write(path("m.obj"), "mtllib M.MTL\nusemtl m\nv 0 0 0").unwrap();
    assert_eq!(Model::load(path("m.obj")).unwrap().pictures[0].pixels(), [[9, 0, 0, 255]]);
}

#[test]
fn a_missing_model_is_an_error_that_names_it() {
    let path = tempdir().unwrap().path().join("gone.obj");
    let error = Model::load(&path).unwrap_err();
    assert!(error.path == path && matches!(error.cause, Cause::Io(ErrorKind::NotFound, _)));
}

#[test]
fn the_extension_chooses_the_format_in_any_case() {
    let folder = tempdir().unwrap();
    let signatures: [(_, &[u8]); 4] = [
        ("a.TGA", b"\0\0\x02"),
        ("a.png", b"\x89PNG"),
        ("a.jpg", b"\xff\xd8"),
        ("a.jpeg", b"\xff\xd8"),
    ];
    for (name, signature) in signatures {
        let path = folder.path().join(name);
        Picture::new(3, 2).unwrap().save(&path).unwrap();
        assert!(fs::read(&path).unwrap().starts_with(signature));
        assert_eq!(Picture::load(&path).unwrap().width(), 3);
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_beforehand() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("folder.png")).unwrap();
    let refusal = |name| PictureFormat::for_output(folder.path().join(name)).unwrap_err().cause;
    assert_eq!(
        [refusal("a.bmp"), refusal("a")],
        [Cause::UnknownExtension, Cause::UnknownExtension]
    );
    assert_eq!(refusal("gone/a.png").to_string(), "its folder does not exist");
    assert_eq!(refusal("folder.png").to_string(), "a folder, a device or a pipe, not a file");
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.png");
    fs::write(&path, "old").unwrap();
    let result = write_whole(&path, |out| {
        out.write_all(&[0; 1 << 20])?;
        Err(io::Error::from(ErrorKind::StorageFull))
    });
    assert!(matches!(result.unwrap_err().cause, Cause::Io(ErrorKind::StorageFull, _)));
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
mod unix {
    use std::ffi::OsStr;
    use std::fs::Permissions;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::*;

    #[test]
    fn a_device_a_pipe_or_a_folder_as_a_side_file_is_a_warning() {
        let folder = tempdir().unwrap();
        let path = |name| folder.path().join(name);
        assert!(Command::new("mkfifo").arg(path("pipe")).status().unwrap().success());
        fs::create_dir(path("folder")).unwrap();
        for name in ["/dev/zero", "pipe", "folder"] {
            fs::write(path("m.mtl"), format!("newmtl m\nmap_Kd {name}")).unwrap();
            for obj in [format!("mtllib {name}"), "mtllib m.mtl\nusemtl m".to_owned()] {
                fs::write(path("m.obj"), obj + "\nv 0 0 0").unwrap();
                let expected = ": a folder, a device or a pipe, not a file";
                let warnings = crate::warnings(&Model::load(path("m.obj")).unwrap());
                assert_eq!(warnings, [format!("{}{expected}", path(name).display())]);
            }
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_file_name_need_not_be_utf8() {
        let folder = tempdir().unwrap();
        let path = |name: &[u8]| folder.path().join(OsStr::from_bytes(name));
        fs::write(path(b"caf\xe9.mtl"), "newmtl m\nNs 5").unwrap();
        fs::write(path(b"m.obj"), b"mtllib caf\xe9.mtl\nusemtl m\nv 0 0 0").unwrap();
        assert_eq!(Model::load(path(b"m.obj")).unwrap().materials[0].shininess, 5.0);
    }

    #[test]
    fn a_new_file_has_ordinary_permissions_and_a_replaced_one_keeps_its_own() {
        let folder = tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let mode = |name| fs::metadata(path(name)).unwrap().permissions().mode() & 0o777;
        fs::write(path("old"), "").unwrap();
        write_whole(path("new"), |_| Ok(())).unwrap();
        assert_eq!(mode("new"), mode("old"));

        fs::set_permissions(path("old"), Permissions::from_mode(0o640)).unwrap();
        write_whole(path("old"), |_| Ok(())).unwrap();
        assert_eq!(mode("old"), 0o640);

        fs::set_permissions(path("old"), Permissions::from_mode(0o444)).unwrap();
        let error = write_whole(path("old"), |_| Ok(())).unwrap_err();
        assert_eq!(error.cause.to_string(), "the file is read-only");
    }

    #[test]
    fn writing_to_a_link_replaces_what_it_points_to() {
        let folder = tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::write(path("file"), "old").unwrap();
        symlink("file", path("link")).unwrap();
        write_whole(path("link"), |out| out.write_all(b"new")).unwrap();
        assert_eq!(fs::read(path("file")).unwrap(), b"new");
    }
}
