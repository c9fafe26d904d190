//! The `papersift` command.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    papersift::cli::run()
}

/// Cargo builds every target of the package, but only the library runs in a browser.
#[cfg(target_arch = "wasm32")]
fn main() {}
