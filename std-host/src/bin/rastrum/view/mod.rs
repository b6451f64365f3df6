//! `rastrum view`.

mod controls;
mod window;

use anyhow::{Result, anyhow};
use winit::event_loop::EventLoop;

use crate::options::{Framing, Options};

const KEYS_AND_EXAMPLES: &str = "\
Controls:
  Drag                        Orbit
  Right, middle, Shift drag   Pan
  Wheel, Page Up, Page Down   Zoom
  Arrows                      Move the lights
  + -                         Raise and lower the shininess
  S, L, F                     Next shading, lighting, filter
  H                           Shadows
  W                           Wireframe
  O                           Orthographic or perspective
  R                           Back to the start
  Q, Esc                      Quit

Examples:
  rastrum view teapot.obj
  rastrum view room.obj chair.obj --eye 2,1.6,4 --size 1600x900";

#[derive(clap::Args)]
#[command(after_help = KEYS_AND_EXAMPLES)]
pub struct View {
    #[command(flatten)]
    options: Options,
}

impl View {
    pub fn run(&self) -> Result<()> {
        let names = self.options.models.iter().filter_map(|path| path.file_name());
        let name = names.map(|name| name.to_string_lossy()).collect::<Vec<_>>().join(", ");
        self.options.with_stage(Framing::Still, |mut stage| {
            // A window has nothing behind it to show.
            stage.settings.background.a = 1.0;
            let events = EventLoop::new().map_err(|error| {
                // The cause follows a place in winit's own source.
                let error = error.to_string();
                let cause = error.split_once(": ").map_or(&*error, |(_, cause)| cause);
                anyhow!(
                    "no display: {cause}\n\
                     `rastrum render MODEL.obj -o PICTURE.png` needs none, and takes the same flags"
                )
            })?;
            stage.render()?;
            stage.warn_of(stage.why_blank())?;
            window::show(events, stage, name)
        })
    }
}
