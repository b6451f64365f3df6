//! The flags for lights and shadows.

use anyhow::{Result, ensure};
use clap::Args;
use rastrum::math::Vec3;
use rastrum::shading::MAX_LIGHTS;
use rastrum::{Beam, Lamp, Settings};

use super::values;

const DEFAULT_ANGLE: f32 = 30f32.to_radians();

#[derive(Args)]
#[command(next_help_heading = "Lights (up to 8; without any, a soft one stands beside the camera)")]
pub struct LightOptions {
    /// The direction towards a distant light. Settings: colour=R,G,B, strength=N
    #[arg(long, value_name = "X,Y,Z[:SETTING]...", allow_hyphen_values = true, value_parser = distant)]
    light: Vec<Description>,
    /// The place of a light. Also reach=DISTANCE, where one that fades by the inverse square is full
    #[arg(long, value_name = "X,Y,Z[:SETTING]...", allow_hyphen_values = true, value_parser = point)]
    point_light: Vec<Description>,
    /// The same, in a cone. Also at=X,Y,Z (the model's middle), angle=DEGREES from the axis (30), exponent=N (0)
    #[arg(long, value_name = "X,Y,Z[:SETTING]...", allow_hyphen_values = true, value_parser = spot)]
    spot_light: Vec<Description>,
    /// The strength of the ambient light, from 0 to 1
    #[arg(long, default_value_t = Settings::DEFAULT_AMBIENT, value_parser = values::strength)]
    ambient: f32,
    /// Let every light cast shadows
    #[arg(long)]
    shadows: bool,
}

impl LightOptions {
    pub fn check(&self) -> Result<()> {
        let count = self.light.len() + self.point_light.len() + self.spot_light.len();
        ensure!(count <= MAX_LIGHTS, "there are {count} lights, and at most {MAX_LIGHTS} can be");
        Ok(())
    }

    /// `origin` is the model's, and `centre` its middle.
    pub fn apply(&self, settings: &mut Settings, origin: [f64; 3], centre: Vec3) -> Result<()> {
        let place = |point| values::relative_to(origin, point);
        let towards = |own: &Description| values::relative_to([0.0; 3], own.place);
        for own in self.light.iter().skip(1) {
            settings.lamps.push(own.lamp(Beam::Directional { towards: towards(own) }));
        }
        for own in &self.point_light {
            settings.lamps.push(own.lamp(Beam::Point { position: place(own.place) }));
        }
        for own @ &Description { cut_off, exponent, .. } in &self.spot_light {
            let position = place(own.place);
            let direction = own.target.map_or(centre, place) - position;
            ensure!(
                direction != Vec3::all(0.0),
                "a --spot-light stands at the point that it aims at"
            );
            settings.lamps.push(own.lamp(Beam::Spot { position, direction, cut_off, exponent }));
        }
        if let Some(first) = self.light.first() {
            (settings.light.direction, settings.light.colour) = (towards(first), first.light());
        } else if !settings.lamps.is_empty() {
            settings.light.colour = Vec3::all(0.0);
        }
        settings.light.ambient = Vec3::all(self.ambient);
        settings.shadows = self.shadows;
        Ok(())
    }
}

/// A light as a flag gives it: three numbers, and settings after colons.
#[derive(Clone)]
struct Description {
    place: [f64; 3],
    colour: Vec3,
    strength: f32,
    reach: Option<f32>,
    target: Option<[f64; 3]>,
    cut_off: f32,
    exponent: f32,
}

fn distant(text: &str) -> Result<Description, String> {
    let light = Description::parse(text, &["colour", "strength"])?;
    Ok(Description { place: values::direction(light.place)?, ..light })
}

fn point(text: &str) -> Result<Description, String> {
    Description::parse(text, &["colour", "strength", "reach"])
}

fn spot(text: &str) -> Result<Description, String> {
    Description::parse(text, &["colour", "strength", "reach", "at", "angle", "exponent"])
}

impl Description {
    fn parse(text: &str, names: &[&str]) -> Result<Self, String> {
        let mut pieces = text.split(':');
        let mut light = Self {
            place: values::numbers(pieces.next().unwrap_or_default())?,
            colour: Vec3::all(1.0),
            strength: 1.0,
            reach: None,
            target: None,
            cut_off: DEFAULT_ANGLE,
            exponent: 0.0,
        };
        for piece in pieces {
            let piece = piece.replace("color=", "colour=");
            let (name, value) = piece
                .split_once('=')
                .filter(|(name, _)| names.contains(name))
                .ok_or(format!("{piece:?} is not NAME=VALUE for one of {}", names.join(", ")))?;
            light.set(name, value).map_err(|cause| format!("{name}: {cause}"))?;
        }
        Ok(light)
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        match name {
            "colour" => self.colour = values::colour(value)?,
            "strength" => self.strength = values::amount(value)?,
            "reach" => self.reach = Some(values::distance(value)?),
            "at" => self.target = Some(values::numbers(value)?),
            "angle" => self.cut_off = values::field_of_view(value)?,
            _ => self.exponent = values::amount(value)?,
        }
        Ok(())
    }

    fn light(&self) -> Vec3 {
        self.colour * self.strength
    }

    fn lamp(&self, beam: Beam) -> Lamp {
        let mut lamp = Lamp::white(beam);
        lamp.colour = self.light();
        if let Some(reach) = self.reach {
            lamp.attenuation = [0.0, 0.0, (reach * reach).recip()];
        }
        lamp
    }
}
