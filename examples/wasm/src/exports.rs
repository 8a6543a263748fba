//! What `run.mjs` calls. Bytes go both ways through one buffer in the module's memory.

use std::sync::Mutex;

static BUFFER: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Makes the buffer `length` bytes long, and says where it is.
#[unsafe(no_mangle)]
extern "C" fn resize_buffer(length: usize) -> *mut u8 {
    let mut buffer = BUFFER.lock().unwrap();
    buffer.resize(length, 0);
    buffer.as_mut_ptr()
}

/// Replaces the recording in the buffer with the report or the error, and returns its length.
#[unsafe(no_mangle)]
extern "C" fn report() -> usize {
    let mut buffer = BUFFER.lock().unwrap();
    *buffer = crate::report(&buffer).unwrap_or_else(|error| format!("error: {error}")).into();
    buffer.len()
}
