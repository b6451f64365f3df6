//! The released layout of each struct, held by the compiler on every target.
//!
//! Several structs end in padding, where callers leave rubbish. A field that was put there would
//! not even change `size`. So to grow a struct:
//!
//! - Start with a pointer or a `usize`, which lies beyond the released size.
//! - Leave no padding among the new fields or after them, and let zero mean what was done before.
//! - List them here after a `+`.

use core::mem::offset_of;

/// Declares a twin of each struct, in which `usize` stands for pointers and `u32` for enums.
macro_rules! released {
    ($($module:ident::$name:ident { $($($field:ident)+: $kind:ty),* $(; + $($added:ident)+)? })*) => {$(
        #[repr(C)]
        struct $name { $($($field: $kind,)+)* }

        const _: () = {
            use crate::$module::$name as Current;

            // This fails to compile if a field is not listed.
            let _ = |Current { $($($field: _,)+)* $($($added: _,)+)? }: Current| ();
            $($(assert!(offset_of!(Current, $field) == offset_of!($name, $field));)+)*
            $($(assert!(offset_of!(Current, $added) >= size_of::<$name>());)+)?
            let has_grown = !stringify!($($($added)+)?).is_empty();
            assert!(has_grown || size_of::<Current>() == size_of::<$name>());
            assert!(align_of::<Current>() == align_of::<$name>());
        };
    )*};
}

released! {
    texture::Texture {
        size texels len: usize, width height magnify minify mipmaps wrap_u wrap_v: u32,
        level_bias: f32, border: [f32; 4], anisotropy srgb: u8
    }
    target::Buffer { bytes len stride: usize }
    target::Target {
        size: usize, colour depth stencil samples: Buffer, width height frame_width frame_height x y
        format: u32
    }
    target::Rect { x y: i32, width height: u32 }
    clear::Clear {
        size scissor depth: usize, colour: [f32; 4], keep_colour: [u8; 4], keep_depth stencil
        keep_stencil: u8
    }
    mesh::Attribute { first stride: usize }
    mesh::Mesh {
        size: usize, positions normals uvs tangents colours: Attribute, indices: usize, vertex_count
        index_count index_type topology: u32, base_vertex: i32, restarts: u32
    }
    material::Material {
        size diffuse_map ambient_map specular_map emission_map shininess_map opacity_map
        occlusion_map relief_map: usize, relief: u32, relief_scale: f32, ambient diffuse specular
        emission: [f32; 3], shininess transparency: f32, vertex_colour: u32
    }
    light::Light {
        size: usize, kind: u32, position ambient diffuse specular attenuation direction: [f32; 3],
        cut_off exponent: f32
    }
    light::Lighting {
        size lights: usize, light_count: u32, eye ambient: [f32; 3], model fog: u32,
        fog_colour: [f32; 3], fog_start fog_end fog_density: f32, bands distant_eye two_sided
        tinted_highlights: u8
    }
    matrix::Matrix { columns: [[f32; 4]; 4] }
    callback::Fragment {
        pixel: [f32; 4], position normal: [f32; 3], tangent colour: [f32; 4], uv uv_dx
        uv_dy: [f32; 2], front_facing: u32
    }
    shader::Shader {
        size material back_material lighting to_world callback user: usize, to_clip: Matrix, shading
        srgb_output: u32
    }
    state::Stencil { compare fail depth_fail pass: u32, reference ignore keep: u8 }
    state::BlendEquation { source operation destination: u32 }
    state::State {
        size viewport scissor depth_range clip_planes: usize, clip_plane_count coordinates
        front_face cull front_mode back_mode: u32, offset_factor offset_units point_size
        line_width: f32, alpha_test: u32, alpha_reference: f32, stencil back_stencil: Stencil,
        depth_test: u32, blend alpha_blend: BlendEquation, blend_constant: [f32; 4],
        keep_colour: [u8; 4], keep_depth dither centre_samples: u8
    }
    draw::Draw { size mesh shader state: usize }
    frame::Frame {
        size clear draws draw_count memory memory_len executor user: usize, threads simd
        discard_depth: u32
    }
    matrix::Vector { x y z: f32 }
    occlusion::Occluder { size mesh memory memory_len: usize, front_face two_sided: u32 }
    occlusion::Occlusion { size memory memory_len: usize, width height clip_depth simd: u32 }
    occlusion::Bounds { min max: [f32; 3] }
}
