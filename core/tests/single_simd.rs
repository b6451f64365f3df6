//! The feature `single-simd`, which leaves one back end and changes no picture.

use rastrum_core::format::Rgba8;
use rastrum_core::lanes::{Kernel, Lanes, Simd};
use rastrum_core::math::{Rgba, Vec2, Vec4};
use rastrum_core::{Buffer, Draw, Frame, Mesh, PerPixel, State, Target, Workspace, arena_len};

struct Width;

impl Kernel for Width {
    type Output = usize;

    fn run<L: Lanes<Scalar = f32>>(self) -> usize {
        L::WIDTH
    }
}

#[test]
fn every_value_runs_on_the_one_back_end() {
    assert_eq!(Simd::available().collect::<Vec<_>>(), [Simd::detect()]);
    assert!(Simd::detect().run(Width) >= 4);
    assert_eq!(Simd::SCALAR.run(Width), Simd::detect().run(Width));
}

#[test]
fn a_frame_has_the_scanline_engines_bytes() {
    let corners = [Vec2::new(-0.9, -0.8), Vec2::new(0.9, -0.6), Vec2::new(0.1, 0.9)];
    let shader = PerPixel::new(
        |corner: Vec2| (Vec4::new(corner.x, corner.y, 0.0, 1.0), corner),
        |fragment| Rgba::new(fragment.varyings.x, fragment.varyings.y, 0.5, 1.0),
    );
    let draws = [Draw::new(Mesh::new(&corners).unwrap(), shader, State::new())];
    let picture = |draw: &dyn Fn(&mut Target<'_, Buffer<'_, Rgba8>>)| {
        let mut pixels = vec![[0; 4]; 100 * 70];
        draw(&mut Target::new(Buffer::new(Rgba8, &mut pixels, 100, 70).unwrap()));
        pixels
    };
    let wanted = picture(&|target| _ = target.draw(&draws[0]).unwrap());
    assert!(wanted.iter().filter(|pixel| pixel[3] == 255).count() > 2000);
    for simd in [Simd::SCALAR, Simd::detect()] {
        let found = picture(&|target| {
            let mut arena = vec![0; arena_len(100, 70, 1, 1)];
            Frame::new(target, &draws, &mut arena).unwrap().finish(&mut Workspace::new(simd));
        });
        assert!(found == wanted, "{simd:?} draws another picture");
    }
}
