//! The window: its events go to the controls, and pictures to the screen.

use std::num::NonZero;
use std::rc::Rc;
use std::time::Instant;

use anyhow::{Result, anyhow};
use rastrum::{MAX_SIZE, Picture};
use softbuffer::{Context, SoftBufferError, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{Key, ModifiersState, NamedKey};
use winit::window::{Window, WindowId};

use super::controls::{Controls, Drag, Input};
use crate::options::Stage;

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

type Screen = Surface<Rc<Window>, Rc<Window>>;

/// Shows the stage until the user quits.
pub fn show(events: EventLoop<()>, stage: Stage<'_>, name: String) -> Result<()> {
    let controls = Controls::new(stage.settings.clone(), stage.bounds, stage.picture.height());
    let modifiers = ModifiersState::empty();
    let mut viewer = Viewer { stage, controls, name, modifiers, screen: None, outcome: Ok(()) };
    events.run_app(&mut viewer)?;
    viewer.outcome
}

struct Viewer<'a> {
    stage: Stage<'a>,
    controls: Controls,
    name: String,
    modifiers: ModifiersState,
    screen: Option<Screen>,
    outcome: Result<()>,
}

impl ApplicationHandler for Viewer<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let outcome = self.open(events);
        self.stop_on_error(events, outcome);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested => {
                let outcome = self.draw();
                self.stop_on_error(events, outcome);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            event => match input(event, self.modifiers) {
                Some(Input::Quit) => events.exit(),
                Some(input) => {
                    if let (true, Some(screen)) = (self.controls.apply(input), &self.screen) {
                        screen.window().request_redraw();
                    }
                }
                None => {}
            },
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while its connection to the display is still open.
        self.screen = None;
    }
}

impl Viewer<'_> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let size = PhysicalSize::new(self.stage.picture.width(), self.stage.picture.height());
        let attributes = Window::default_attributes().with_title(&self.name).with_inner_size(size);
        let window = Rc::new(events.create_window(attributes)?);
        let context = Context::new(Rc::clone(&window)).map_err(cannot_show)?;
        self.screen = Some(Surface::new(&context, window).map_err(cannot_show)?);
        Ok(())
    }

    /// Draws off the screen, and presents only the finished frame.
    fn draw(&mut self) -> Result<()> {
        let Self { stage, controls, screen: Some(screen), .. } = self else { return Ok(()) };
        let window = Rc::clone(screen.window());
        let size: [u32; 2] = window.inner_size().into();
        let size = size.map(|side| side.min(MAX_SIZE));
        let [Some(width), Some(height)] = size.map(NonZero::new) else { return Ok(()) };
        if size != [stage.picture.width(), stage.picture.height()] {
            stage.picture = Picture::new(width.get(), height.get())?;
        }
        screen.resize(width, height).map_err(cannot_show)?;

        let start = Instant::now();
        stage.settings = controls.settings().clone();
        let picture = stage.render()?;
        let frame_ms = start.elapsed().as_secs_f64() * 1e3;
        let mut buffer = screen.buffer_mut().map_err(cannot_show)?;
        for (shown, &pixel) in buffer.iter_mut().zip(picture.pixels()) {
            *shown = u32::from_be_bytes(pixel) >> 8;
        }
        window.pre_present_notify();
        buffer.present().map_err(cannot_show)?;
        window.set_title(&format!("{} - {frame_ms:.1} ms - {}", self.name, controls.summary()));
        Ok(())
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

fn cannot_show(error: SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window: {error}")
}

fn input(event: WindowEvent, modifiers: ModifiersState) -> Option<Input> {
    Some(match event {
        WindowEvent::CloseRequested | WindowEvent::Destroyed => Input::Quit,
        WindowEvent::Resized(size) => Input::Resize { height: size.height },
        WindowEvent::CursorMoved { position, .. } => Input::Point(position.into()),
        WindowEvent::MouseInput { state, button, .. } if state.is_pressed() => match button {
            MouseButton::Left if !modifiers.shift_key() => Input::Grab(Drag::Orbit),
            MouseButton::Left | MouseButton::Middle | MouseButton::Right => Input::Grab(Drag::Pan),
            _ => return None,
        },
        WindowEvent::MouseInput { .. } | WindowEvent::Focused(false) => Input::Release,
        WindowEvent::MouseWheel { delta, .. } => Input::Zoom(match delta {
            MouseScrollDelta::LineDelta(_, notches) => notches,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
        }),
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
            if event.state.is_pressed() =>
        {
            match event.logical_key {
                Key::Character(text) => Input::typed(text.chars().next()?)?,
                Key::Named(NamedKey::Escape) => Input::Quit,
                Key::Named(NamedKey::PageUp) => Input::Zoom(1.0),
                Key::Named(NamedKey::PageDown) => Input::Zoom(-1.0),
                Key::Named(NamedKey::ArrowLeft) => Input::MoveLight([-1.0, 0.0]),
                Key::Named(NamedKey::ArrowRight) => Input::MoveLight([1.0, 0.0]),
                Key::Named(NamedKey::ArrowUp) => Input::MoveLight([0.0, 1.0]),
                Key::Named(NamedKey::ArrowDown) => Input::MoveLight([0.0, -1.0]),
                _ => return None,
            }
        }
        _ => return None,
    })
}
