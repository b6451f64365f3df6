//! The words of OBJ and MTL statements, read from bytes in one pass.
//!
//! A statement ends at LF, CR or CR LF, or at a `#`, which starts a comment. A backslash at the
//! end of a line joins the next line to it, except in a comment.
//!
//! Most of a load is spent here. What runs for every word is inlined into the parser's loops.

use super::{Cause, excerpt};

/// A cursor over whole statements. Only [`Self::finish_statement`] moves it past the end of one.
#[derive(Clone)]
pub(crate) struct Words<'a> {
    rest: &'a [u8],
    line: u32,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a [u8], line: u32) -> Self {
        Self { rest: text, line }
    }

    pub fn line(&self) -> u32 {
        self.line
    }

    /// The first word of the next statement.
    #[inline(always)]
    pub fn keyword(&mut self) -> Option<&'a [u8]> {
        while !self.has_more() {
            self.rest.first()?;
            self.finish_statement();
        }
        self.word()
    }

    /// Skips what is left of the statement, its comment and its line end.
    #[inline(always)]
    pub fn finish_statement(&mut self) {
        if !self.rest.starts_with(b"\n") {
            while self.word().is_some() {}
            self.take(rest_of_line(self.rest).len());
        }
        self.rest = after_line_end(self.rest).unwrap_or_default();
        self.line = self.line.saturating_add(1);
    }

    /// Moves to the statement's next word, if it has one.
    #[inline(always)]
    pub fn has_more(&mut self) -> bool {
        loop {
            match self.rest {
                [b'$'..=b'[', ..] => return true, // Numbers first: they are most of a file.
                [b' ', rest @ ..] => self.rest = rest,
                [] | [b'\n' | b'\r' | b'#', ..] => return false,
                [byte, rest @ ..] if is_blank(*byte) => self.rest = rest,
                [b'\\', ..] if let Some(rest) = after_continuation(self.rest) => {
                    self.rest = rest;
                    self.line = self.line.saturating_add(1);
                }
                _ => return true,
            }
        }
    }

    #[inline(always)]
    pub fn word(&mut self) -> Option<&'a [u8]> {
        self.has_more().then(|| self.take(word_length(self.rest)))
    }

    /// The text from the cursor on, for a parser that finds the end of its own word.
    #[inline(always)]
    pub fn ahead(&self) -> &'a [u8] {
        self.rest
    }

    /// Moves past a value that was parsed from [`Self::ahead`], given the text after it. If it was
    /// not a whole word, the error holds the word.
    #[inline(always)]
    pub fn accept<T>(&mut self, parsed: Option<(T, &'a [u8])>) -> Result<T, &'a [u8]> {
        match parsed {
            Some((value, rest)) if ends_word(rest) => {
                self.rest = rest;
                Ok(value)
            }
            _ => Err(&self.rest[..word_length(self.rest)]),
        }
    }

    /// The next word as a number, which may be NaN or infinite.
    #[inline(always)]
    pub fn number(&mut self) -> Result<Option<f64>, Cause> {
        if !self.has_more() {
            return Ok(None);
        }
        self.accept(number(self.rest)).map(Some).map_err(|word| match word.contains(&b',') {
            true => Cause::DecimalComma(excerpt(word)),
            false => Cause::NotANumber(excerpt(word)),
        })
    }

    /// Fills `numbers` from the statement's next words, and counts them: at least `expected`.
    #[inline(always)]
    pub fn numbers(&mut self, numbers: &mut [f64], expected: usize) -> Result<usize, Cause> {
        for (found, slot) in numbers.iter_mut().enumerate() {
            match self.number()? {
                Some(number) => *slot = number,
                None if found < expected => return Err(Cause::MissingNumbers { expected, found }),
                None => return Ok(found),
            }
        }
        Ok(numbers.len())
    }

    /// The rest of the statement as one name, which may hold blanks and `#`. It may also end in a
    /// backslash, as a folder's does: only one after a blank joins the next line.
    pub fn name(&mut self) -> Vec<u8> {
        self.has_more();
        let mut name = self.line_of_name().to_vec();
        while self.has_more() {
            name.push(b' ');
            name.extend(self.line_of_name());
        }
        name
    }

    fn line_of_name(&mut self) -> &'a [u8] {
        let line = rest_of_line(self.rest);
        let starts_word = |at: usize| at == 0 || is_blank(line[at - 1]);
        let joins = |at: usize| line[at] == b'\\' && after_continuation(&self.rest[at..]).is_some();
        let end =
            (0..line.len()).find(|&at| starts_word(at) && (is_comment(&line[at..]) || joins(at)));
        let name = &line[..end.unwrap_or(line.len())];
        self.take(name.iter().rposition(|&byte| !is_blank(byte)).map_or(0, |last| last + 1))
    }

    #[inline(always)]
    fn take(&mut self, length: usize) -> &'a [u8] {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }
}

/// A name without the quotes around it.
pub(crate) fn unquote(name: &[u8]) -> &[u8] {
    match name {
        [b'"', name @ .., b'"'] | [b'\'', name @ .., b'\''] => name,
        _ => name,
    }
}

/// Control characters count, such as the NUL or Ctrl-Z with which some programs end a file.
#[inline(always)]
fn is_blank(byte: u8) -> bool {
    byte <= b' ' && !matches!(byte, b'\n' | b'\r')
}

#[inline(always)]
fn ends_word(text: &[u8]) -> bool {
    match text {
        [] | [..=b' ' | b'#', ..] => true,
        [b'\\', ..] => after_continuation(text).is_some(),
        _ => false,
    }
}

#[inline(always)]
fn word_length(text: &[u8]) -> usize {
    (0..text.len()).find(|&at| ends_word(&text[at..])).unwrap_or(text.len())
}

#[inline(always)]
fn rest_of_line(text: &[u8]) -> &[u8] {
    text.split(|byte| matches!(byte, b'\n' | b'\r')).next().unwrap_or_default()
}

#[inline(always)]
fn after_line_end(text: &[u8]) -> Option<&[u8]> {
    match text {
        [b'\r', b'\n', rest @ ..] | [b'\n' | b'\r', rest @ ..] => Some(rest),
        _ => None,
    }
}

/// The next line, if only blanks follow the backslash that `text` starts with.
#[cold]
fn after_continuation(text: &[u8]) -> Option<&[u8]> {
    let blanks = text[1..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    after_line_end(&text[1 + blanks..])
}

/// Whether a name stops here. `Material #25` and `Colour #ff8000` are whole names.
fn is_comment(text: &[u8]) -> bool {
    match text {
        [b'#', b'0'..=b'9', ..] => false,
        [b'#', rest @ ..] => {
            !rest.get(..6).is_some_and(|rgb| rgb.iter().all(u8::is_ascii_hexdigit))
        }
        _ => false,
    }
}

#[inline(always)]
fn number(text: &[u8]) -> Option<(f64, &[u8])> {
    let (value, length) = fast_float2::parse_partial::<f64, _>(text).ok()?;
    match text.split_at(length) {
        // Microsoft's C libraries print `-1.#IND00`, `1.#QNAN`, `1.#INF` and `-nan(ind)`.
        ([.., b'1', b'.'], [b'#', rest @ ..]) | ([.., b'n'], [b'(', rest @ ..]) => {
            Some((f64::NAN, &rest[word_length(rest)..]))
        }
        (_, rest) => Some((value, rest)),
    }
}
