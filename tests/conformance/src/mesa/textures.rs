//! A [`Unit`] as one of OpenGL's texture units.

use rastrum_core::shading::{Channels, Combine, Coordinate};
use rastrum_core::texture::{Filter, Mipmaps, Sampler};
use rastrum_opengl::gl::{self, types::*};

use super::{Mesa, Named};
use crate::classic::{Shape, Unit, opaque};

impl Mesa {
    /// Gives the name of the texture that it makes.
    pub(super) fn set_unit(&self, name: GLenum, unit: &Unit) -> GLuint {
        let kind = match unit.shape {
            Shape::Line => gl::TEXTURE_1D,
            Shape::Plane | Shape::Depth => gl::TEXTURE_2D,
            Shape::Volume => gl::TEXTURE_3D,
            Shape::Cube => gl::TEXTURE_CUBE_MAP,
        };
        let mut texture = 0;
        // SAFETY: the context is current, and a texture's name is one number.
        unsafe {
            self.ActiveTexture(name);
            self.GenTextures(1, &mut texture);
            self.BindTexture(kind, texture);
            self.Enable(kind);
            self.Enable(gl::TEXTURE_CUBE_MAP_SEAMLESS);
        }
        self.upload(kind, unit);
        self.set_sampler(kind, &unit.sampler);
        self.set_combine(unit.combine);
        (0..).zip(unit.coordinates).for_each(|(axis, rule)| self.set_coordinate(axis, rule));
        self.load_matrix(gl::TEXTURE, unit.matrix);
        texture
    }

    fn upload(&self, kind: GLenum, unit: &Unit) {
        let size = unit.size.map(|side| side as i32);
        if unit.shape == Shape::Depth {
            let ([width, height, _], depths) = (size, unit.depths());
            let (stored, format) = (gl::DEPTH_COMPONENT32F as i32, gl::DEPTH_COMPONENT);
            // SAFETY: the context is current, and there is a depth for each texel.
            return unsafe {
                let start = depths.as_ptr().cast();
                self.TexImage2D(kind, 0, stored, width, height, 0, format, gl::FLOAT, start);
                self.TexParameteri(
                    kind,
                    gl::TEXTURE_COMPARE_MODE,
                    gl::COMPARE_REF_TO_TEXTURE as i32,
                );
            };
        }
        let stored = match unit.channels {
            Channels::Rgb => gl::RGB8,
            Channels::Alpha => gl::ALPHA8,
            _ if unit.sampler.srgb() => gl::SRGB8_ALPHA8,
            _ => gl::RGBA8,
        } as i32;
        let faces = match unit.shape {
            Shape::Cube => gl::TEXTURE_CUBE_MAP_POSITIVE_X..=gl::TEXTURE_CUBE_MAP_NEGATIVE_Z,
            _ => kind..=kind,
        };
        let (mut rest, [format, bytes]) = (&unit.texels[..], super::BYTES);
        for face in faces {
            for level in 0..=size.into_iter().max().unwrap().ilog2() as i32 {
                let [x, y, z] = size.map(|side| (side >> level).max(1));
                let start = rest.split_off(..(x * y * z) as usize).unwrap().as_ptr().cast();
                // SAFETY: the context is current, and the level's texels were just split off.
                unsafe {
                    match unit.shape {
                        Shape::Line => {
                            self.TexImage1D(face, level, stored, x, 0, format, bytes, start)
                        }
                        Shape::Volume => {
                            self.TexImage3D(face, level, stored, x, y, z, 0, format, bytes, start)
                        }
                        _ => self.TexImage2D(face, level, stored, x, y, 0, format, bytes, start),
                    }
                }
            }
        }
    }

    fn set_sampler(&self, kind: GLenum, sampler: &Sampler) {
        let filter = |filter, mipmaps| match (filter == Filter::Nearest, mipmaps) {
            (true, Mipmaps::Off) => gl::NEAREST,
            (false, Mipmaps::Off) => gl::LINEAR,
            (true, Mipmaps::Nearest) => gl::NEAREST_MIPMAP_NEAREST,
            (false, Mipmaps::Nearest) => gl::LINEAR_MIPMAP_NEAREST,
            (true, _) => gl::NEAREST_MIPMAP_LINEAR,
            (false, _) => gl::LINEAR_MIPMAP_LINEAR,
        };
        let [s, t, r] = sampler.wrap().map(Named::name);
        let settings = [
            (gl::TEXTURE_MAG_FILTER, filter(sampler.magnify(), Mipmaps::Off)),
            (gl::TEXTURE_MIN_FILTER, filter(sampler.minify(), sampler.mipmaps())),
            (gl::TEXTURE_WRAP_S, s),
            (gl::TEXTURE_WRAP_T, t),
            (gl::TEXTURE_WRAP_R, r),
        ];
        // SAFETY: the context is current, and a colour has four numbers.
        unsafe {
            settings
                .into_iter()
                .for_each(|(name, value)| self.TexParameteri(kind, name, value as i32));
            self.TexParameterf(kind, gl::TEXTURE_LOD_BIAS, sampler.level_bias());
            self.TexParameterfv(
                kind,
                gl::TEXTURE_BORDER_COLOR,
                sampler.border().to_array().as_ptr(),
            );
        }
    }

    fn set_combine(&self, combine: Combine) {
        // SAFETY: the context is current, and a colour has four numbers.
        unsafe {
            let mode = match combine {
                Combine::Replace => gl::REPLACE,
                Combine::Decal => gl::DECAL,
                Combine::Add => gl::ADD,
                Combine::Blend(colour) => {
                    self.TexEnvfv(gl::TEXTURE_ENV, gl::TEXTURE_ENV_COLOR, opaque(colour).as_ptr());
                    gl::BLEND
                }
                _ => gl::MODULATE,
            };
            self.TexEnvi(gl::TEXTURE_ENV, gl::TEXTURE_ENV_MODE, mode as i32);
        }
    }

    fn set_coordinate(&self, axis: u32, rule: Coordinate) {
        let (mode, plane) = match rule {
            Coordinate::Object(plane) => (gl::OBJECT_LINEAR, Some((gl::OBJECT_PLANE, plane))),
            Coordinate::Eye(plane) => (gl::EYE_LINEAR, Some((gl::EYE_PLANE, plane))),
            Coordinate::Sphere => (gl::SPHERE_MAP, None),
            Coordinate::Reflection => (gl::REFLECTION_MAP, None),
            Coordinate::Normal => (gl::NORMAL_MAP, None),
            _ => return,
        };
        // SAFETY: the context is current, and a plane has four numbers.
        unsafe {
            self.Enable(gl::TEXTURE_GEN_S + axis);
            self.TexGeni(gl::S + axis, gl::TEXTURE_GEN_MODE, mode as i32);
            if let Some((name, plane)) = plane {
                self.TexGenfv(gl::S + axis, name, plane.to_array().as_ptr());
            }
        }
    }
}
