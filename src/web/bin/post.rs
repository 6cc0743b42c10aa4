//! The one buffer through which a worker's messages come and go.

use std::cell::RefCell;

thread_local! {
    static POST: RefCell<Vec<u8>> = const { RefCell::new(vec![]) };
}

/// Where the worker is to write a message of this length.
#[unsafe(no_mangle)]
extern "C" fn room(length: usize) -> *mut u8 {
    POST.set(vec![0; length]);
    POST.with_borrow_mut(|it| it.as_mut_ptr())
}

/// Where the worker is to read the last message that was sent.
#[unsafe(no_mangle)]
extern "C" fn sent() -> *const u8 {
    POST.with_borrow(|it| it.as_ptr())
}

pub fn receive() -> Vec<u8> {
    POST.take()
}

/// Returns its length.
pub fn send(message: Vec<u8>) -> usize {
    POST.set(message);
    POST.with_borrow(Vec::len)
}
