//! A [`Classic`] as the calls of OpenGL's fixed-function pipeline.

use rastrum_core::State;
use rastrum_core::math::{Mat4, Rgba, Vec3};
use rastrum_core::shading::{FogSource, Material};
use rastrum_opengl::gl::{self, types::*};

use super::{BYTES, Framebuffer, Mesa, Named, UPSIDE_DOWN};
use crate::classic::{Classic, ClassicVertex, Falloff, Lamp, Lit, Mist, opaque};
use crate::picture::Picture;
use crate::scene::{Scene, Surface};

impl Mesa {
    pub fn draw_classic(&self, classic: &Classic) -> Picture {
        let framebuffer = Framebuffer::of(self, Surface::Plain);
        self.give_classic(classic);
        Picture { colour: framebuffer.read(0, BYTES), ..Picture::default() }
    }

    pub(super) fn give_classic(&self, classic: &Classic) {
        self.clear(Scene::CLEAR, Surface::Plain);
        // SAFETY: the context is current, and the pointer goes with the length of what it points to.
        self.restoring(|| unsafe {
            self.set_state(&State::new());
            self.switch(gl::NORMALIZE, classic.normalizes);
            self.Enable(gl::COLOR_SUM);
            self.ShadeModel(if classic.is_flat { gl::FLAT } else { gl::SMOOTH });
            // Lights and eye planes go in while the model-view matrix is the identity.
            classic.lit.iter().for_each(|lit| self.set_lighting(lit));
            classic.mist.into_iter().for_each(|mist| self.set_fog(mist));
            let units = (gl::TEXTURE0..).zip(&classic.units);
            let textures: Vec<_> = units.map(|(name, unit)| self.set_unit(name, unit)).collect();
            self.load_matrix(gl::PROJECTION, UPSIDE_DOWN * classic.projection);
            self.load_matrix(gl::MODELVIEW, classic.model_view);

            self.Begin(gl::TRIANGLES);
            classic.vertices.iter().for_each(|vertex| self.give(vertex));
            self.End();

            self.DeleteTextures(textures.len() as i32, textures.as_ptr());
            self.load_matrix(gl::PROJECTION, Mat4::IDENTITY);
            self.load_matrix(gl::MODELVIEW, Mat4::IDENTITY);
        });
    }

    pub(super) fn load_matrix(&self, mode: GLenum, matrix: Mat4) {
        // SAFETY: the context is current, and a matrix has sixteen numbers.
        unsafe {
            self.MatrixMode(mode);
            self.LoadMatrixf(matrix.columns.as_ptr().cast());
        }
    }

    fn give(&self, vertex: &ClassicVertex) {
        // SAFETY: the context is current, and each pointer is to as many numbers as its call takes.
        unsafe {
            self.Normal3fv(vertex.normal.to_array().as_ptr());
            self.Color4fv(vertex.colour.to_array().as_ptr());
            self.SecondaryColor3fv(vertex.secondary_colour.to_array().as_ptr());
            self.FogCoordf(vertex.fog);
            for (name, coordinates) in (gl::TEXTURE0..).zip(vertex.coordinates) {
                self.MultiTexCoord4fv(name, coordinates.to_array().as_ptr());
            }
            self.Vertex4fv(vertex.position.to_array().as_ptr());
        }
    }

    fn set_lighting(&self, lit: &Lit) {
        let control =
            if lit.separates_specular { gl::SEPARATE_SPECULAR_COLOR } else { gl::SINGLE_COLOR };
        (gl::LIGHT0..).zip(&lit.lamps).for_each(|(name, lamp)| self.set_light(name, lamp));
        self.set_material(gl::FRONT, &lit.materials[0]);
        self.set_material(gl::BACK, &lit.materials[1]);
        // SAFETY: the context is current, and a colour has four numbers.
        unsafe {
            self.Enable(gl::LIGHTING);
            self.LightModelfv(gl::LIGHT_MODEL_AMBIENT, opaque(lit.ambient).as_ptr());
            self.LightModeli(gl::LIGHT_MODEL_LOCAL_VIEWER, lit.has_local_viewer.into());
            self.LightModeli(gl::LIGHT_MODEL_TWO_SIDE, lit.is_two_sided.into());
            self.LightModeli(gl::LIGHT_MODEL_COLOR_CONTROL, control as i32);
            if let Some(role) = lit.vertex_colour {
                self.ColorMaterial(gl::FRONT_AND_BACK, role.name());
                self.Enable(gl::COLOR_MATERIAL);
            }
        }
    }

    fn set_light(&self, light: GLenum, lamp: &Lamp) {
        let terms = [gl::CONSTANT_ATTENUATION, gl::LINEAR_ATTENUATION, gl::QUADRATIC_ATTENUATION];
        // SAFETY: the context is current, and each pointer is to as many numbers as its call takes.
        unsafe {
            self.Enable(light);
            self.Lightfv(light, gl::POSITION, lamp.position.to_array().as_ptr());
            for (name, colour) in
                [gl::AMBIENT, gl::DIFFUSE, gl::SPECULAR].into_iter().zip(lamp.colours)
            {
                self.Lightfv(light, name, opaque(colour).as_ptr());
            }
            for (name, term) in terms.into_iter().zip(lamp.attenuation) {
                self.Lightf(light, name, term);
            }
            if let Some((direction, cut_off, exponent)) = lamp.cone {
                self.Lightfv(light, gl::SPOT_DIRECTION, direction.to_array().as_ptr());
                self.Lightf(light, gl::SPOT_CUTOFF, cut_off.to_degrees());
                self.Lightf(light, gl::SPOT_EXPONENT, exponent);
            }
        }
    }

    fn set_material(&self, face: GLenum, own: &Material) {
        let colour = |colour: Vec3| Rgba::from_rgb(colour, own.opacity).to_array();
        // SAFETY: the context is current, and a colour has four numbers.
        unsafe {
            self.Materialfv(face, gl::AMBIENT, colour(own.ambient).as_ptr());
            self.Materialfv(face, gl::DIFFUSE, colour(own.diffuse).as_ptr());
            self.Materialfv(face, gl::SPECULAR, colour(own.specular).as_ptr());
            self.Materialfv(face, gl::EMISSION, colour(own.emission).as_ptr());
            self.Materialf(face, gl::SHININESS, own.shininess);
        }
    }

    fn set_fog(&self, Mist { colour, falloff, source }: Mist) {
        let (mode, settings) = match falloff {
            Falloff::Linear(start, end) => {
                (gl::LINEAR, vec![(gl::FOG_START, start), (gl::FOG_END, end)])
            }
            Falloff::Exp(density) => (gl::EXP, vec![(gl::FOG_DENSITY, density)]),
            Falloff::Exp2(density) => (gl::EXP2, vec![(gl::FOG_DENSITY, density)]),
        };
        // SAFETY: the context is current, and a colour has four numbers.
        unsafe {
            self.Enable(gl::FOG);
            self.Fogfv(gl::FOG_COLOR, opaque(colour).as_ptr());
            self.Fogi(gl::FOG_MODE, mode as i32);
            settings.into_iter().for_each(|(name, value)| self.Fogf(name, value));
            // These two are set each time, as `glPopAttrib` does not put them back.
            let from =
                if source == FogSource::Coordinate { gl::FOG_COORD } else { gl::FRAGMENT_DEPTH };
            self.Fogi(gl::FOG_COORD_SRC, from as i32);
            let is_radial = source == FogSource::Distance;
            let distance = if is_radial { gl::EYE_RADIAL_NV } else { gl::EYE_PLANE_ABSOLUTE_NV };
            self.Fogi(gl::FOG_DISTANCE_MODE_NV, distance as i32);
        }
    }
}
