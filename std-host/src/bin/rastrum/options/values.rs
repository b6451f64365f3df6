//! The values that flags take.

use std::str::FromStr;

use rastrum::MAX_SIZE;

/// `N` numbers with commas between them.
fn list<T: FromStr, const N: usize>(text: &str, separator: char) -> Option<[T; N]> {
    let numbers = text.split(separator).map(|number| number.trim().parse().ok());
    numbers.collect::<Option<Vec<T>>>()?.try_into().ok()
}

pub fn size(text: &str) -> Result<[u32; 2], String> {
    list(text, 'x')
        .filter(|size| size.iter().all(|side| (1..=MAX_SIZE).contains(side)))
        .ok_or(format!("expected WIDTHxHEIGHT, each from 1 to {MAX_SIZE}"))
}

pub fn numbers<const N: usize>(text: &str) -> Result<[f64; N], String> {
    list(text, ',')
        .filter(|numbers: &[f64; N]| numbers.iter().all(|&number| (number as f32).is_finite()))
        .ok_or(format!("expected {N} finite numbers with commas between them"))
}

pub fn direction(text: &str) -> Result<[f32; 3], String> {
    let direction = numbers::<3>(text)?;
    match direction.iter().fold(0.0, |longest, value| value.abs().max(longest)) {
        0.0 => Err("a direction cannot be zero".into()),
        longest => Ok(direction.map(|value| (value / longest) as f32)),
    }
}

pub fn colour(text: &str) -> Result<[u8; 3], &'static str> {
    list(text, ',').ok_or("expected R,G,B, each from 0 to 255")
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

pub fn strength(text: &str) -> Result<f32, &'static str> {
    number(text, |strength| (0.0..=1.0).contains(&strength)).ok_or("expected a number from 0 to 1")
}
