//! Picking: one draw writes colours and, to a second buffer, the number of each instance.
//!
//! The number under the cursor says what was clicked, and its pixels get an outline.

mod stage;

use rastrum::format::{Depth32F, R32U, Rgba8};
use rastrum::lanes::{Int, Lanes};
use rastrum::math::{Mat4, Rgba, Vec3, Vec4};
use rastrum::shading::Vertex;
use rastrum::{Buffer, Draw, Fragment, Mesh, Picture, Shader, Target};
use stage::{EYE, HEIGHT, PIXELS, Result, SKY, SOLID, SUN, WIDTH};

const CURSOR: [u32; 2] = [250, 130];
const OUTLINE: [u8; 4] = [255, 214, 80, 255];

struct Numbered {
    to_clip: Mat4,
}

rastrum::shader! {
    impl Shader for Numbered {
        type Scalar = f32;
        // A vertex, and its instance's place and number.
        type Attributes<L: Lanes> = (Vertex<L>, (Vec3<L>, Int<L>));
        // Integers are never interpolated.
        type Varyings<L: Lanes> = (L, Int<L>);
        type Output<L: Lanes> = (Rgba<L>, Int<L>);

        fn vertex<L: Lanes<Scalar = f32>>(
            &self,
            (vertex, (place, number)): Self::Attributes<L>,
        ) -> (Vec4<L>, (L, Int<L>)) {
            let light = vertex.normal.dot(Vec3::splat(SUN.direction)) * 0.4 + 0.6;
            (Mat4::splat(&self.to_clip).transform_point(vertex.position + place), (light, number))
        }

        fn fragment<L: Lanes<Scalar = f32>>(
            &self,
            fragment: &Fragment<L, (L, Int<L>)>,
        ) -> (Rgba<L>, Int<L>) {
            let (light, number) = fragment.varyings;
            (Rgba::opaque(Vec3::literal(0.3, 0.65, 0.7) * light), number)
        }
    }
}

/// Zero is left for the background.
fn instances() -> Vec<(Vec3, Int<f32>)> {
    let place = |at: i32| {
        Vec3::new((at % 5 - 2) as f32 * 1.2, (at * 7 % 4) as f32 * 0.1, (at / 5 - 2) as f32 * 1.3)
    };
    (0..20).map(|at| (place(at), Int::from(at + 1))).collect()
}

fn to_clip() -> Mat4 {
    stage::camera(EYE, Vec3::all(0.0))
}

/// Gives the numbers too.
fn render() -> Result<(Picture, Vec<u32>)> {
    let mut picture = Picture::new(WIDTH, HEIGHT)?;
    let (mut numbers, mut depths) = (vec![0; PIXELS], vec![0.0; PIXELS]);
    let colours = Buffer::new(Rgba8, picture.pixels_mut(), WIDTH, HEIGHT)?;
    let mut target =
        Target::with_colours((colours, Buffer::new(R32U, &mut numbers, WIDTH, HEIGHT)?))?
            .with_depth(Buffer::new(Depth32F, &mut depths, WIDTH, HEIGHT)?)?;
    target.clear(SKY);
    let (cube, instances) = (stage::block([0.0; 3], [0.4; 3]), instances());
    let mesh = Mesh::new(&cube[..])?.instanced(&instances[..])?;
    target.draw(&Draw::new(mesh, Numbered { to_clip: to_clip() }, SOLID))?;

    let picked = numbers[(CURSOR[1] * WIDTH + CURSOR[0]) as usize];
    let is_picked = |at: Option<usize>| at.and_then(|at| numbers.get(at)) == Some(&picked);
    for (at, pixel) in picture.pixels_mut().iter_mut().enumerate() {
        let mut around = [2, 2 * WIDTH as isize].into_iter().flat_map(|step| [step, -step]);
        if is_picked(Some(at)) && !around.all(|step| is_picked(at.checked_add_signed(step))) {
            *pixel = OUTLINE;
        }
    }
    Ok((picture, numbers))
}

fn main() -> Result {
    stage::save(&render()?.0)
}

#[test]
fn the_top_of_each_cube_has_its_number() {
    let (picture, numbers) = render().unwrap();
    for (number, (place, _)) in (1..).zip(instances()) {
        assert_eq!(numbers[stage::pixel_of(to_clip(), place + Vec3::new(0.0, 0.4, -0.3))], number);
    }
    assert_eq!(numbers[0], 0);
    stage::assert_golden(&picture);
}
