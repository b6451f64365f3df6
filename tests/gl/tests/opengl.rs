//! What llvmpipe's side of the conformance suite does not call, against values worked out by hand.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::thread;

use rastrum_core::lanes::Simd;
use rastrum_gl::functions::*;
use rastrum_gl::osmesa::*;
use rastrum_gl::{Config, Executor, gl};
use rastrum_gl_tests::{Limited, drawn, fail_after, run_sequence};

#[global_allocator]
static ALLOCATOR: Limited = Limited;

const SIDE: usize = 16;
const WHITE: [u8; 4] = [255; 4];
const RED: [u8; 4] = [255, 0, 0, 255];
const NOTHING: [u8; 4] = [0; 4];

/// Draws in pixels, and leaves no error.
fn picture(work: impl FnOnce()) -> Vec<[u8; 4]> {
    drawn(
        Config { has_accumulation: true, ..Config::default() },
        [SIDE as u32; 2],
        |_| (),
        || unsafe {
            glMatrixMode(gl::PROJECTION);
            glOrtho(0.0, SIDE as f64, 0.0, SIDE as f64, 1.0, -1.0);
            glMatrixMode(gl::MODELVIEW);
            work();
            assert_eq!(glGetError(), gl::NO_ERROR);
        },
    )
}

fn lit_in_row(picture: &[[u8; 4]], y: usize) -> Vec<usize> {
    (0..SIDE).filter(|x| picture[y * SIDE + x] != NOTHING).collect()
}

unsafe fn primitive(mode: u32, points: &[[f32; 2]]) {
    unsafe {
        glBegin(mode);
        points.iter().for_each(|point| glVertex2fv(point.as_ptr()));
        glEnd();
    }
}

#[test]
fn any_calls_are_harmless_and_give_the_same_bytes_on_every_back_end() {
    let draws_something = |&seed: &u64| {
        let mut bytes = [0; 2500];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        println!("seed {seed}");
        let wanted = run_sequence(&bytes, Simd::SCALAR);
        Simd::available()
            .skip(1)
            .for_each(|simd| assert!(run_sequence(&bytes, simd) == wanted, "{simd:?}"));
        wanted.iter().any(|pixel| *pixel != wanted[0])
    };
    let count = (0..300).filter(draws_something).count();
    assert!(count > 100, "only {count} show anything");
}

#[test]
fn each_failed_allocation_is_reported() {
    for count in 0.. {
        let mut has_failed = false;
        drawn(
            Config::default(),
            [8, 8],
            |_| (),
            || unsafe {
                fail_after(count);
                glBindTexture(gl::TEXTURE_2D, 7);
                glTexParameteri(gl::TEXTURE_2D, gl::GENERATE_MIPMAP, 1);
                glTexImage2D(gl::TEXTURE_2D, 0, 4, 4, 4, 0, gl::RGBA, gl::UNSIGNED_BYTE, null());
                glEnable(gl::TEXTURE_2D);
                glNewList(1, gl::COMPILE_AND_EXECUTE);
                glRecti(-1, -1, 1, 1);
                glEndList();
                glFinish();
                has_failed = fail_after(u32::MAX) > count;
                assert_eq!(glGetError(), if has_failed { gl::OUT_OF_MEMORY } else { gl::NO_ERROR });
            },
        );
        if !has_failed {
            return assert!(count > 10);
        }
    }
}

#[test]
fn bad_input_sets_its_error_and_changes_nothing() {
    let found = picture(|| unsafe {
        let sets = |error| assert_eq!([glGetError(), glGetError()], [error, gl::NO_ERROR]);
        glDepthFunc(gl::TRIANGLES);
        glLineWidth(-1.0);
        sets(gl::INVALID_ENUM);
        glPopMatrix();
        sets(gl::STACK_UNDERFLOW);
        glBegin(gl::POINTS);
        glEnable(gl::SCISSOR_TEST);
        glEnd();
        sets(gl::INVALID_OPERATION);
        let (mut function, mut width) = (0, 0.0);
        glGetIntegerv(gl::DEPTH_FUNC, &mut function);
        glGetFloatv(gl::LINE_WIDTH, &mut width);
        assert_eq!((function as u32, width, glIsEnabled(gl::SCISSOR_TEST)), (gl::LESS, 1.0, 0));

        glBindBuffer(gl::ARRAY_BUFFER, 1);
        glBufferData(
            gl::ARRAY_BUFFER,
            23,
            [0f32, 0.0, 16.0, 0.0, 0.0, 16.0].as_ptr().cast(),
            gl::STATIC_DRAW,
        );
        glVertexPointer(2, gl::FLOAT, 0, null());
        glEnableClientState(gl::VERTEX_ARRAY);
        glDrawArrays(gl::TRIANGLES, 0, 3);
        sets(gl::INVALID_OPERATION);
        glDeleteBuffers(1, &1);
        glDrawArrays(gl::TRIANGLES, 0, 3);
        sets(gl::INVALID_OPERATION);
    });
    assert!(found.iter().all(|pixel| *pixel == NOTHING));
}

#[test]
fn lists_nest_to_their_depth_and_always_end() {
    picture(|| unsafe {
        glNewList(1, gl::COMPILE);
        glTranslatef(1.0, 0.0, 0.0);
        glCallList(1);
        glEndList();
        glCallList(1);
        let mut matrix = [0.0; 16];
        glGetFloatv(gl::MODELVIEW_MATRIX, matrix.as_mut_ptr());
        assert_eq!(matrix[12], 64.0);

        glNewList(2, gl::COMPILE);
        glCallLists(2, gl::_2_BYTES, [0u8, 2, 0, 2].as_ptr().cast());
        glEndList();
        glCallList(2);
        assert_eq!(glGetError(), gl::OUT_OF_MEMORY);
    });
}

#[test]
fn a_draw_keeps_the_texels_and_vertices_that_it_was_given() {
    let found = picture(|| unsafe {
        glTexParameteri(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, gl::NEAREST as i32);
        glTexImage2D(
            gl::TEXTURE_2D,
            0,
            4,
            1,
            1,
            0,
            gl::RGBA,
            gl::UNSIGNED_BYTE,
            RED.as_ptr().cast(),
        );
        glEnable(gl::TEXTURE_2D);
        let corners = Box::into_raw(Box::new([0i16, 0, 1, 0, 1, 1, 0, 1]));
        glVertexPointer(2, gl::SHORT, 0, corners.cast());
        glEnableClientState(gl::VERTEX_ARRAY);
        glDrawArrays(gl::QUADS, 0, 4);
        *corners = [1, 0, 2, 0, 2, 1, 1, 1];
        glTexSubImage2D(
            gl::TEXTURE_2D,
            0,
            0,
            0,
            1,
            1,
            gl::RGBA,
            gl::UNSIGNED_BYTE,
            WHITE.as_ptr().cast(),
        );
        glDrawArrays(gl::QUADS, 0, 4);
        drop(Box::from_raw(corners));
    });
    assert_eq!(found[..3], [RED, WHITE, NOTHING]);
}

/// A draw whose alpha is known to be one is not blended, so each source of alpha must be seen.
#[test]
fn blending_follows_alpha_from_every_source() {
    const FAINT: [u8; 4] = [255, 255, 255, 51];
    fn texel(texel: [u8; 4]) {
        let texel = texel.as_ptr().cast();
        unsafe { glTexImage2D(gl::TEXTURE_2D, 0, 4, 1, 1, 0, gl::RGBA, gl::UNSIGNED_BYTE, texel) }
    }
    fn combine_alpha(name: u32, value: u32) {
        for (name, value) in [(gl::TEXTURE_ENV_MODE, gl::COMBINE), (name, value)] {
            unsafe { glTexEnvi(gl::TEXTURE_ENV, name, value as i32) }
        }
    }
    let cases: [(u8, fn()); 9] = [
        (255, || ()),
        (51, || unsafe { glColor4ubv(FAINT.as_ptr()) }),
        (51, || texel(FAINT)),
        (51, || unsafe {
            let texel = FAINT.as_ptr().cast();
            glTexSubImage2D(gl::TEXTURE_2D, 0, 0, 0, 1, 1, gl::RGBA, gl::UNSIGNED_BYTE, texel);
        }),
        (0, || unsafe { glCopyTexSubImage2D(gl::TEXTURE_2D, 0, 0, 0, 9, 9, 1, 1) }),
        (0, || unsafe {
            glTexParameteri(gl::TEXTURE_2D, gl::TEXTURE_WRAP_S, gl::CLAMP_TO_BORDER as i32);
            glTexCoord2f(3.0, 0.5);
        }),
        (0, || combine_alpha(gl::SOURCE1_ALPHA, gl::CONSTANT)),
        (0, || combine_alpha(gl::OPERAND0_ALPHA, gl::ONE_MINUS_SRC_ALPHA)),
        (51, || unsafe {
            glEnable(gl::LIGHTING);
            glMaterialfv(gl::FRONT, gl::EMISSION, [1.0; 4].as_ptr());
            glMaterialfv(gl::FRONT, gl::DIFFUSE, [1.0, 1.0, 1.0, 0.2].as_ptr());
        }),
    ];
    for (number, (alpha, change)) in cases.into_iter().enumerate() {
        let found = picture(|| unsafe {
            glColor4ubv(RED.as_ptr());
            glRecti(0, 0, 2, 1);
            glColor4ubv(WHITE.as_ptr());
            glEnable(gl::TEXTURE_2D);
            glEnable(gl::BLEND);
            glBlendFunc(gl::SRC_ALPHA, gl::ONE_MINUS_SRC_ALPHA);
            texel(WHITE);
            glRecti(0, 0, 1, 1);
            change();
            glRecti(1, 0, 2, 1);
        });
        assert_eq!(
            [found[0], found[1]].map(|[r, g, ..]| [r, g]),
            [[255; 2], [255, alpha]],
            "{number}"
        );
    }
}

#[test]
fn a_flat_primitive_has_the_colour_of_its_provoking_vertex() {
    // Wide ones fill whole blocks of pixels, and narrow ones share them.
    for width in [1, 8] {
        for (mode, provoking) in [(gl::QUADS, 3), (gl::POLYGON, 0)] {
            let found = picture(|| unsafe {
                glShadeModel(gl::FLAT);
                for left in (0..16).step_by(width as usize) {
                    glBegin(mode);
                    for (corner, [x, y]) in (0..).zip([[0, 0], [1, 0], [1, 1], [0, 1]]) {
                        glColor3ub(left as u8, corner, 0);
                        glVertex2i(left + x * width, 16 * y);
                    }
                    glEnd();
                }
            });
            let wanted = (0..256).map(|at| [(at % 16 / width * width) as u8, provoking, 0, 255]);
            assert_eq!(found, Vec::from_iter(wanted));
        }
    }
}

#[test]
fn stipples_and_bitmaps_keep_their_bits() {
    let found = picture(|| unsafe {
        glEnable(gl::LINE_STIPPLE);
        glLineStipple(2, 0b1101);
        primitive(gl::LINE_STRIP, &[[1.0, 0.5], [6.0, 0.5], [16.0, 0.5]]);
        glEnable(gl::POLYGON_STIPPLE);
        glPolygonStipple([[0x81u8, 0x20, 0, 0]; 32].as_ptr().cast());
        glRecti(0, 1, 16, 2);
        glRasterPos2i(4, 2);
        (0..2).for_each(|_| glBitmap(3, 1, 1.0, 0.0, 5.0, 0.0, [0b1011_1111u8].as_ptr()));
    });
    assert_eq!(lit_in_row(&found, 0), [1, 2, 5, 6, 7, 8]);
    assert_eq!(lit_in_row(&found, 1), [0, 7, 10]);
    assert_eq!(lit_in_row(&found, 2), [3, 5, 8, 10]);
}

#[test]
fn smooth_shapes_cover_their_areas() {
    let shapes: [(u32, &[[f32; 2]], f32); 3] = [
        (gl::POINTS, &[[7.3, 8.1]], std::f32::consts::PI * 9.0),
        (gl::LINES, &[[2.0, 4.0], [10.0, 10.0]], 25.0),
        (gl::QUADS, &[[2.3, 2.2], [12.3, 3.2], [13.3, 12.2], [3.3, 11.2]], 89.0),
    ];
    for (mode, points, area) in shapes {
        let found = picture(|| unsafe {
            [gl::POINT_SMOOTH, gl::LINE_SMOOTH, gl::POLYGON_SMOOTH]
                .into_iter()
                .for_each(|name| glEnable(name));
            glPointSize(6.0);
            glLineWidth(2.5);
            primitive(mode, points);
        });
        let covered: f32 = found.iter().map(|pixel| f32::from(pixel[3]) / 255.0).sum();
        assert!((covered / area - 1.0).abs() < 0.03, "{covered} for {area}");
        assert!(found.iter().filter(|pixel| (20..235).contains(&pixel[3])).count() > 10);
    }
}

#[test]
fn pixels_are_zoomed_transferred_and_accumulated() {
    let found = picture(|| unsafe {
        glWindowPos2i(4, 0);
        glPixelZoom(-2.0, 1.0);
        glPixelTransferf(gl::GREEN_BIAS, 0.4);
        glDrawPixels(2, 1, gl::RGB, gl::UNSIGNED_SHORT_5_6_5, [0xf800u16, 0x001f].as_ptr().cast());
        glAccum(gl::LOAD, 0.25);
        glAccum(gl::ACCUM, 0.15);
        glAccum(gl::RETURN, 0.5);
    });
    let (blue, red) = ([0, 20, 51, 51], [51, 20, 0, 51]);
    assert_eq!(found[..5], [blue, blue, red, red, NOTHING]);
}

#[test]
fn feedback_gives_a_curve_and_selection_its_hit() {
    picture(|| unsafe {
        let mut values = [0.0; 16];
        glFeedbackBuffer(16, gl::_3D, values.as_mut_ptr());
        glRenderMode(gl::FEEDBACK);
        glMap1f(
            gl::MAP1_VERTEX_3,
            0.0,
            2.0,
            3,
            3,
            [0.0, 0.0, 0.0, 8.0, 16.0, 0.0, 16.0, 0.0, 1.0].as_ptr(),
        );
        glEnable(gl::MAP1_VERTEX_3);
        glMapGrid1f(4, 0.0, 2.0);
        glEvalMesh1(gl::POINT, 1, 2);
        assert_eq!(glRenderMode(gl::RENDER), 8);
        let token = gl::POINT_TOKEN as f32;
        assert_eq!(values[..8], [token, 4.0, 6.0, 0.53125, token, 8.0, 8.0, 0.625]);

        let mut hits = [0; 8];
        glSelectBuffer(8, hits.as_mut_ptr());
        glRenderMode(gl::SELECT);
        glPushName(5);
        glRecti(20, 0, 30, 4);
        glLoadName(6);
        glRecti(10, 0, 30, 4);
        assert_eq!(glRenderMode(gl::RENDER), 1);
        assert_eq!(hits[..4], [1, 1 << 31, 1 << 31, 6]);
    });
}

#[test]
fn osmesa_draws_with_any_stride_order_and_format() {
    let formats: [(u32, u32, &[u8]); 3] = [
        (gl::RGBA, gl::UNSIGNED_BYTE, &RED),
        (1, gl::UNSIGNED_BYTE, &[0, 0, 255, 255]),
        (5, gl::UNSIGNED_SHORT_5_6_5, &0xf800u16.to_ne_bytes()),
    ];
    for ((format, kind, red), is_y_up) in formats.into_iter().flat_map(|own| [(own, 0), (own, 1)]) {
        let mut memory = [0x0909_0909u32; 7 * 3];
        unsafe {
            let context = OSMesaCreateContext(format, null_mut());
            assert_eq!(OSMesaMakeCurrent(context, memory.as_mut_ptr().cast(), kind, 5, 3), 1);
            OSMesaPixelStore(0x10, 7);
            OSMesaPixelStore(0x11, is_y_up);
            glColor3ub(255, 0, 0);
            glRectf(-1.0, -1.0, 1.0, -0.4);
            let mut read = [0; 4];
            glReadPixels(4, 0, 1, 1, gl::RGBA, gl::UNSIGNED_BYTE, read.as_mut_ptr().cast());
            assert_eq!(read, RED);
            OSMesaDestroyContext(context);
        }
        let bytes = memory.map(u32::to_ne_bytes).concat();
        let changed: Vec<_> =
            bytes.chunks(red.len()).zip(0..).filter(|own| own.0[0] != 9).collect();
        let first = if is_y_up == 1 { 0 } else { 14 };
        assert_eq!(changed, [0, 1, 2, 3, 4].map(|x| (red, first + x)));
    }
}

#[test]
fn threads_give_the_same_bytes() {
    unsafe extern "C" fn run(
        calls: *mut c_void,
        task: unsafe extern "C" fn(*const c_void),
        argument: *const c_void,
    ) {
        let argument = argument as usize;
        unsafe { *calls.cast::<u32>() += 1 };
        thread::scope(|scope| {
            (0..3).for_each(|_| _ = scope.spawn(move || unsafe { task(argument as _) }))
        });
    }
    let scene = || unsafe {
        let mut random = fastrand::Rng::with_seed(1);
        glEnable(gl::BLEND);
        glBlendFunc(gl::SRC_ALPHA, gl::ONE_MINUS_SRC_ALPHA);
        for _ in 0..2000 {
            glColor4ub(random.u8(..), random.u8(..), random.u8(..), 100);
            primitive(gl::TRIANGLES, &[(); 3].map(|()| [(); 2].map(|()| random.f32() * 2.0 - 1.0)));
        }
    };
    let mut calls = 0u32;
    let executor = unsafe { Executor::new(3, run, (&raw mut calls).cast()) };
    let shared =
        drawn(Config::default(), [150, 130], |context| context.set_executor(Some(executor)), scene);
    assert!(shared == drawn(Config::default(), [150, 130], |_| (), scene) && calls >= 2);
}
