//! What stops a command early: a signal, or the loss of whoever reads its output.
//!
//! A stop is a request. The command winds down, reports what it has, and exits with the status
//! that its work has earned, so 0 always means that everything was done.

use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{io, mem, panic, process, ptr, thread};

use algebrol::{Control, Stopped};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

/// Signals this close to the first are the same request: `timeout` sends one to the process, and
/// one to its group.
const ECHO: Duration = Duration::from_millis(500);
/// How long work that is stopped may take to return by itself.
const GRACE: Duration = Duration::from_millis(50);

/// Every control of the command is a child of this one.
pub static COMMAND: LazyLock<Control> = LazyLock::new(Control::default);

/// Makes Ctrl-C, SIGTERM and SIGHUP stop the command. Asking again ends it at once, with `status`.
///
/// A signal that the process was told to ignore, as by `nohup`, stays ignored.
pub fn listen(status: u8) -> io::Result<()> {
    let heeded = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = Signals::new(heeded)?;
    thread::Builder::new().spawn(move || {
        let mut first = None;
        for signal in signals.forever() {
            COMMAND.stop();
            let since_first = first.get_or_insert_with(Instant::now).elapsed();
            // A hang-up comes from the terminal and again from the shell. Nobody is impatient.
            if signal != SIGHUP && since_first > ECHO {
                process::exit(status.into());
            }
        }
    })?;
    Ok(())
}

#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Runs `work`, which has steps too long to wait for, and leaves it behind if `control` stops.
///
/// Only for work that writes nothing, in a command that ends soon after a stop.
pub fn promptly<T: Send + 'static>(
    control: &Control,
    work: impl FnOnce(&Control) -> T + Send + 'static,
) -> Result<T, Stopped> {
    let (sender, receiver) = mpsc::channel();
    let own = control.clone();
    let worker = thread::spawn(move || drop(sender.send(work(&own))));
    loop {
        match receiver.recv_timeout(GRACE) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => control.check()?,
            Err(RecvTimeoutError::Disconnected) => {
                panic::resume_unwind(worker.join().expect_err("only a panic sends nothing"))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_that_ignores_a_stop_is_left_behind() {
        let (_never, waiting) = mpsc::channel::<()>();
        let stopped = Control::with_time_limit(Duration::ZERO);
        assert_eq!(promptly(&stopped, move |_| waiting.recv()), Err(Stopped));
        assert_eq!(promptly(&Control::default(), |_| 7), Ok(7));
    }
}
