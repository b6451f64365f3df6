//! Occlusion queries (sections 4.1.7 and 6.1.12). A result is there as soon as its query ends.

use crate::api::{Sink, Source};
use crate::error::{Error, Result, one_of, size};
use crate::objects::Table;
use crate::{Context, gl};

#[derive(Default)]
pub struct Queries {
    results: Table<u32>,
    /// Zero for none.
    pub active: u32,
    /// What the active one has counted in the draws that have run.
    pub samples: u64,
}

impl Context {
    pub(crate) fn gen_queries(&mut self, count: i32, names: Sink) -> Result {
        self.queries.results.generate(count, names)
    }

    pub(crate) fn delete_queries(&mut self, count: i32, names: Source) -> Result {
        for name in names.names(size(count)?) {
            if name == self.queries.active {
                self.queries.active = 0;
            }
            self.queries.results.remove(name);
        }
        Ok(())
    }

    pub(crate) fn is_query(&mut self, name: u32) -> Result<bool> {
        Ok(self.queries.results.get(name).is_some())
    }

    pub(crate) fn begin_query(&mut self, target: u32, name: u32) -> Result {
        one_of(target, &[gl::SAMPLES_PASSED])?;
        Error::InvalidOperation.unless(name != 0 && self.queries.active == 0)?;
        self.flush()?;
        *self.queries.results.entry(name)? = Some(0);
        (self.queries.active, self.queries.samples) = (name, 0);
        Ok(())
    }

    pub(crate) fn end_query(&mut self, target: u32) -> Result {
        one_of(target, &[gl::SAMPLES_PASSED])?;
        Error::InvalidOperation.unless(self.queries.active != 0)?;
        let (flushed, name) = (self.flush(), core::mem::take(&mut self.queries.active));
        *self.queries.results.entry(name)? =
            Some(self.queries.samples.try_into().unwrap_or(u32::MAX));
        flushed
    }

    pub(crate) fn get_query(&mut self, target: u32, name: u32, out: Sink) -> Result {
        match (target, name) {
            (gl::SAMPLES_PASSED, gl::CURRENT_QUERY) => out.integer(self.queries.active),
            (gl::SAMPLES_PASSED, gl::QUERY_COUNTER_BITS) => out.integer(u32::BITS),
            _ => Err(Error::InvalidEnum),
        }
    }

    pub(crate) fn get_query_object(&mut self, query: u32, name: u32, out: Sink) -> Result {
        let &samples = self
            .queries
            .results
            .get(query)
            .filter(|_| query != self.queries.active)
            .ok_or(Error::InvalidOperation)?;
        match name {
            gl::QUERY_RESULT if out.kind == crate::api::Type::Int => {
                out.integer(samples.min(i32::MAX as u32))
            }
            gl::QUERY_RESULT => out.integer(samples),
            gl::QUERY_RESULT_AVAILABLE => out.integer(true),
            _ => Err(Error::InvalidEnum),
        }
    }
}
