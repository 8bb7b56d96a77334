//! The system's allocator, made to give memory back, and to fail with a message.
//!
//! glibc keeps what is freed for later, in an arena of 64 MiB of addresses for each thread. That is
//! quick, but wrong for a process that replaces its tables or has few addresses.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::fmt;
use std::io::{self, Write};

use rustix::process::{Resource, getrlimit};

/// That of work which is refused for its memory.
const STATUS: libc::c_int = 2;

/// Work that is known to be too large is refused before it starts. This is for all the rest.
struct Explaining;

#[global_allocator]
static ALLOCATOR: Explaining = Explaining;

// SAFETY: every call goes to the system's allocator with the caller's own arguments.
unsafe impl GlobalAlloc for Explaining {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the contract is the same.
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the contract is the same.
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the contract is the same.
        granted(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the contract is the same.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn granted(block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() { give_up(size) } else { block }
}

#[cold]
fn give_up(size: usize) -> ! {
    let size = algebrol::memory::Bytes(size as u64);
    exit_refused(format_args!("out of memory: the system refused {size} more"))
}

/// Ends the process, for want of something that the system refused. Nothing here allocates.
pub fn exit_refused(cause: fmt::Arguments) -> ! {
    // The lock keeps a second thread from saying the same.
    let mut stderr = io::stderr().lock();
    let _ = writeln!(
        stderr,
        "error: {cause}; raise its limit, such as `ulimit -v`, or lower --memory and --threads"
    );
    // SAFETY: this only ends the process, and every file is written so as to survive that.
    unsafe { libc::_exit(STATUS) }
}

/// Makes the most of `--memory`, and of `ulimit -v` or `-d`. Call it before any thread starts.
pub fn adapt_to_limits() {
    glibc::map_large_blocks();
    if [Resource::As, Resource::Data].into_iter().any(|limit| getrlimit(limit).current.is_some()) {
        glibc::share_one_arena();
    }
}

pub use glibc::give_back;

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod glibc {
    /// Otherwise this grows to 32 MiB once large blocks have been freed.
    const LARGE_BLOCK: libc::c_int = 1 << 20;

    pub fn share_one_arena() {
        // SAFETY: it takes no pointer, and only sets a parameter.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }

    /// From now on a large block goes back to the system when it is freed.
    pub fn map_large_blocks() {
        // SAFETY: it takes no pointer, and only sets a parameter.
        unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BLOCK) };
    }

    /// Returns the free pages to the system.
    pub fn give_back() {
        // SAFETY: it takes no pointer, and touches only memory that is free.
        unsafe { libc::malloc_trim(0) };
    }
}

/// Other allocators have no such settings.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
mod glibc {
    pub fn share_one_arena() {}
    pub fn map_large_blocks() {}
    pub fn give_back() {}
}
