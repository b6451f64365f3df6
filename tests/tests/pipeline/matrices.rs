//! Matrices and cameras, against the formulas of OpenGL and GLU.

use proptest::prelude::*;
use rastrum_core::lanes::{Fixed, Scalar};
use rastrum_core::math::{Mat4, MatrixStack, Rect, StackError, Vec3};
use rastrum_tests::{assert_near, exact, nearest, seeded};

type Rows = [[f64; 4]; 4];

const IDENTITY: Rows =
    [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]];

#[track_caller]
fn assert_rows<S: Scalar>(found: Mat4<S>, rows: Rows) {
    let (columns, precision) = (<[[S; 4]; 4]>::from(found), if S::FIXED { 2e-3 } else { 1e-5 });
    for (row, column) in (0..16).map(|at| (at / 4, at % 4)) {
        let (found, wanted) = (exact(columns[column][row]), rows[row][column]);
        assert_near!(found, wanted, precision * wanted.abs().max(1.0), "{row}, {column}");
    }
}

fn vector<S: Scalar>(components: [f64; 3]) -> Vec3<S> {
    components.map(nearest).into()
}

fn matrix<S: Scalar>(rows: Rows) -> Mat4<S> {
    Mat4::from_rows(rows.map(|row| row.map(nearest).into()))
}

pub fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub fn unit(vector: [f64; 3]) -> [f64; 3] {
    vector.map(|own| own / dot(vector, vector).sqrt())
}

fn cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [[1, 2], [2, 0], [0, 1]].map(|[i, j]| a[i] * b[j] - a[j] * b[i])
}

fn check_projections<S: Scalar>(planes: [f64; 6], fov: f64, aspect: f64) {
    let [l, r, b, t, n, f] = planes;
    let depth = [0.0, 0.0, -(f + n) / (f - n), -2.0 * f * n / (f - n)];
    let (focal, w) = (1.0 / (fov / 2.0).tan(), [0.0, 0.0, -1.0, 0.0]);
    let perspective = [[focal / aspect, 0.0, 0.0, 0.0], [0.0, focal, 0.0, 0.0], depth, w];
    let frustum = [
        [2.0 * n / (r - l), 0.0, (r + l) / (r - l), 0.0],
        [0.0, 2.0 * n / (t - b), (t + b) / (t - b), 0.0],
        depth,
        w,
    ];
    let orthographic = [
        [2.0 / (r - l), 0.0, 0.0, -(r + l) / (r - l)],
        [0.0, 2.0 / (t - b), 0.0, -(t + b) / (t - b)],
        [0.0, 0.0, -2.0 / (f - n), -(f + n) / (f - n)],
        IDENTITY[3],
    ];
    let [l, r, b, t, n, f] = planes.map(nearest::<S>);
    assert_rows(Mat4::perspective(nearest(fov), nearest(aspect), n, f), perspective);
    assert_rows(Mat4::frustum(l, r, b, t, n, f), frustum);
    assert_rows(Mat4::orthographic(l, r, b, t, n, f), orthographic);
}

fn check_look_at<S: Scalar>(eye: [f64; 3], ahead: [f64; 3], up: [f64; 3]) {
    let side = unit(cross(ahead, up));
    let row = |axis: [f64; 3]| [axis[0], axis[1], axis[2], -dot(axis, eye)];
    let rows =
        [row(side), row(cross(side, unit(ahead))), row(unit(ahead.map(|own| -own))), IDENTITY[3]];
    assert_rows::<S>(Mat4::look_at(vector(eye), vector(eye) + vector(ahead), vector(up)), rows);
}

fn check_rotation<S: Scalar>(axis: [f64; 3], angle: f64) {
    let ([x, y, z], (s, c)) = (unit(axis), angle.sin_cos());
    let rows = [
        [x * x * (1.0 - c) + c, x * y * (1.0 - c) - z * s, x * z * (1.0 - c) + y * s, 0.0],
        [y * x * (1.0 - c) + z * s, y * y * (1.0 - c) + c, y * z * (1.0 - c) - x * s, 0.0],
        [z * x * (1.0 - c) - y * s, z * y * (1.0 - c) + x * s, z * z * (1.0 - c) + c, 0.0],
        IDENTITY[3],
    ];
    assert_rows::<S>(Mat4::rotation(vector(axis), nearest(angle)), rows);
}

fn check_algebra<S: Scalar>(a: Rows, b: Rows) {
    let each = [0, 1, 2, 3];
    let product = each.map(|i| each.map(|j| each.iter().map(|&k| a[i][k] * b[k][j]).sum()));
    let (a, b) = (matrix::<S>(a), matrix::<S>(b));
    assert_rows(a * b, product);
    assert_rows(a * a.inverse().unwrap(), IDENTITY);
    // The normal matrix, transposed, undoes the linear part.
    for (column, wanted) in a.linear().columns.into_iter().zip(IDENTITY) {
        let found = a.normal_matrix().transpose() * column;
        for (found, wanted) in found.to_array().into_iter().zip(wanted) {
            assert_near!(exact(found), wanted, 1e-3, "the normal matrix");
        }
    }
}

fn points() -> impl Strategy<Value = [f64; 3]> {
    prop::array::uniform3(-5.0..5.0).prop_filter("near zero", |&point| dot(point, point) > 1.0)
}

/// A diagonal that outweighs the rest keeps a matrix far from singular.
fn invertible() -> impl Strategy<Value = Rows> {
    prop::array::uniform4(prop::array::uniform4(-1.0..1.0)).prop_map(|mut rows: Rows| {
        (0..4).for_each(|at| rows[at][at] += 3.5f64.copysign(rows[at][at]));
        rows
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn projections_are_those_of_opengl(
        planes in [-3.0..-0.2, 0.2..3.0, -3.0..-0.2, 0.2..3.0, 0.1..2.0, 3.0..2000.0],
        fov in 0.2..2.8,
        aspect in 0.3..3.0,
    ) {
        check_projections::<f32>(planes, fov, aspect);
        check_projections::<Fixed>(planes, fov, aspect);
    }

    #[test]
    fn look_at_is_that_of_glu(eye in points(), ahead in points(), up in points()) {
        prop_assume!(dot(unit(ahead), unit(up)).abs() < 0.9);
        check_look_at::<f32>(eye, ahead, up);
        check_look_at::<Fixed>(eye, ahead, up);
    }

    #[test]
    fn rotation_is_that_of_opengl(axis in points(), angle in -10.0..10.0) {
        check_rotation::<f32>(axis, angle);
        check_rotation::<Fixed>(axis, angle);
    }

    #[test]
    fn products_and_inverses_follow_their_definitions(a in invertible(), b in invertible()) {
        check_algebra::<f32>(a, b);
        check_algebra::<Fixed>(a, b);
    }
}

#[test]
fn the_right_factor_acts_first() {
    let matrix =
        Mat4::translation(Vec3::new(1.0, 2.0, 3.0)) * Mat4::scaling(Vec3::new(2.0, 3.0, 4.0));
    assert_eq!(matrix.transform_point(Vec3::all(1.0)).to_array(), [3.0, 5.0, 7.0, 1.0]);
}

#[test]
fn a_flattening_matrix_has_no_inverse() {
    assert_eq!(Mat4::scaling(Vec3::new(1.0, 0.0, 1.0)).inverse(), None);
}

#[test]
fn a_far_plane_may_be_infinitely_far() {
    let depth_row = Mat4::perspective(1.0, 1.0, 0.5, f32::INFINITY).rows()[2];
    assert_eq!(depth_row.to_array(), [0.0, 0.0, -1.0, -1.0]);
}

#[test]
fn rectangles_saturate_and_ignore_empty_ones() {
    let (rect, apart) = (Rect::new(2, 3, 4, 5), Rect::new(50, 50, 1, 1));
    assert_eq!(Rect::new(i32::MAX - 1, 0, u32::MAX, 1).width(), 1);
    assert_eq!(rect.intersection(apart).width(), 0);
    assert_eq!(rect.union(rect.intersection(apart)), rect);
    assert_eq!(rect.union(apart), Rect::new(2, 3, 49, 48));
}

#[test]
fn a_stack_applies_its_last_transformation_first_and_keeps_its_top_when_it_refuses() {
    let mut stack = MatrixStack::<f32, 1>::new();
    stack.translate(Vec3::new(10.0, 0.0, 0.0));
    let outer = stack.top();
    assert_eq!(stack.push(), Ok(()));
    stack.rotate(Vec3::new(0.0, 0.0, 1.0), std::f32::consts::FRAC_PI_2).scale(Vec3::all(3.0));
    assert_eq!(stack.push(), Err(StackError::Overflow));
    let moved = stack.top().transform_point(Vec3::new(1.0, 0.0, 1.0)).xyz();
    assert!((moved - Vec3::new(10.0, 3.0, 3.0)).length() < 1e-5, "{moved:?}");
    assert_eq!([stack.pop(), stack.pop()], [Ok(()), Err(StackError::Underflow)]);
    assert_eq!((stack.top(), stack.depth()), (outer, 0));
}
