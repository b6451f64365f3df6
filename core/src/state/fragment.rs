//! The tests that a fragment must pass (OpenGL 3.3, sections 4.1.4 to 4.1.6).

use crate::lanes::{Int, Lanes, Mask};
use crate::setters::setters;

/// How a new value must compare with the stored one.
#[doc(alias = "glDepthFunc")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Compare {
    /// Nothing passes.
    Never = 0b000,
    /// `new < stored`.
    Less = 0b001,
    /// `new == stored`.
    Equal = 0b010,
    /// `new <= stored`.
    LessEqual = 0b011,
    /// `new > stored`.
    Greater = 0b100,
    /// `new != stored`.
    NotEqual = 0b101,
    /// `new >= stored`.
    GreaterEqual = 0b110,
    /// Everything passes.
    Always = 0b111,
}

impl Compare {
    /// Has no branch on `self`, and folds to one comparison where that is a constant.
    #[inline(always)]
    pub(crate) fn passes<L: Lanes>(self, new: Int<L>, stored: Int<L>) -> Mask<L> {
        let verdict = |outcome: Self| -i32::from(self as u8 & outcome as u8 != 0);
        let (less, greater) = (verdict(Self::Less), verdict(Self::Greater));
        let equal = verdict(Self::Equal);
        let unlike_equal = new.less(stored).select_int(less ^ equal, 0)
            | new.greater(stored).select_int(greater ^ equal, 0);
        (unlike_equal ^ equal).less(0)
    }

    /// Whether, as a depth test, it lets a stored depth move in at most one direction.
    #[inline(always)]
    pub(crate) fn bounds_depth(self) -> bool {
        !matches!(self, Self::NotEqual | Self::Always)
    }
}

/// Keeps the fragments whose alpha compares so with a reference. Both are rounded to 8 bits.
#[doc(alias = "glAlphaFunc")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct AlphaTest {
    /// How the alpha of the shader's first colour must compare with the reference.
    pub compare: Compare,
    /// From 0 to 1.
    pub reference: f32,
}

impl AlphaTest {
    /// Takes the fields in order.
    pub const fn new(compare: Compare, reference: f32) -> Self {
        Self { compare, reference }
    }
}

/// The stencil test of one face, and what it leaves in the buffer.
///
/// ```
/// use rastrum_core::{Compare, Stencil, StencilOperation};
///
/// const MARK: Stencil = Stencil::new(Compare::Always, 1).on_pass(StencilOperation::Replace);
/// const WHERE_MARKED: Stencil = Stencil::new(Compare::Equal, 1);
/// ```
#[doc(alias("glStencilFunc", "glStencilOp"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Stencil {
    /// How the reference must compare with the stored value.
    pub compare: Compare,
    /// What is compared, and what [`StencilOperation::Replace`] stores.
    pub reference: u8,
    /// The bits that are compared. All by default.
    pub read_mask: u8,
    /// The bits that may change. All by default.
    pub write_mask: u8,
    /// What happens where this test fails.
    pub fail: StencilOperation,
    /// What happens where it passes, and the depth test fails.
    pub depth_fail: StencilOperation,
    /// What happens where both pass.
    pub pass: StencilOperation,
}

impl Stencil {
    /// A test that changes nothing in the buffer.
    pub const fn new(compare: Compare, reference: u8) -> Self {
        let keep = StencilOperation::Keep;
        Self {
            compare,
            reference,
            read_mask: 0xff,
            write_mask: 0xff,
            fail: keep,
            depth_fail: keep,
            pass: keep,
        }
    }

    setters! {
        with_read_mask(read_mask: u8) = read_mask;
        with_write_mask(write_mask: u8) = write_mask;
        on_fail(fail: StencilOperation) = fail;
        on_depth_fail(depth_fail: StencilOperation) = depth_fail;
        on_pass(pass: StencilOperation) = pass;
    }
}

/// What becomes of a stored stencil value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum StencilOperation {
    /// It stays.
    Keep,
    /// It becomes zero.
    Zero,
    /// It becomes the reference.
    Replace,
    /// It grows by one, up to 255.
    Increment,
    /// It falls by one, down to zero.
    Decrement,
    /// Its bits are flipped.
    Invert,
    /// It grows by one, and 255 becomes zero.
    IncrementWrap,
    /// It falls by one, and zero becomes 255.
    DecrementWrap,
}
