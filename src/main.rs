//! The `papersift` command.

/// A build makes millions of small allocations on several threads, where the system's allocator is slow.
#[cfg(not(target_arch = "wasm32"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    papersift::cli::run()
}

/// Cargo builds every target of the package, but only the library runs in a browser.
#[cfg(target_arch = "wasm32")]
fn main() {}
