//! The messages between the grader and a launcher, each after its length.

use std::io::{self, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::course::program::sandbox::job::Outcome;

/// What a launcher says about the job that it was sent.
#[derive(Serialize, Deserialize)]
pub(super) enum Report {
    /// The program is sleeping, so its core is free for another.
    Asleep,
    /// `None` if the job outgrew its allotment and was ended for that.
    Finished(Result<Option<Outcome>, String>),
}

const LENGTH_BYTES: usize = size_of::<u64>();

pub(super) fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut bytes =
        postcard::to_extend(message, vec![0; LENGTH_BYTES]).map_err(io::Error::other)?;
    let (length, body) = bytes.split_at_mut(LENGTH_BYTES);
    length.copy_from_slice(&(body.len() as u64).to_le_bytes());
    pipe.write_all(&bytes)
}

pub(super) fn receive<T: DeserializeOwned>(pipe: &mut impl Read) -> io::Result<T> {
    let mut length = [0; LENGTH_BYTES];
    pipe.read_exact(&mut length)?;
    let length = u64::from_le_bytes(length);
    // The length is not trusted with memory: a wrong executable may be at the other end.
    let mut body = Vec::with_capacity(length.min(1 << 16) as usize);
    if (pipe.take(length).read_to_end(&mut body)? as u64) < length {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    postcard::from_bytes(&body).map_err(io::Error::other)
}
