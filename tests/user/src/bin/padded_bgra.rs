//! Draws into a framebuffer of BGRA bytes whose rows are padded, and writes out those bytes.

use rastrum::format::Bgra8;
use rastrum::math::{Mat4, Rgba};
use rastrum::shading::{Unlit, Untextured, Vertex};
use rastrum::{Buffer, Clear, Coordinates, Draw, Mesh, State, Target, Topology};

const PITCH: usize = 23;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut framebuffer = vec![0xee; 3 * PITCH];
    let mut target = Target::new(Buffer::from_bytes(Bgra8, &mut framebuffer, 5, 3, PITCH)?);
    target.clear(Clear::to(Rgba::new(0.0, 0.0, 1.0, 1.0)));

    let corners = [[1.0, 1.0], [4.0, 1.0], [4.0, 2.0], [1.0, 2.0]]
        .map(|[x, y]| Vertex::new([x, y, 0.0], [0.0; 3], [0.0; 2]));
    let bar = Mesh::new(&corners)?.with_topology(Topology::Polygon);
    let orange = Unlit::new(Mat4::IDENTITY, Rgba::new(1.0, 0.4, 0.0, 1.0), Untextured);
    target.draw(&Draw::new(bar, orange, State::new().with_coordinates(Coordinates::Pixels)))?;
    Ok(std::fs::write("out.bgra", framebuffer)?)
}
