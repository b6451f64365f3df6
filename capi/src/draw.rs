//! One draw, and drawing it at once.

use rastrum_core::format::DepthFormat;
use rastrum_core::shading::{BlinnPhong, Gouraud};
use rastrum_core::{self as rs, Assembly, Colours};

use crate::caller::{Caller, Growing};
use crate::mesh::{AnyVertex, Arrays, Mesh};
use crate::shader::{Shader, Shading};
use crate::state::State;
use crate::status::{Result, Status};
use crate::target::{Target, TargetTask};

/// A mesh, with the shader and the state to draw it with.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Draw {
    /// `sizeof (RastrumDraw)`.
    pub size: usize,
    /// What is drawn.
    pub mesh: *const Mesh,
    /// How it looks.
    pub shader: *const Shader,
    /// Optional.
    pub state: *const State,
}

// SAFETY: it starts with its size, and holds raw pointers.
unsafe impl Growing for Draw {}

/// cbindgen:ignore
pub(crate) type CheckedDraw<'a, Sh> = rs::Draw<'a, Sh, Arrays<'a>, rs::State, Assembly>;

/// A shader that reads the caller's vertices.
pub(crate) trait AnyShader:
    rs::Shader<Scalar = f32, Attributes<f32>: From<AnyVertex>> + Sync
{
}

impl<Sh: rs::Shader<Scalar = f32, Attributes<f32>: From<AnyVertex>> + Sync> AnyShader for Sh {}

/// Work on a draw with any shader.
pub(crate) trait DrawTask<'a> {
    type Output;

    fn run<Sh: AnyShader + 'a>(self, draw: CheckedDraw<'a, Sh>) -> Result<Self::Output>;
}

impl Draw {
    pub(crate) fn run<'a, T: DrawTask<'a>>(
        &self,
        caller: Caller<'a>,
        task: T,
    ) -> Result<T::Output> {
        let mesh = caller.read(self.mesh)?.convert(caller)?;
        let state = caller.read_or_default(self.state)?.convert(caller)?;
        let shader = caller.read(self.shader)?;
        let to_clip = shader.to_clip.into();
        match caller.choice(shader.shading)? {
            Shading::Material | Shading::MaterialPerFace if cfg!(feature = "material") => {
                task.run(rs::Draw::new(mesh, shader.general(caller)?, state))
            }
            Shading::MaterialPerVertex if cfg!(feature = "material") => {
                task.run(rs::Draw::new(mesh, shader.general(caller)?.per_vertex(), state))
            }
            Shading::BlinnPhong if cfg!(feature = "blinn-phong") => {
                let (sunlit, map) = shader.sunlit(caller)?;
                task.run(rs::Draw::new(mesh, BlinnPhong::new(to_clip, sunlit, map), state))
            }
            Shading::Gouraud if cfg!(feature = "gouraud") => {
                let (sunlit, map) = shader.sunlit(caller)?;
                task.run(rs::Draw::new(mesh, Gouraud::new(to_clip, sunlit, map), state))
            }
            Shading::Callback if cfg!(feature = "callback") => {
                task.run(rs::Draw::new(mesh, shader.callback()?.shader(to_clip), state))
            }
            _ => Err(Status::Unsupported),
        }
    }
}

struct AtOnce<'a> {
    caller: Caller<'a>,
    target: Target,
}

impl<'a> DrawTask<'a> for AtOnce<'a> {
    type Output = ();

    // Out of line, so that the stack holds one shader at a time.
    #[inline(never)]
    fn run<Sh: AnyShader + 'a>(self, draw: CheckedDraw<'a, Sh>) -> Result {
        self.target.run(self.caller, &draw)
    }
}

impl<Sh: AnyShader> TargetTask for &CheckedDraw<'_, Sh> {
    #[inline(never)]
    fn run<C: Colours, D: DepthFormat>(self, target: &mut rs::Target<'_, C, D>) -> Result {
        target.draw(self)?;
        Ok(())
    }
}

/// Draws at once, one pixel at a time, with no memory but the stack. That suits firmware;
/// `rastrum_draw_frame` gives the same bytes many times as fast.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rastrum_draw(target: *const Target, draw: *const Draw) -> Status {
    // SAFETY: C keeps the header's rules.
    let caller = unsafe { Caller::vouches() };
    Status::of(|| caller.read(draw)?.run(caller, AtOnce { caller, target: caller.read(target)? }))
}
