//! A shader that runs in SIMD, with the vertices and the matrices of `glam`.

use rastrum::format::Depth32F;
use rastrum::lanes::Lanes;
use rastrum::math::{Mat4, Rgba, Vec3, Vec4};
use rastrum::{
    Buffer, Clear, Compare, Draw, Fragment, Mesh, Picture, Renderer, Shader, State, Target,
};

/// Colours each point by its place in the model.
struct Places {
    to_clip: Mat4,
}

rastrum::shader! {
    impl Shader for Places {
        type Scalar = f32;
        type Attributes<L: Lanes> = [L; 3];
        type Varyings<L: Lanes> = Vec3<L>;
        type Output<L: Lanes> = Rgba<L>;

        fn vertex<L: Lanes<Scalar = f32>>(&self, position: [L; 3]) -> (Vec4<L>, Vec3<L>) {
            (Mat4::splat(&self.to_clip).transform_point(position.into()), position.into())
        }

        fn fragment<L: Lanes<Scalar = f32>>(&self, fragment: &Fragment<L, Vec3<L>>) -> Rgba<L> {
            Rgba::opaque(fragment.varyings.abs())
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let corners = [glam::Vec3::X, glam::Vec3::Y, glam::Vec3::Z, glam::Vec3::ZERO];
    let mesh = Mesh::indexed(&corners, &[0u16, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0])?;
    let view = glam::camera::rh::view::look_at_mat4(
        glam::Vec3::splat(2.0),
        glam::Vec3::ZERO,
        glam::Vec3::Y,
    );
    let projection = glam::camera::rh::proj::opengl::perspective(0.7, 1.0, 0.1, 10.0);
    let shader = Places { to_clip: (projection * view).to_cols_array_2d().into() };

    let (mut picture, mut depth) = (Picture::new(255, 255)?, vec![0.0; 255 * 255]);
    let mut target =
        Target::new(picture.buffer()).with_depth(Buffer::new(Depth32F, &mut depth, 255, 255)?)?;
    let draw = Draw::new(mesh, shader, State::new().with_depth_test(Compare::Less));
    Renderer::default().draw(&mut target, Clear::to(Rgba::new(0.0, 0.0, 0.0, 1.0)), &[draw])?;
    Ok(picture.save("out.png")?)
}
