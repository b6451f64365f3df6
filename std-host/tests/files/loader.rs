//! Loading the files of one job.

use std::fs;

use rastrum::{Cause, Loader};
use tempfile::{TempDir, tempdir};

use crate::{CORNERS, swatch};

fn model_with_map(map: &[u8]) -> TempDir {
    let folder = tempdir().unwrap();
    let obj = format!("mtllib m.mtl\nusemtl m\n{CORNERS}f 1 2 3");
    for (name, bytes) in
        [("m.obj", obj.as_bytes()), ("m.mtl", b"newmtl m\nmap_Kd m.png"), ("m.png", map)]
    {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

#[test]
fn an_output_may_not_be_a_file_that_was_read_even_if_that_is_broken() {
    for map in [&swatch(0)[..], b"broken"] {
        let (folder, mut loader) = (model_with_map(map), Loader::new());
        let path = |name| folder.path().join(name);
        loader.model(path("m.obj")).unwrap();
        fs::create_dir(path("sub")).unwrap();
        let mut names = vec!["m.obj", "m.mtl", "m.png", "sub/../m.png"];
        if cfg!(unix) {
            #[cfg(unix)]
            std::os::unix::fs::symlink("m.png", path("link.png")).unwrap();
            names.push("link.png");
        }
        for name in names {
            assert_eq!(loader.check_output(path(name)).unwrap_err().cause, Cause::OutputIsInput);
        }
        assert_eq!(loader.check_output(path("sub/m.png")), Ok(()));
    }
}

#[test]
fn a_survey_gives_a_pictures_size_without_decoding_it() {
    let whole = crate::encode(
        &rastrum::Picture::from_fn(40, 30, |x, y| [(x * y) as u8, (x * x) as u8, 0, 255]).unwrap(),
        rastrum::PictureFormat::Png,
    );
    let folder = model_with_map(&whole[..whole.len() / 2]);
    let survey = Loader::new().survey(folder.path().join("m.obj")).unwrap();
    assert_eq!((survey.picture_sizes, survey.model.warnings), (vec![[40, 30]], vec![]));
    assert_eq!(Loader::new().model(folder.path().join("m.obj")).unwrap().warnings.len(), 1);
}
