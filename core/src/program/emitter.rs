//! The geometry shader stage (OpenGL 3.3, section 2.15).

use super::Shader;
use crate::geometry::{Primitive, PrimitiveType};
use crate::math::Vec4;
use crate::state::Provoking;

/// What a geometry shader makes of each primitive, and from at most how many vertices.
#[doc(alias = "max_vertices")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Emits {
    /// Points.
    Points(u16),
    /// Strips of lines.
    LineStrips(u16),
    /// Strips of triangles.
    TriangleStrips(u16),
}

/// Takes the vertices that a [geometry shader](Shader::geometry) makes. It needs no memory for
/// them: each primitive is drawn as soon as it is complete.
///
/// ```
/// use rastrum_core::lanes::Lanes;
/// use rastrum_core::math::{Rgba, Vec4};
/// use rastrum_core::{Emits, Emitter, Fragment, Shader};
///
/// /// Draws each point as a square that is twice this wide in clip space.
/// struct Sprites(f32);
///
/// rastrum_core::shader! {
///     impl Shader for Sprites {
///         type Scalar = f32;
///         type Attributes<L: Lanes> = (Vec4<L>, Rgba<L>);
///         type Varyings<L: Lanes> = Rgba<L>;
///         type Output<L: Lanes> = Rgba<L>;
///         const GEOMETRY: Option<Emits> = Some(Emits::TriangleStrips(4));
///
///         fn vertex<L: Lanes>(&self, vertex: (Vec4<L>, Rgba<L>)) -> (Vec4<L>, Rgba<L>) {
///             vertex
///         }
///
///         fn geometry(&self, point: &[(Vec4, Rgba)], emitter: &mut Emitter<f32, Rgba>) {
///             let (centre, colour) = point[0];
///             for [x, y] in [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]] {
///                 emitter.vertex(centre + Vec4::new(x, y, 0.0, 0.0) * self.0, colour);
///             }
///         }
///
///         fn fragment<L: Lanes>(&self, fragment: &Fragment<L, Rgba<L>>) -> Rgba<L> {
///             fragment.varyings
///         }
///     }
/// }
/// ```
pub struct Emitter<'a, S, V> {
    kind: PrimitiveType,
    provoking: Provoking,
    /// How many more vertices are taken.
    room: u16,
    /// How many the current strip has.
    len: u16,
    /// Its last two.
    recent: [(Vec4<S>, V); 2],
    draw: Sink<'a, (Vec4<S>, V)>,
}

pub(crate) type Sink<'a, Vertex> = &'a mut dyn FnMut(&Primitive<Vertex>);

impl<S: Copy, V: Copy> Emitter<'_, S, V> {
    /// Adds a vertex to the current strip. Those past the number in [`Emits`] are dropped.
    #[doc(alias = "EmitVertex")]
    pub fn vertex(&mut self, position: Vec4<S>, varyings: V) {
        let Some(room) = self.room.checked_sub(1) else { return };
        let ([older, newer], new) = (self.recent, (position, varyings));
        (self.room, self.len, self.recent) = (room, self.len.wrapping_add(1), [newer, new]);
        if self.len < self.kind as u16 {
            return;
        }
        let primitive = |vertices| Primitive::new(self.kind, vertices, self.provoking);
        (self.draw)(&match self.kind {
            PrimitiveType::Point => primitive([new; 3]),
            PrimitiveType::Line => primitive([newer, new, new]),
            PrimitiveType::Triangle if self.len % 2 == 1 => primitive([older, newer, new]),
            PrimitiveType::Triangle => primitive([older, newer, new]).turned_over(),
        });
    }

    /// Ends the current strip, so that the next vertex starts another.
    #[doc(alias = "EndPrimitive")]
    pub fn end_strip(&mut self) {
        self.len = 0;
    }
}

/// A vertex as a shader leaves it.
pub(crate) type ClipVertex<Sh> =
    (Vec4<<Sh as Shader>::Scalar>, <Sh as Shader>::Varyings<<Sh as Shader>::Scalar>);

/// Hands on what the geometry shader makes of a primitive, or the primitive if there is none.
pub(crate) fn run_geometry<Sh: Shader>(
    shader: &Sh,
    primitive: &Primitive<ClipVertex<Sh>>,
    provoking: Provoking,
    draw: Sink<'_, ClipVertex<Sh>>,
) {
    let (kind, room) = match Sh::GEOMETRY {
        None => return draw(primitive),
        Some(Emits::Points(room)) => (PrimitiveType::Point, room),
        Some(Emits::LineStrips(room)) => (PrimitiveType::Line, room),
        Some(Emits::TriangleStrips(room)) => (PrimitiveType::Triangle, room),
    };
    let mut emitter =
        Emitter { kind, provoking, room, len: 0, recent: [primitive.vertices[0]; 2], draw };
    shader.geometry(&primitive.vertices[..primitive.kind as usize], &mut emitter);
}
