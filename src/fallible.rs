//! Appending that reports a failed allocation and does not abort.

use crate::Result;

pub(crate) trait Put<T> {
    fn put(&mut self, more: T) -> Result<()>;
}

impl Put<&str> for String {
    #[inline]
    fn put(&mut self, more: &str) -> Result<()> {
        self.try_reserve(more.len())?;
        self.push_str(more);
        Ok(())
    }
}

impl Put<char> for String {
    #[inline]
    fn put(&mut self, more: char) -> Result<()> {
        self.try_reserve(4)?;
        self.push(more);
        Ok(())
    }
}

impl<T> Put<T> for Vec<T> {
    #[inline]
    fn put(&mut self, more: T) -> Result<()> {
        self.try_reserve(1)?;
        self.push(more);
        Ok(())
    }
}

impl Put<&[u8]> for Vec<u8> {
    #[inline]
    fn put(&mut self, more: &[u8]) -> Result<()> {
        self.try_reserve(more.len())?;
        self.extend_from_slice(more);
        Ok(())
    }
}
