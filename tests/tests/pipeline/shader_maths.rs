//! Vectors, matrices and cameras as shaders use them, against `glam` and known points.

use glam::{Mat4 as GlamMat4, Vec3 as GlamVec3};
use proptest::prelude::*;
use rastrum_core::format::Rgb565;
use rastrum_core::lanes::{Int, Kernel, Lanes, Simd};
use rastrum_core::math::{Mat3, Mat4, Rgba, Vec3, Vec4};
use rastrum_core::{Buffer, Draw, IntoAttributes, Mesh, PerPixel, State, Target, Topology};
use rastrum_tests::seeded;

/// Blends two of the bones in each lane, and moves a point with the result.
struct Skin<'a>(&'a [Mat4], Vec3);

impl Kernel for Skin<'_> {
    type Output = Vec<[f32; 3]>;

    #[inline(always)]
    fn run<L: Lanes<Scalar = f32>>(self) -> Self::Output {
        let (Self(bones, point), lane) = (self, Int::<L>::lane_numbers());
        let mut blend = Mat4::gather(bones, lane & 3) * 0.25;
        blend += Mat4::gather(bones, lane + 1) * L::literal(1.5) / 2.0;
        let mut moved = (blend * -Mat4::splat(&bones[0])).transform_point(Vec3::splat(point)).xyz();
        moved -= Vec3::gather(&[point, -point], lane & 1) * 0.5;
        (0..L::WIDTH).map(|at| moved.to_array().map(|own| own.lane(at))).collect()
    }
}

fn vectors() -> impl Strategy<Value = GlamVec3> {
    prop::array::uniform3(-2f32..2.0).prop_map(GlamVec3::from)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn gathered_matrices_blend(bones in prop::array::uniform4(prop::array::uniform16(-2f32..2.0)), point in vectors()) {
        let bones = bones.map(|own| GlamMat4::from_cols_array(&own));
        for simd in Simd::available() {
            let found = simd.run(Skin(&bones.map(Mat4::from_mint), Vec3::from_mint(point)));
            for (lane, found) in found.into_iter().enumerate() {
                let blend = bones[lane & 3] * 0.25 + bones[(lane + 1).min(3)] * 0.75;
                let wanted = (blend * -bones[0] * point.extend(1.0)).truncate() - point * [0.5, -0.5][lane & 1];
                prop_assert!(wanted.abs_diff_eq(found.into(), 1e-4), "{simd:?}, lane {lane}");
            }
        }
    }

    #[test]
    fn vector_functions_agree_with_glam(a in vectors(), b in vectors(), eta in 0.5f32..2.0) {
        let (ray, normal) = (a.normalize(), b.normalize());
        let [our_a, our_b, our_ray, our_normal] = [a, b, ray, normal].map(Vec3::from_mint);
        for (at, (found, wanted)) in [
            (our_ray.reflect(our_normal), ray.reflect(normal)),
            (our_ray.refract(our_normal, eta), ray.refract(normal, eta)),
            (our_b.face_forward(our_a, our_b), b * -b.dot(a).signum()),
            (Vec3::all(our_a.distance(our_b)), GlamVec3::splat(a.distance(b))),
            (our_a.abs().pow(2.5), a.abs().powf(2.5)),
            (our_a.clamp(-0.5, our_b.abs()), a.clamp(GlamVec3::splat(-0.5), b.abs())),
            (our_a.step(our_b), GlamVec3::from(a.cmpge(b))),
            (our_a.sin(), a.map(f32::sin)),
            (our_a.smoothstep(-2.0, 2.0), (a / 4.0 + 0.5).map(|t| t * t * (3.0 - 2.0 * t))),
        ].into_iter().enumerate() {
            prop_assert!(wanted.abs_diff_eq(found.to_mint(), 1e-3), "{at}: {found:?} for {wanted}");
        }
    }

    /// OpenCV's model: `u = fx * x / z + cx`, `v = fy * y / z + cy`, with the first pixel at (0, 0).
    #[test]
    fn a_known_point_lands_on_its_pixel(
        pixel in (0..40u8, 0..30u8),
        off_centre in prop::array::uniform2(-0.45f32..0.45),
        (axis, shift) in (vectors(), vectors()),
        distance in 1f32..20.0,
    ) {
        let (focal, principal) = ([55.0, 47.0], [23.25, 11.5]);
        let (u, v) = (f32::from(pixel.0) + off_centre[0], f32::from(pixel.1) + off_centre[1]);
        let seen = GlamVec3::new((u - principal[0]) / focal[0], (v - principal[1]) / focal[1], 1.0) * distance;
        let rotation = glam::Mat3::from_axis_angle(axis.normalize(), axis.length());
        let point = [Vec3::from_mint(rotation.transpose() * (seen - shift))];

        let view = Mat4::from_extrinsics(Mat3::from_mint(rotation), Vec3::from_mint(shift));
        let to_clip = Mat4::pinhole(focal, principal, [40.0, 30.0], 0.5, 50.0) * view;
        let shader = PerPixel::new(|point| (to_clip.transform_point(point), ()), |_| Rgba::all(1.0));
        let (mesh, mut pixels) = (Mesh::new(&point).unwrap().with_topology(Topology::Points), [0; 40 * 30]);
        Target::new(Buffer::new(Rgb565, &mut pixels, 40, 30).unwrap()).draw(&Draw::new(mesh, shader, State::new())).unwrap();
        prop_assert_eq!(pixels.iter().position(|&pixel| pixel != 0), Some(usize::from(pixel.1) * 40 + usize::from(pixel.0)));
    }
}

#[test]
fn arrays_become_attributes_in_order() {
    let columns = [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]];
    let (weight, position, joints, matrix, tangent): (f32, Vec3, [Int<f32>; 2], Mat3, Vec4) =
        (0.5, [1.0, 2.0, 3.0], [7u16, 65535], columns, Vec4::all(4.0)).into_attributes();
    assert_eq!((weight, position, tangent), (0.5, Vec3::new(1.0, 2.0, 3.0), Vec4::all(4.0)));
    assert_eq!(joints.map(|joint| joint.lane(0)), [7, 65535]);
    assert_eq!(matrix.columns[1], Vec3::new(4.0, 5.0, 6.0));
}
