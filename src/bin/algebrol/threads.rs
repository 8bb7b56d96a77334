//! What happens when the system refuses a thread.

use std::panic;

use crate::allocator;

/// How the standard library's panic begins. The pools of this crate say the same.
const REFUSED: &str = "failed to spawn thread";

/// Makes a refused thread an error like refused memory, wherever it was asked for.
pub fn explain_refusals() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if panic.payload_as_str().is_some_and(|message| message.starts_with(REFUSED)) {
            allocator::exit_refused(format_args!("the system refused a thread"));
        }
        usual(panic);
    }));
}

/// Undoes that, for a server, where only the request that wanted the thread should fail.
pub fn survive_refusals() {
    drop(panic::take_hook());
}
