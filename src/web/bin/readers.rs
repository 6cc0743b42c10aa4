//! The readers of PDF and the like, as a WebAssembly program.

mod post;

#[unsafe(no_mangle)]
extern "C" fn call() -> usize {
    post::send(astragal::web::read_document(&post::receive()))
}

fn main() {}
