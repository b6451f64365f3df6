//! The types of OpenGL's numbers, and their conversions (tables 2.2, 2.9 and 4.7).

use rastrum_core::math::{Mat4, Rgba, Vec4};

use super::Source;
use crate::error::{Error, Result};
use crate::gl;

pub trait Number: Copy + Default + Into<f64> {
    const TYPE: Type;
}

macro_rules! types {
    ($($variant:ident($number:ty, $wide:ty) = $name:ident,)*) => {
        #[derive(Clone, Copy, PartialEq)]
        #[repr(u32)]
        pub enum Type {
            $($variant = gl::$name,)*
        }

        $(impl Number for $number {
            const TYPE: Type = Type::$variant;
        })*

        impl Type {
            pub fn named(name: u32) -> Result<Self> {
                match name {
                    $(gl::$name => Ok(Self::$variant),)*
                    _ => Err(Error::InvalidEnum),
                }
            }

            #[inline(always)]
            pub fn size(self) -> usize {
                match self {
                    $(Self::$variant => size_of::<$number>(),)*
                }
            }

            /// One of an array of numbers, or zero beyond it.
            #[inline]
            pub fn read(self, bytes: &[u8], index: usize) -> f64 {
                match self {
                    $(Self::$variant => bytes.as_chunks().0.get(index).map_or(0.0, |&own| <$number>::from_ne_bytes(own).into()),)*
                }
            }

            /// The bytes of a number, and zeros after them.
            #[inline]
            pub fn encode(self, value: f64) -> [u8; 8] {
                let mut bytes = [0; 8];
                match self {
                    $(Self::$variant => bytes[..self.size()].copy_from_slice(&(value as $wide as $number).to_ne_bytes()),)*
                }
                bytes
            }
        }
    };
}

types! {
    Byte(i8, i64) = BYTE,
    UnsignedByte(u8, i64) = UNSIGNED_BYTE,
    Short(i16, i64) = SHORT,
    UnsignedShort(u16, i64) = UNSIGNED_SHORT,
    Int(i32, i64) = INT,
    UnsignedInt(u32, i64) = UNSIGNED_INT,
    Float(f32, f64) = FLOAT,
    Double(f64, f64) = DOUBLE,
}

impl Type {
    #[inline(always)]
    pub fn is_float(self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }

    #[inline(always)]
    fn is_signed(self) -> bool {
        matches!(self, Self::Byte | Self::Short | Self::Int)
    }

    /// The steps from an integer's least value to its greatest.
    #[inline(always)]
    fn steps(self) -> f64 {
        (u64::MAX >> (64 - 8 * self.size())) as f64
    }

    /// What a number stands for in a colour or a normal.
    #[inline(always)]
    pub fn to_fraction(self, value: f64) -> f64 {
        match self {
            _ if self.is_float() => value,
            _ if self.is_signed() => (2.0 * value + 1.0) / self.steps(),
            _ => value / self.steps(),
        }
    }

    /// The bits of an index that it has room for (table 4.6).
    pub fn masked(self, index: f64) -> f64 {
        if self.is_float() {
            index
        } else {
            (index as i64 & self.steps() as i64 >> u8::from(self.is_signed())) as f64
        }
    }

    /// The inverse of [`to_fraction`](Self::to_fraction).
    #[inline]
    pub fn encode_fraction(self, value: f64) -> [u8; 8] {
        self.encode(from_fraction(self, value))
    }
}

pub(super) fn from_fraction(kind: Type, value: f64) -> f64 {
    match kind {
        _ if kind.is_float() => value,
        // The nearest to `(steps * value - 1) / 2`.
        _ if kind.is_signed() => (value.clamp(-1.0, 1.0) * kind.steps() / 2.0) as i64 as f64,
        _ => (value.clamp(0.0, 1.0) * kind.steps() + 0.5) as i64 as f64,
    }
}

/// The nearest integer. Halves go away from zero.
pub fn rounded(value: f64) -> i32 {
    (value + 0.5f64.copysign(value)) as i32
}

#[inline(always)]
pub(super) fn vector<T: Number, const N: usize>(values: [T; N], is_normalized: bool) -> Vec4 {
    let mut all = [0.0, 0.0, 0.0, 1.0];
    for (to, from) in all.iter_mut().zip(values) {
        *to = if is_normalized { T::TYPE.to_fraction(from.into()) } else { from.into() } as f32;
    }
    all.into()
}

pub(super) fn matrix<T: Number>(values: [T; 16]) -> Mat4 {
    core::array::from_fn(|column| {
        core::array::from_fn(|row| values[4 * column + row].into() as f32)
    })
    .into()
}

/// The values of a command such as `glLight`.
#[derive(Clone, Copy)]
pub struct Parameters {
    values: [f64; 4],
    len: u8,
    kind: Type,
}

impl Parameters {
    pub(super) fn one<T: Number>(value: T) -> Self {
        Self { values: [value.into(), 0.0, 0.0, 0.0], len: 1, kind: T::TYPE }
    }

    pub(super) fn read(source: Source, len: usize) -> Self {
        let values = core::array::from_fn(|at| if at < len { source.number(at) } else { 0.0 });
        Self { values, len: len as u8, kind: source.kind }
    }

    pub fn float(&self) -> f32 {
        self.values[0] as f32
    }

    /// The float, if it lies in a range.
    pub fn within(&self, range: impl core::ops::RangeBounds<f32>) -> Result<f32> {
        Error::InvalidValue.unless(range.contains(&self.float())).map(|()| self.float())
    }

    pub fn integer(&self) -> i32 {
        rounded(self.values[0])
    }

    pub fn name(&self) -> u32 {
        self.integer() as u32
    }

    pub fn boolean(&self) -> bool {
        self.values[0] != 0.0
    }

    /// Fails for a command that takes only one value.
    pub fn vector(&self) -> Result<Vec4> {
        Error::InvalidEnum.unless(self.len > 1)?;
        Ok(self.values.map(|value| value as f32).into())
    }

    pub fn colour(&self) -> Result<Rgba> {
        self.vector()?;
        Ok(self.values.map(|value| self.kind.to_fraction(value) as f32).into())
    }
}
