//! How each of OpenGL's commands reaches a method of the context.
//!
//! Commands that differ only in their types, such as `Color3f` and `Color4ubv`, are one *family*, and
//! share the method that has the family's name.

/// What becomes of a command's last arguments.
#[derive(Clone, Copy, PartialEq)]
pub enum Values {
    /// They are passed one by one.
    Separate,
    /// They become a `Vec4`. Integers may stand for fractions.
    Vector { len: usize, is_normalized: bool },
    /// The last becomes `Parameters`, as many as the method's `…_len` says.
    Parameters,
    /// The last becomes a `Mat4`.
    Matrix { is_transposed: bool },
}

const VECTORS: &str =
    "Vertex TexCoord MultiTexCoord FogCoord Index RasterPos WindowPos EvalCoord1 EvalCoord2";
const NORMALIZED_VECTORS: &str = "Color SecondaryColor Normal";
const PARAMETERS: &str = "Light LightModel Material Fog TexEnv TexGen TexParameter PointParameter PixelStore PixelTransfer";
const TYPED: &str = "Rotate Scale Translate Rect Map1 Map2 MapGrid1 MapGrid2 PixelMap GetLight GetMaterial \
    GetMap GetPixelMap GetTexEnv GetTexGen GetTexParameter GetTexLevelParameter GetBufferParameter GetQuery \
    GetQueryObject";

/// Allowed between `Begin` and `End` (OpenGL 1.5, section 2.6.3), or with a rule of their own.
const WITHIN_PRIMITIVES: &str = "Vertex Color SecondaryColor Index Normal TexCoord MultiTexCoord FogCoord \
    EvalCoord1 EvalCoord2 EvalPoint1 EvalPoint2 Material EdgeFlag CallList Begin End";
/// These copy what their pointers lead to, and so go into a display list by themselves.
const COMPILE_THEMSELVES: &str = "ArrayElement DrawArrays DrawElements DrawRangeElements MultiDrawArrays \
    MultiDrawElements CallLists ClipPlane Bitmap DrawPixels PolygonStipple PixelMap Map1 Map2 PrioritizeTextures \
    TexImage1D TexImage2D TexImage3D TexSubImage1D TexSubImage2D TexSubImage3D";
/// Never put in a display list (section 5.4). Nor are the others that have pointers or a result.
const NEVER_COMPILED: &str = "NewList EndList DeleteLists Flush Finish PixelStore EnableClientState \
    DisableClientState ClientActiveTexture PushClientAttrib PopClientAttrib BindBuffer LockArrays UnlockArrays";

fn has(list: &str, name: &str) -> bool {
    list.split_whitespace().any(|own| own == name)
}

pub struct Family {
    pub name: String,
    pub values: Values,
    /// Whether its commands name their type, so that `double`s are narrowed.
    pub is_typed: bool,
}

impl Family {
    pub fn of(command: &str) -> Self {
        let typed = |name: &str, values| Self { name: name.into(), values, is_typed: true };
        let scalar = command.strip_suffix('v').unwrap_or(command);
        if scalar == "EdgeFlag" {
            return typed(scalar, Values::Vector { len: 1, is_normalized: false });
        } else if has("GetBoolean GetInteger GetFloat GetDouble", scalar) {
            return typed("Get", Values::Separate);
        }
        for stem in
            ["ub", "us", "ui", "b", "s", "i", "f", "d"].map(|kind| scalar.strip_suffix(kind))
        {
            let Some(stem) = stem else { continue };
            let bare = stem.trim_end_matches(|last: char| last.is_ascii_digit());
            let (len, is_normalized) =
                (stem[bare.len()..].parse().unwrap_or(1), has(NORMALIZED_VECTORS, bare));
            if let Some(name) = [stem, bare]
                .into_iter()
                .find(|name| is_normalized && *name == bare || has(VECTORS, name))
            {
                return typed(name, Values::Vector { len, is_normalized });
            } else if has(PARAMETERS, stem) {
                return typed(stem, Values::Parameters);
            } else if has(TYPED, stem) {
                return typed(stem, Values::Separate);
            } else if stem.ends_with("Matrix") {
                let is_transposed = stem.contains("Transpose");
                return typed(&stem.replace("Transpose", ""), Values::Matrix { is_transposed });
            }
        }
        Self { name: command.into(), values: Values::Separate, is_typed: false }
    }

    pub fn is_refused_within_primitives(&self) -> bool {
        !has(WITHIN_PRIMITIVES, &self.name) && !has(COMPILE_THEMSELVES, &self.name)
    }

    /// Whether a display list keeps the call as it is, if it has no pointers and no result.
    pub fn may_be_compiled(&self) -> bool {
        !has(NEVER_COMPILED, &self.name) && !has(COMPILE_THEMSELVES, &self.name)
    }
}
