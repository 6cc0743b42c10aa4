#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| astragal::fuzz::source(bytes));
