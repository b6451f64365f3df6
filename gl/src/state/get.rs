//! `glGet` and `glGetString` (sections 6.1.1 and 6.1.11, and the tables of section 6.2).

use rastrum_core::SAMPLES;
use rastrum_core::math::Mat4;

use super::State;
use crate::api::Sink;
use crate::error::{Error, Result};
use crate::limits::*;
use crate::operation::vertex::{COLOUR, COORDINATES, EDGE_FLAG, FOG, INDEX, NORMAL, SECONDARY};
use crate::rasterization::texture::Target;
use crate::{Config, Context, gl};

/// What never changes.
fn get_limit(name: u32, out: Sink) -> Result {
    match name {
        gl::MAX_LIGHTS => out.count(LIGHTS),
        gl::MAX_CLIP_PLANES => out.count(CLIP_PLANES),
        gl::MAX_MODELVIEW_STACK_DEPTH
        | gl::MAX_PROJECTION_STACK_DEPTH
        | gl::MAX_TEXTURE_STACK_DEPTH => out.count(MATRIX_STACK_DEPTH),
        gl::MAX_ATTRIB_STACK_DEPTH | gl::MAX_CLIENT_ATTRIB_STACK_DEPTH => {
            out.count(ATTRIBUTE_STACK_DEPTH)
        }
        gl::MAX_NAME_STACK_DEPTH => out.count(NAME_STACK_DEPTH),
        gl::MAX_LIST_NESTING => out.count(LIST_NESTING),
        gl::MAX_EVAL_ORDER => out.count(MAX_EVALUATOR_ORDER),
        gl::MAX_PIXEL_MAP_TABLE => out.count(MAX_PIXEL_MAP_LEN),
        gl::MAX_TEXTURE_SIZE | gl::MAX_CUBE_MAP_TEXTURE_SIZE => out.integer(MAX_SIZE),
        gl::MAX_3D_TEXTURE_SIZE => out.integer(MAX_3D_SIZE),
        gl::MAX_TEXTURE_UNITS => out.count(UNITS),
        gl::MAX_TEXTURE_LOD_BIAS => out.floats(&[MAX_LOD_BIAS]),
        gl::MAX_VIEWPORT_DIMS => out.integers([MAX_SIZE; 2]),
        gl::MAX_ELEMENTS_VERTICES | gl::MAX_ELEMENTS_INDICES => out.integer(1 << 16),
        gl::ALIASED_POINT_SIZE_RANGE
        | gl::ALIASED_LINE_WIDTH_RANGE
        | gl::SMOOTH_POINT_SIZE_RANGE
        | gl::SMOOTH_LINE_WIDTH_RANGE => out.floats(&[1.0, MAX_WIDTH]),
        gl::SMOOTH_POINT_SIZE_GRANULARITY | gl::SMOOTH_LINE_WIDTH_GRANULARITY => {
            out.floats(&[1.0 / 128.0])
        }
        gl::SUBPIXEL_BITS => out.integer(8),
        gl::RGBA_MODE => out.integer(true),
        gl::INDEX_MODE
        | gl::INDEX_BITS
        | gl::DOUBLEBUFFER
        | gl::STEREO
        | gl::AUX_BUFFERS
        | gl::NUM_COMPRESSED_TEXTURE_FORMATS => out.integer(0),
        gl::COMPRESSED_TEXTURE_FORMATS => Ok(()),
        _ => Err(Error::InvalidEnum),
    }
}

fn get_config(config: Config, name: u32, out: Sink) -> Result {
    let (is_there, value) = match name {
        gl::RED_BITS..=gl::ALPHA_BITS => {
            (true, config.format.bits()[(name - gl::RED_BITS) as usize].into())
        }
        gl::DEPTH_BITS => (config.has_depth, 24),
        gl::STENCIL_BITS => (config.has_stencil, 8),
        gl::ACCUM_RED_BITS..=gl::ACCUM_ALPHA_BITS => (config.has_accumulation, 16),
        gl::SAMPLE_BUFFERS => (config.has_samples, 1),
        gl::SAMPLES => (config.has_samples, SAMPLES),
        _ => return Err(Error::InvalidEnum),
    };
    out.integer(if is_there { value } else { 0 })
}

fn get_vertex_state(state: &State, name: u32, out: Sink) -> Result {
    let State { current, raster, lighting, grids, .. } = state;
    match name {
        gl::CURRENT_COLOR => out.fractions(&current[COLOUR].to_array()),
        gl::CURRENT_SECONDARY_COLOR => out.fractions(&current[SECONDARY].to_array()),
        gl::CURRENT_NORMAL => out.fractions(&current[NORMAL].xyz().to_array()),
        gl::CURRENT_INDEX => out.floats(&[current[INDEX].x]),
        gl::CURRENT_FOG_COORD => out.floats(&[current[FOG].x]),
        gl::CURRENT_TEXTURE_COORDS => {
            out.floats(&current[COORDINATES + state.texturing.active].to_array())
        }
        gl::EDGE_FLAG => out.integer(current[EDGE_FLAG].x != 0.0),
        gl::CURRENT_RASTER_POSITION => out.floats(&raster.window.to_array()),
        gl::CURRENT_RASTER_POSITION_VALID => out.integer(raster.is_valid),
        gl::CURRENT_RASTER_DISTANCE => out.floats(&[raster.vertex.fog]),
        gl::CURRENT_RASTER_COLOR => out.fractions(&raster.vertex.colours[0].primary.to_array()),
        gl::CURRENT_RASTER_INDEX => out.floats(&[raster.index]),
        gl::CURRENT_RASTER_TEXTURE_COORDS => {
            out.floats(&raster.vertex.coordinates[state.texturing.active].to_array())
        }
        gl::MATRIX_MODE => out.integer(state.transform.matrix_mode),
        gl::VIEWPORT => out.integers(state.viewport.area),
        gl::DEPTH_RANGE => out.fractions(&state.viewport.depth_range),
        gl::SHADE_MODEL => out.integer(lighting.shade_model),
        gl::COLOR_MATERIAL_FACE => out.integer(lighting.colour_material[0]),
        gl::COLOR_MATERIAL_PARAMETER => out.integer(lighting.colour_material[1]),
        gl::LIGHT_MODEL_AMBIENT => out.fractions(&lighting.ambient.to_array()),
        gl::LIGHT_MODEL_LOCAL_VIEWER => out.integer(lighting.has_local_viewer),
        gl::LIGHT_MODEL_TWO_SIDE => out.integer(lighting.is_two_sided),
        gl::LIGHT_MODEL_COLOR_CONTROL => out.integer(lighting.colour_control),
        gl::MAP1_GRID_DOMAIN => out.floats(&grids[0].domain),
        gl::MAP1_GRID_SEGMENTS => out.integer(grids[0].segments),
        gl::MAP2_GRID_DOMAIN => out.floats([grids[1].domain, grids[2].domain].as_flattened()),
        gl::MAP2_GRID_SEGMENTS => out.integers([grids[1].segments, grids[2].segments]),
        gl::LIST_BASE => out.integer(state.list_base),
        _ => Err(Error::InvalidEnum),
    }
}

fn get_raster_state(state: &State, name: u32, out: Sink) -> Result {
    let State { point, line, polygon, pixel_mode, fog, .. } = state;
    match name {
        gl::POINT_SIZE => out.floats(&[point.size]),
        gl::POINT_SIZE_MIN => out.floats(&[point.limits[0]]),
        gl::POINT_SIZE_MAX => out.floats(&[point.limits[1]]),
        gl::POINT_FADE_THRESHOLD_SIZE => out.floats(&[point.fade_threshold]),
        gl::POINT_DISTANCE_ATTENUATION => out.floats(&point.attenuation),
        gl::LINE_WIDTH => out.floats(&[line.width]),
        gl::LINE_STIPPLE_PATTERN => out.integer(line.stipple_pattern),
        gl::LINE_STIPPLE_REPEAT => out.integer(line.stipple_factor),
        gl::CULL_FACE_MODE => out.integer(polygon.cull_face),
        gl::FRONT_FACE => out.integer(polygon.front_face),
        gl::POLYGON_MODE => out.integers(polygon.modes),
        gl::POLYGON_OFFSET_FACTOR => out.floats(&[polygon.offset[0]]),
        gl::POLYGON_OFFSET_UNITS => out.floats(&[polygon.offset[1]]),
        gl::MAP_COLOR => out.integer(pixel_mode.maps_colours),
        gl::MAP_STENCIL => out.integer(pixel_mode.maps_stencil),
        gl::INDEX_SHIFT => out.integer(pixel_mode.index_shift),
        gl::INDEX_OFFSET => out.integer(pixel_mode.index_offset),
        gl::ZOOM_X => out.floats(&[pixel_mode.zoom[0]]),
        gl::ZOOM_Y => out.floats(&[pixel_mode.zoom[1]]),
        gl::READ_BUFFER => out.integer(pixel_mode.read_buffer),
        gl::ACTIVE_TEXTURE => out.integer(gl::TEXTURE0 + state.texturing.active as u32),
        gl::FOG_MODE => out.integer(fog.mode),
        gl::FOG_COORD_SRC => out.integer(fog.source),
        gl::FOG_COLOR => out.fractions(&fog.colour.to_array()),
        gl::FOG_DENSITY => out.floats(&[fog.density]),
        gl::FOG_START => out.floats(&[fog.start]),
        gl::FOG_END => out.floats(&[fog.end]),
        gl::FOG_INDEX => out.floats(&[fog.index]),
        _ => out.integer(state.texturing.unit().bound[Target::of_binding(name)? as usize]),
    }
}

fn get_fragment_state(state: &State, name: u32, out: Sink) -> Result {
    let State { stencil, depth, colour, .. } = state;
    match name {
        gl::SCISSOR_BOX => out.integers(state.scissor),
        gl::SAMPLE_COVERAGE_VALUE => out.floats(&[state.coverage.value]),
        gl::SAMPLE_COVERAGE_INVERT => out.integer(state.coverage.is_inverted),
        gl::ALPHA_TEST_FUNC => out.integer(colour.alpha_function),
        gl::ALPHA_TEST_REF => out.fractions(&[colour.alpha_reference]),
        gl::STENCIL_FUNC => out.integer(stencil.function),
        gl::STENCIL_REF => out.integer(stencil.reference.clamp(0, 255)),
        gl::STENCIL_VALUE_MASK => out.integer(stencil.value_mask),
        gl::STENCIL_WRITEMASK => out.integer(stencil.write_mask),
        gl::STENCIL_FAIL..=gl::STENCIL_PASS_DEPTH_PASS => {
            out.integer(stencil.operations[(name - gl::STENCIL_FAIL) as usize])
        }
        gl::STENCIL_CLEAR_VALUE => out.integer(stencil.clear),
        gl::DEPTH_FUNC => out.integer(depth.function),
        gl::DEPTH_WRITEMASK => out.integer(depth.is_written),
        gl::DEPTH_CLEAR_VALUE => out.fractions(&[depth.clear]),
        gl::BLEND_SRC | gl::BLEND_SRC_RGB => out.integer(colour.factors[0]),
        gl::BLEND_DST | gl::BLEND_DST_RGB => out.integer(colour.factors[1]),
        gl::BLEND_SRC_ALPHA => out.integer(colour.factors[2]),
        gl::BLEND_DST_ALPHA => out.integer(colour.factors[3]),
        gl::BLEND_EQUATION => out.integer(colour.equations[0]),
        gl::BLEND_EQUATION_ALPHA_EXT => out.integer(colour.equations[1]),
        gl::BLEND_COLOR => out.fractions(&colour.constant.to_array()),
        gl::LOGIC_OP_MODE => out.integer(colour.logic_operation),
        gl::DRAW_BUFFER => out.integer(colour.draw_buffer),
        gl::COLOR_WRITEMASK => out.integers(colour.mask),
        gl::COLOR_CLEAR_VALUE => out.fractions(&colour.clear.to_array()),
        gl::INDEX_WRITEMASK => out.integer(colour.index_mask),
        gl::INDEX_CLEAR_VALUE => out.floats(&[colour.clear_index]),
        gl::ACCUM_CLEAR_VALUE => out.fractions(&state.accumulation_clear),
        _ => Err(Error::InvalidEnum),
    }
}

impl Context {
    /// Each table in turn is asked, until one knows the name.
    pub(crate) fn get(&mut self, name: u32, out: Sink) -> Result {
        self.get_own(name, out)
            .or_else(|_| get_vertex_state(&self.state, name, out))
            .or_else(|_| get_raster_state(&self.state, name, out))
            .or_else(|_| get_fragment_state(&self.state, name, out))
            .or_else(|_| get_limit(name, out))
            .or_else(|_| get_config(self.surfaces.config(), name, out))
            .or_else(|_| out.integer(self.is_enabled(name)?))
            .or_else(|_| self.arrays.get(name, out))
            .or_else(|_| self.stores.get(name, out))
            .or_else(|_| out.floats(&[*self.state.pixel_mode.scale_or_bias(name)?]))
            .or_else(|_| out.integer(*self.state.hints.named(name)?))
    }

    /// What no attribute stack of the server saves.
    fn get_own(&self, name: u32, out: Sink) -> Result {
        let stacks = [
            &self.matrices.model_view,
            &self.matrices.projection,
            &self.matrices.texture[self.state.texturing.active],
        ];
        let stack = |first: u32| stacks[(name - first) as usize];
        let matrix = |matrix: Mat4| out.floats(<[[f32; 4]; 4]>::from(matrix).as_flattened());
        match name {
            gl::MODELVIEW_MATRIX..=gl::TEXTURE_MATRIX => matrix(stack(gl::MODELVIEW_MATRIX).top()),
            gl::TRANSPOSE_MODELVIEW_MATRIX..=gl::TRANSPOSE_TEXTURE_MATRIX => {
                matrix(stack(gl::TRANSPOSE_MODELVIEW_MATRIX).top().transpose())
            }
            gl::MODELVIEW_STACK_DEPTH..=gl::TEXTURE_STACK_DEPTH => {
                out.count(stack(gl::MODELVIEW_STACK_DEPTH).depth() + 1)
            }
            gl::CLIENT_ACTIVE_TEXTURE => out.integer(gl::TEXTURE0 + self.arrays.active_unit as u32),
            gl::ARRAY_BUFFER_BINDING => out.integer(self.arrays.buffers[0]),
            gl::ELEMENT_ARRAY_BUFFER_BINDING => out.integer(self.arrays.buffers[1]),
            gl::ARRAY_ELEMENT_LOCK_FIRST_EXT => out.integer(self.arrays.locked[0]),
            gl::ARRAY_ELEMENT_LOCK_COUNT_EXT => out.integer(self.arrays.locked[1]),
            gl::VERTEX_ARRAY_COUNT_EXT
            | gl::NORMAL_ARRAY_COUNT_EXT
            | gl::COLOR_ARRAY_COUNT_EXT
            | gl::INDEX_ARRAY_COUNT_EXT
            | gl::TEXTURE_COORD_ARRAY_COUNT_EXT
            | gl::EDGE_FLAG_ARRAY_COUNT_EXT => out.integer(0),
            gl::PIXEL_MAP_I_TO_I_SIZE..=gl::PIXEL_MAP_A_TO_A_SIZE => {
                out.count(self.pixel_maps.map((name - gl::PIXEL_MAP_I_TO_I_SIZE) as usize).len())
            }
            gl::LIST_INDEX => out.integer(self.lists.current()[0]),
            gl::LIST_MODE => out.integer(self.lists.current()[1]),
            gl::ATTRIB_STACK_DEPTH => out.count(self.stacks.server.len()),
            gl::CLIENT_ATTRIB_STACK_DEPTH => out.count(self.stacks.client.len()),
            gl::NAME_STACK_DEPTH => out.count(self.selection.names.len()),
            gl::RENDER_MODE => out.integer(self.render_mode),
            gl::SELECTION_BUFFER_SIZE => out.count(self.selection.output.len),
            gl::FEEDBACK_BUFFER_SIZE => out.count(self.feedback.output.len),
            gl::FEEDBACK_BUFFER_TYPE => out.integer(self.feedback.kind),
            _ => Err(Error::InvalidEnum),
        }
    }

    pub(crate) fn get_string(&mut self, name: u32) -> Result<*const u8> {
        Ok(match name {
            gl::VENDOR => c"rastrum".as_ptr().cast(),
            gl::RENDERER => match self.renderer.simd().name() {
                "avx512" => c"rastrum on AVX-512",
                "avx2" => c"rastrum on AVX2",
                "portable" => c"rastrum on four lanes",
                _ => c"rastrum on one lane",
            }
            .as_ptr()
            .cast(),
            gl::VERSION => concat!("1.5 rastrum ", env!("CARGO_PKG_VERSION"), "\0").as_ptr(),
            gl::EXTENSIONS => gl::EXTENSION_LIST.as_ptr().cast(),
            _ => return Err(Error::InvalidEnum),
        })
    }
}
