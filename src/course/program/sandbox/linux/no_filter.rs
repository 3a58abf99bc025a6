//! Stands in for the filter on a processor whose system calls are not listed, where nothing is confined.

use std::ffi::{c_int, c_long};
use std::io;
use std::os::fd::OwnedFd;

use seccompiler::BpfProgram;

use crate::course::program::sandbox::job::Role;

pub(super) enum Asks {
    Nothing,
    Everything,
    AllButLoading,
}

pub(super) fn compile(_: Role, _: bool, _: Asks) -> io::Result<BpfProgram> {
    Err(io::Error::other(
        "the system calls of this processor are not known",
    ))
}

pub(super) fn apply_with_listener(_: &BpfProgram) -> io::Result<OwnedFd> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(super) fn opening(_: c_long, _: [u64; 6]) -> Option<(c_int, u64, c_int)> {
    None
}

pub(super) fn purpose(_: c_long, _: [u64; 6]) -> Option<&'static str> {
    None
}
