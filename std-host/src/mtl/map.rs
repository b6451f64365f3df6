//! The text of a map statement: a file's name, which may hold blanks, with options on either side.

use bstr::ByteSlice;

use super::Name;
use crate::files::{Words, unquote};
use crate::material::CUBE_FACES;
use crate::{Cause, Channel, Map};

/// A map whose picture is yet to be read.
pub(super) struct MapStatement {
    pub file: Name,
    pub map: Map,
    /// Which of [`CUBE_FACES`] its `-type` names.
    pub face: Option<usize>,
    /// Whether it has a `-type`.
    pub has_type: bool,
    /// Whether it has a `-mm`.
    pub has_range: bool,
}

impl MapStatement {
    /// `None` if the statement names no file, which is how some exporters say that there is none.
    pub fn parse(words: &mut Words<'_>) -> Result<Option<Self>, Cause> {
        let (file, map) = (Name::default(), Map::new(0));
        let mut this = Self { file, map, face: None, has_type: false, has_range: false };
        this.read_options(words)?;
        let text = words.name();
        let mut dashes = (1..text.len()).filter(|&at| text[at - 1] <= b' ' && text[at] == b'-');
        let end = dashes.find(|&at| option(&mut Words::new(&text[at..], 0)).is_some());
        let (name, options) = text.split_at(end.unwrap_or(text.len()));
        this.read_options(&mut Words::new(options, 0))?;

        let name = unquote(name.trim_ascii_end());
        this.map.name = name.to_str_lossy().into_owned();
        this.file = Name::new(name, words.line());
        Ok((!matches!(name, b"" | b".")).then_some(this))
    }

    fn read_options(&mut self, words: &mut Words<'_>) -> Result<(), Cause> {
        let map = &mut self.map;
        while let Some(setting) = option(words) {
            match setting {
                Setting::Scale => [map.scale[0], map.scale[1], _] = numbers(words, [1.0; 3])?,
                Setting::Offset => [map.offset[0], map.offset[1], _] = numbers(words, [0.0; 3])?,
                Setting::BumpMultiplier => [map.bump_multiplier] = numbers(words, [1.0])?,
                Setting::Range => {
                    ([map.base, map.gain], self.has_range) = (numbers(words, [0.0, 1.0])?, true)
                }
                Setting::Clamp => {
                    map.clamp = words.word().is_some_and(|word| word.eq_ignore_ascii_case(b"on"));
                }
                Setting::Channel => map.channel = words.word().and_then(channel),
                Setting::Projection => {
                    (self.face, self.has_type) = (words.word().and_then(cube_face), true)
                }
                Setting::OtherNumbers => _ = numbers(words, [0.0; 3])?,
                Setting::OtherWord => _ = words.word(),
            }
        }
        Ok(())
    }
}

/// What an option sets.
enum Setting {
    Scale,
    Offset,
    Clamp,
    BumpMultiplier,
    Range,
    Channel,
    Projection,
    /// Nothing that is kept, from up to three numbers.
    OtherNumbers,
    /// Nothing that is kept, from one word.
    OtherWord,
}

/// Takes the next word if it is an option.
fn option(words: &mut Words<'_>) -> Option<Setting> {
    let mut ahead = words.clone();
    let setting = match &ahead.word()?.to_ascii_lowercase()[..] {
        b"-s" => Setting::Scale,
        b"-o" => Setting::Offset,
        b"-clamp" => Setting::Clamp,
        b"-bm" => Setting::BumpMultiplier,
        b"-mm" => Setting::Range,
        b"-imfchan" => Setting::Channel,
        b"-type" => Setting::Projection,
        b"-t" => Setting::OtherNumbers,
        b"-blendu" | b"-blendv" | b"-cc" | b"-boost" | b"-texres" | b"-colorspace" => {
            Setting::OtherWord
        }
        _ => return None,
    };
    *words = ahead;
    Some(setting)
}

/// One number or more, in place of as many defaults. The first word that is no number ends them.
fn numbers<const N: usize>(words: &mut Words<'_>, mut values: [f32; N]) -> Result<[f32; N], Cause> {
    for (found, value) in values.iter_mut().enumerate() {
        *value = match words.number() {
            Ok(Some(number)) if (number as f32).is_finite() => number as f32,
            Ok(Some(_)) => return Err(Cause::NotFinite),
            Ok(None) if found == 0 => return Err(Cause::MissingNumbers { expected: 1, found }),
            Err(cause) if found == 0 => return Err(cause),
            _ => break,
        };
    }
    Ok(values)
}

fn cube_face(word: &[u8]) -> Option<usize> {
    let kinds = CUBE_FACES.iter().filter_map(|statement| statement.rsplit(' ').next());
    kinds.map(str::as_bytes).position(|kind| kind.eq_ignore_ascii_case(word))
}

fn channel(letter: &[u8]) -> Option<Channel> {
    match letter {
        b"r" => Some(Channel::Red),
        b"g" => Some(Channel::Green),
        b"b" => Some(Channel::Blue),
        b"m" => Some(Channel::Alpha),
        b"l" => Some(Channel::Luminance),
        _ => None,
    }
}
