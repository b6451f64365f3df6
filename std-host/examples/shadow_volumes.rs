//! Stencil shadow volumes, by counting the faces that fail the depth test.
//!
//! A geometry shader stretches each triangle that faces away from the sun into a prism. A pixel is
//! in shadow if more of the prisms' backs than fronts lie behind it.

mod stage;

use rastrum::format::{Depth32F, Rgba8, Stencil8};
use rastrum::lanes::Lanes;
use rastrum::math::{Mat4, Rgba, Vec3, Vec4};
use rastrum::shading::{Sun, Vertex};
use rastrum::{
    Buffer, Compare, Draw, Emits, Emitter, Fragment, Mesh, Picture, Shader, State, Stencil,
    StencilOperation, Target,
};
use stage::{EYE, HEIGHT, PIXELS, Result, SKY, SOLID, SUN, WIDTH};

/// Long enough to pass through the floor, and short enough to stay before the far plane.
const SHADOW_LENGTH: f32 = 8.0;

const PASSING: Stencil = Stencil::new(Compare::Always, 0);
const COUNTING: State =
    SOLID.with_depth_write(false).with_colour_write([false; 4]).with_stencil_faces(
        PASSING.on_depth_fail(StencilOperation::DecrementWrap),
        PASSING.on_depth_fail(StencilOperation::IncrementWrap),
    );
const IN_THE_SUN: State =
    State::new().with_depth_test(Compare::Equal).with_stencil(Stencil::new(Compare::Equal, 0));

struct Prisms {
    to_clip: Mat4,
}

rastrum::shader! {
    impl Shader for Prisms {
        type Scalar = f32;
        type Attributes<L: Lanes> = Vertex<L>;
        type Varyings<L: Lanes> = Vec3<L>;
        type Output<L: Lanes> = Rgba<L>;
        const GEOMETRY: Option<Emits> = Some(Emits::TriangleStrips(14));

        fn vertex<L: Lanes<Scalar = f32>>(&self, vertex: Vertex<L>) -> (Vec4<L>, Vec3<L>) {
            (Mat4::splat(&self.to_clip).transform_point(vertex.position), vertex.position)
        }

        fn geometry(&self, triangle: &[(Vec4, Vec3)], emitter: &mut Emitter<f32, Vec3>) {
            let [a, b, c] = [0, 1, 2].map(|corner| triangle[corner].1);
            if (b - a).cross(c - a).dot(SUN.direction) > 0.0 {
                return;
            }
            let [far_a, far_b, far_c] = [a, b, c].map(|near| near - SUN.direction * SHADOW_LENGTH);
            let sides = [far_a, a, far_b, b, far_c, c, far_a, a];
            for strip in [&[a, c, b][..], &[far_a, far_b, far_c], &sides] {
                for &point in strip {
                    emitter.vertex(self.to_clip.transform_point(point), point);
                }
                emitter.end_strip();
            }
        }

        fn fragment<L: Lanes<Scalar = f32>>(&self, _: &Fragment<L, Vec3<L>>) -> Rgba<L> {
            Rgba::all(L::zero())
        }
    }
}

fn objects() -> [(Vec<Vertex>, [f32; 3]); 3] {
    let tilted = Mat4::rotation(Vec3::new(1.0, 0.6, 0.0), -0.9);
    [
        (stage::ring(Mat4::translation(Vec3::new(-1.1, 1.5, 0.6)) * tilted), [0.8, 0.35, 0.2]),
        (stage::block([1.0, 0.5, -0.7], [0.6, 0.5, 0.6]), [0.2, 0.55, 0.6]),
        (stage::block([0.0, -0.1, 0.0], [3.4, 0.1, 2.6]), [0.8, 0.78, 0.72]),
    ]
}

fn to_clip() -> Mat4 {
    stage::camera(EYE, Vec3::new(0.0, 0.4, 0.0))
}

/// Gives the stencil buffer too.
fn render() -> Result<(Picture, Vec<u8>)> {
    let mut picture = Picture::new(WIDTH, HEIGHT)?;
    let (mut depths, mut counts) = (vec![0.0; PIXELS], vec![0; PIXELS]);
    let mut target = Target::new(Buffer::new(Rgba8, picture.pixels_mut(), WIDTH, HEIGHT)?)
        .with_depth(Buffer::new(Depth32F, &mut depths, WIDTH, HEIGHT)?)?
        .with_stencil(Buffer::new(Stencil8, &mut counts, WIDTH, HEIGHT)?)?;
    target.clear(SKY);

    let (objects, to_clip) = (objects(), to_clip());
    let mut shade = Sun::white(SUN.direction, 0.3);
    shade.colour = Vec3::all(0.0);
    for (vertices, colour) in &objects {
        target.draw(&Draw::new(
            Mesh::new(&vertices[..])?,
            stage::matte(to_clip, *colour, shade),
            SOLID,
        ))?;
    }
    for (vertices, _) in &objects[..2] {
        target.draw(&Draw::new(Mesh::new(&vertices[..])?, Prisms { to_clip }, COUNTING))?;
    }
    for (vertices, colour) in &objects {
        let shader = stage::matte(to_clip, *colour, SUN);
        target.draw(&Draw::new(Mesh::new(&vertices[..])?, shader, IN_THE_SUN))?;
    }
    Ok((picture, counts))
}

fn main() -> Result {
    stage::save(&render()?.0)
}

#[test]
fn the_floor_is_in_shadow_where_a_ray_to_the_sun_meets_something() {
    let ([(ring, _), (block, _), _], (picture, counts)) = (objects(), render().unwrap());
    let casters = [ring, block].concat();
    let is_blocked = |from: Vec3, ray: Vec3| {
        casters.as_chunks().0.iter().any(|triangle: &[Vertex; 3]| {
            let [a, b, c] = triangle.map(|corner| corner.position - from);
            let volume = a.cross(b).dot(c);
            [a.cross(b), b.cross(c), c.cross(a)].iter().all(|side| side.dot(ray) * volume > 0.0)
        })
    };
    let floor = (0..900)
        .map(|at| Vec3::new((at % 30) as f32 * 0.19 - 2.7, 1e-3, (at / 30) as f32 * 0.13 - 2.3));
    let (mut dark, mut wrong) = (0, 0);
    for point in floor.filter(|&point| !is_blocked(point, EYE - point)) {
        let is_dark = is_blocked(point, SUN.direction);
        dark += u32::from(is_dark);
        wrong += u32::from(is_dark != (counts[stage::pixel_of(to_clip(), point)] != 0));
    }
    // A point and its pixel's centre may lie on two sides of a shadow's edge.
    assert!(dark > 60 && wrong * 10 < dark, "{wrong} are wrong, and {dark} dark");
    stage::assert_golden(&picture);
}
