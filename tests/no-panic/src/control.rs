//! A draw that can panic, deep inside: its fragment shader indexes a slice.

use rastrum_core::format::Rgb565;
use rastrum_core::math::{Rgba, Vec4};
use rastrum_core::{Buffer, Draw, Mesh, PerPixel, State, Target};

pub fn keep_all() {
    crate::keep!(draw => (_, _, _););
}

fn draw(target: &mut Target<'_, Buffer<'_, Rgb565>>, mesh: Mesh<'_, &[Vec4]>, table: &[Rgba]) {
    let shader = PerPixel::new(|position| (position, ()), |at| table[at.position.x as usize]);
    _ = target.draw(&Draw::new(mesh, shader, State::new()));
}
