//! The values that flags take.

use std::str::FromStr;

use rastrum::MAX_SIZE;
use rastrum::math::{Rgba, Vec3};

/// `N` numbers with commas between them.
fn list<T: FromStr, const N: usize>(text: &str, separator: char) -> Option<[T; N]> {
    let numbers = text.split(separator).map(|number| number.trim().parse().ok());
    numbers.collect::<Option<Vec<T>>>()?.try_into().ok()
}

pub fn size(text: &str) -> Result<[u32; 2], String> {
    list(text, 'x')
        .or_else(|| list(text, 'x').map(|[side]| [side; 2]))
        .filter(|size| size.iter().all(|side| (1..=MAX_SIZE).contains(side)))
        .ok_or(format!("expected WIDTHxHEIGHT or the side of a square, each from 1 to {MAX_SIZE}"))
}

pub fn numbers<const N: usize>(text: &str) -> Result<[f64; N], String> {
    list(text, ',')
        .filter(|numbers: &[f64; N]| numbers.iter().all(|&number| (number as f32).is_finite()))
        .ok_or(format!("expected {N} finite numbers with commas between them"))
}

/// A point of the file's, in a model with this origin.
pub fn relative_to(origin: [f64; 3], point: [f64; 3]) -> Vec3 {
    [0, 1, 2].map(|axis| (point[axis] - origin[axis]) as f32).into()
}

/// Scales it to a length whose square is in range.
pub fn direction(direction: [f64; 3]) -> Result<[f64; 3], String> {
    match direction.iter().fold(0.0, |longest, value| value.abs().max(longest)) {
        0.0 => Err("a direction cannot be zero".into()),
        longest => Ok(direction.map(|value| value / longest)),
    }
}

pub fn colour(text: &str) -> Result<Vec3, &'static str> {
    let bytes: [u8; 3] = list(text, ',').ok_or("expected R,G,B, each from 0 to 255")?;
    Ok(bytes.map(|byte| f32::from(byte) / 255.0).into())
}

pub fn background(text: &str) -> Result<Rgba, String> {
    match text {
        "transparent" => Ok(Rgba::all(0.0)),
        _ => colour(text).map(Rgba::opaque).map_err(|cause| format!("{cause}, or `transparent`")),
    }
}

fn number(text: &str, is_valid: impl Fn(f32) -> bool) -> Option<f32> {
    text.parse().ok().filter(|&number| is_valid(number))
}

pub fn distance(text: &str) -> Result<f32, &'static str> {
    number(text, |distance| distance > 0.0).ok_or("expected a distance above 0")
}

pub fn field_of_view(text: &str) -> Result<f32, &'static str> {
    let degrees = number(text, |degrees| degrees > 0.0 && degrees < 180.0);
    degrees.map(f32::to_radians).ok_or("expected degrees above 0 and below 180")
}

pub fn amount(text: &str) -> Result<f32, &'static str> {
    number(text, |amount| amount >= 0.0 && amount.is_finite()).ok_or("expected a number, 0 or more")
}

pub fn stroke(text: &str) -> Result<f32, &'static str> {
    number(text, |side| side > 0.0 && side <= 1024.0).ok_or("expected pixels above 0, up to 1024")
}

pub fn strength(text: &str) -> Result<f32, &'static str> {
    number(text, |strength| (0.0..=1.0).contains(&strength)).ok_or("expected a number from 0 to 1")
}
