//! What the mouse and the keys do to the camera and the settings. It knows of no window.

#[cfg(test)]
mod tests;

use std::f32::consts::{FRAC_PI_2, PI};

use rastrum::math::Mat4;
use rastrum::{Bounds, Projection, Settings};

use crate::options::{Choice, FilterChoice, LightingChoice, ShadingChoice};

/// What is left of the distance to the target after one notch of the wheel.
const ZOOM_STEP: f32 = 0.85;
/// How many times nearer or farther than at the start the eye may go.
const ZOOM_LIMIT: f32 = 1000.0;
const LIGHT_STEP: f32 = 10f32.to_radians();
/// How many times higher or lower than a material's own its shininess may go.
const SHININESS_LIMIT: f32 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// The pointer is at this pixel.
    Point([f32; 2]),
    Grab(Drag),
    Release,
    /// Notches towards the target.
    Zoom(f32),
    /// Steps to the right and up.
    MoveLight([f32; 2]),
    ScaleShininess(f32),
    NextShading,
    NextLighting,
    NextFilter,
    NextProjection,
    ToggleWireframe,
    ToggleShadows,
    Reset,
    Resize {
        height: u32,
    },
    Quit,
}

impl Input {
    pub fn typed(key: char) -> Option<Self> {
        Some(match key.to_ascii_lowercase() {
            '+' | '=' => Self::ScaleShininess(2.0),
            '-' => Self::ScaleShininess(0.5),
            's' => Self::NextShading,
            'l' => Self::NextLighting,
            'h' => Self::ToggleShadows,
            'f' => Self::NextFilter,
            'w' => Self::ToggleWireframe,
            'o' => Self::NextProjection,
            'r' => Self::Reset,
            'q' => Self::Quit,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drag {
    Orbit,
    Pan,
}

pub struct Controls {
    settings: Settings,
    start: Settings,
    bounds: Bounds,
    /// Of the window, in pixels.
    height: u32,
    pointer: Option<[f32; 2]>,
    drag: Option<Drag>,
}

impl Controls {
    pub fn new(settings: Settings, bounds: Bounds, height: u32) -> Self {
        Self { start: settings.clone(), settings, bounds, height, pointer: None, drag: None }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The settings that keys switch, in a few words.
    pub fn summary(&self) -> String {
        let Settings { shading, lighting, sampler, shininess_scale, .. } = &self.settings;
        let (shading, filter) = (ShadingChoice::word_for(shading), FilterChoice::word_for(sampler));
        let lighting = LightingChoice::word_for(lighting);
        format!("{shading} shading, {lighting} lighting, {filter}, shininess x{shininess_scale}")
    }

    /// Whether the picture must be drawn again.
    pub fn apply(&mut self, input: Input) -> bool {
        let before = self.settings.clone();
        let settings = &mut self.settings;
        match input {
            Input::Point(pixel) => self.point(pixel),
            Input::Grab(drag) => self.drag = Some(drag),
            Input::Release | Input::Quit => self.drag = None,
            Input::Zoom(notches) => self.zoom(notches),
            Input::MoveLight(steps) => self.move_light(steps),
            Input::ScaleShininess(factor) => {
                let scale = settings.shininess_scale * factor;
                settings.shininess_scale = scale.clamp(SHININESS_LIMIT.recip(), SHININESS_LIMIT);
            }
            Input::NextShading => {
                settings.shading = ShadingChoice::after(&settings.shading);
                settings.lights_unlit_materials = true;
            }
            Input::NextLighting => settings.lighting = LightingChoice::after(&settings.lighting),
            Input::ToggleShadows => settings.shadows = !settings.shadows,
            Input::NextFilter => settings.sampler = FilterChoice::after(&settings.sampler),
            Input::ToggleWireframe => settings.wireframe = !settings.wireframe,
            Input::NextProjection => {
                settings.camera.projection = match settings.camera.projection {
                    Projection::Perspective => Projection::Orthographic,
                    _ => Projection::Perspective,
                };
            }
            Input::Reset => *settings = self.start.clone(),
            Input::Resize { height } => self.height = height,
        }
        if self.settings.camera != before.camera && input != Input::Reset {
            self.settings.camera = self.settings.camera.holding(&self.bounds);
        }
        self.settings != before || matches!(input, Input::Resize { .. })
    }

    fn point(&mut self, to: [f32; 2]) {
        let Some(from) = self.pointer.replace(to) else { return };
        let heights = [0, 1].map(|axis| (to[axis] - from[axis]) / self.height.max(1) as f32);
        match self.drag {
            Some(Drag::Orbit) => self.orbit(heights),
            Some(Drag::Pan) => self.pan(heights),
            None => {}
        }
    }

    /// A drag of the window's height is half a turn. The camera stops above and below the target.
    fn orbit(&mut self, [dx, dy]: [f32; 2]) {
        let camera = self.settings.camera;
        let [right, up, back] = camera.axes();
        let vertical = self.settings.up.direction();
        let elevation = back.dot(vertical).atan2(up.dot(vertical));
        let rise = (elevation + dy * PI).clamp(-FRAC_PI_2, FRAC_PI_2) - elevation;
        // Level, so that rounding cannot build up into a roll.
        self.settings.orbit(camera.target, right - vertical * right.dot(vertical), -rise);
        self.settings.orbit(camera.target, vertical, -dx * PI);
    }

    /// What is as far away as the target stays under the pointer.
    fn pan(&mut self, [dx, dy]: [f32; 2]) {
        let camera = &mut self.settings.camera;
        let [right, up, _] = camera.axes();
        let shift = (up * dy - right * dx) * camera.view_height();
        (camera.eye, camera.target) = (camera.eye + shift, camera.target + shift);
    }

    fn zoom(&mut self, notches: f32) {
        let (camera, start) = (&mut self.settings.camera, self.start.camera.distance());
        let distance = camera.distance() * ZOOM_STEP.powf(notches);
        let distance = distance.max(start / ZOOM_LIMIT).min(start * ZOOM_LIMIT);
        camera.eye = camera.target + camera.axes()[2] * distance;
    }

    fn move_light(&mut self, [dx, dy]: [f32; 2]) {
        let [right, up, _] = self.settings.camera.axes();
        let turn = Mat4::rotation(up, dx * LIGHT_STEP) * Mat4::rotation(right, -dy * LIGHT_STEP);
        let (Settings { light, lamps, .. }, turn) = (&mut self.settings, turn.linear());
        light.direction = turn * light.direction;
        lamps.iter_mut().for_each(|lamp| lamp.turn(self.bounds.centre().into(), turn));
    }
}
