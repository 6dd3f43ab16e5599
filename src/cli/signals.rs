//! Ending a long search in good order.

use crate::search::Control;

/// Makes Ctrl-C, SIGTERM and SIGHUP end the search, whose result is then written as usual. A signal that the
/// program was started to ignore, as by `nohup`, stays ignored.
pub(super) fn stop_on_interrupt(control: &Control) {
    #[cfg(unix)]
    let ignored: Vec<_> =
        [libc::SIGINT, libc::SIGTERM, libc::SIGHUP].into_iter().filter(|&signal| ignore(signal)).collect();
    let control = control.clone();
    if let Err(error) = ctrlc::set_handler(move || control.stop()) {
        log::warn!("Ctrl-C will end the program without a result: {error}");
    }
    #[cfg(unix)]
    for signal in ignored {
        ignore(signal);
    }
}

/// Ignores `signal`, and says whether it was ignored already.
#[cfg(unix)]
#[allow(unsafe_code)]
fn ignore(signal: libc::c_int) -> bool {
    // SAFETY: no handler is installed, and the one that is returned is only compared.
    unsafe { libc::signal(signal, libc::SIG_IGN) == libc::SIG_IGN }
}
