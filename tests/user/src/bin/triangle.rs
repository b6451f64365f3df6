//! A first triangle.

use rastrum::math::{Rgba, Vec4};
use rastrum::{Draw, Mesh, PerPixel, Picture, State, Target};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let vertices = [
        ([-0.8, -0.8], [1.0, 0.0, 0.0]),
        ([0.8, -0.8], [0.0, 1.0, 0.0]),
        ([0.0, 0.8], [0.0, 0.0, 1.0]),
    ];
    let shader = PerPixel::new(
        |([x, y], colour): ([f32; 2], [f32; 3])| (Vec4::new(x, y, 0.0, 1.0), colour),
        |fragment| Rgba::opaque(fragment.varyings.into()),
    );
    let mut picture = Picture::new(256, 256)?;
    let mut target = Target::new(picture.buffer());
    target.draw(&Draw::new(Mesh::new(&vertices)?, shader, State::new()))?;
    Ok(picture.save("out.png")?)
}
