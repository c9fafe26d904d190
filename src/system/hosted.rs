//! The system, from a JavaScript object. `www/build/host.d.ts` describes it. Each function is as in `native`.

use std::cell::OnceCell;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use wasm_bindgen::prelude::*;

use super::Entry;

#[wasm_bindgen]
extern "C" {
    pub type Host;
    #[wasm_bindgen(method, getter, js_name = isWindows)]
    fn is_windows(this: &Host) -> bool;
    #[wasm_bindgen(method, getter, js_name = showsStyles)]
    fn shows_styles(this: &Host) -> bool;
    #[wasm_bindgen(method, catch)]
    fn entry(this: &Host, path: &str, follow: bool) -> Result<String, Failure>;
    #[wasm_bindgen(method, catch)]
    fn list(this: &Host, folder: &str) -> Result<Vec<String>, Failure>;
    #[wasm_bindgen(method, catch)]
    fn read(this: &Host, path: Option<&str>, limit: usize) -> Result<Vec<u8>, Failure>;
    #[wasm_bindgen(method, catch, js_name = realPath)]
    fn real_path(this: &Host, path: &str) -> Result<String, Failure>;
    #[wasm_bindgen(method, catch)]
    fn write(this: &Host, path: &str, bytes: &[u8]) -> Result<(), Failure>;
    #[wasm_bindgen(method, catch, js_name = makeFolder)]
    fn make_folder(this: &Host, path: &str) -> Result<(), Failure>;
    #[wasm_bindgen(method, catch)]
    fn remove(this: &Host, path: &str, what: &str) -> Result<(), Failure>;
    #[wasm_bindgen(method, catch)]
    fn rename(this: &Host, from: &str, to: &str) -> Result<(), Failure>;
    #[wasm_bindgen(method, catch, js_name = tryLock)]
    fn try_lock(this: &Host, name: &str) -> Result<bool, Failure>;
    #[wasm_bindgen(method)]
    fn unlock(this: &Host);
    #[wasm_bindgen(method)]
    fn sleep(this: &Host, ms: f64);
    #[wasm_bindgen(method, catch)]
    fn print(this: &Host, stream: u8, line: &str) -> Result<(), Failure>;
    #[wasm_bindgen(method, js_name = showStatus)]
    fn show_status(this: &Host, text: &str);

    #[wasm_bindgen(js_namespace = WebAssembly)]
    type RuntimeError;

    type Failure;
    #[wasm_bindgen(method, getter)]
    fn code(this: &Failure) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn message(this: &Failure) -> String;
}

thread_local! {
    static HOST: OnceCell<Host> = const { OnceCell::new() };
}

/// An instance does one job, and so has one host. In a browser it has none, and no path leads anywhere.
pub fn attach(host: Host) {
    HOST.with(|own| drop(own.set(host)));
}

fn host<T: Default>(call: impl FnOnce(&Host) -> T) -> T {
    HOST.with(|host| host.get().map(call).unwrap_or_default())
}

fn ask<T>(call: impl FnOnce(&Host) -> Result<T, Failure>) -> io::Result<T> {
    let absent = || io::Error::new(ErrorKind::NotFound, "it is not among the files that were given");
    HOST.with(|host| host.get().map(call)).ok_or_else(absent)?.map_err(|failure| {
        let kind = match failure.code().as_deref() {
            Some("ENOENT") => ErrorKind::NotFound,
            Some("EACCES" | "EPERM") => ErrorKind::PermissionDenied,
            Some("EBUSY") => ErrorKind::ResourceBusy,
            Some("EPIPE") => ErrorKind::BrokenPipe,
            Some("EFBIG") => ErrorKind::FileTooLarge,
            // The glue caught the trap of an allocation that failed, as it copied the answer in.
            None if failure.is_instance_of::<RuntimeError>() => std::process::abort(),
            _ => ErrorKind::Other,
        };
        io::Error::new(kind, failure.message())
    })
}

fn text(path: &(impl AsRef<Path> + ?Sized)) -> &str {
    path.as_ref().to_str().expect("paths come from JavaScript's strings")
}

pub fn is_windows() -> bool {
    host(Host::is_windows)
}

/// In WebAssembly, `Path` knows no separator but `/`, which Windows takes too.
pub fn path(argument: PathBuf) -> PathBuf {
    if is_windows() { text(&argument).replace('\\', "/").into() } else { argument }
}

fn entry_at(path: &Path, follow: bool) -> io::Result<Entry> {
    Ok(match ask(|host| host.entry(text(path), follow))?.as_str() {
        "file" => Entry::File,
        "folder" => Entry::Folder,
        _ => Entry::Other,
    })
}

pub fn entry(path: &Path) -> io::Result<Entry> {
    entry_at(path, true)
}

pub fn own_entry(path: &Path) -> io::Result<Entry> {
    entry_at(path, false)
}

pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(ask(|host| host.list(text(folder)))?.iter().map(|name| folder.join(name)).collect())
}

pub fn read_at_most(path: Option<&Path>, limit: usize) -> io::Result<Vec<u8>> {
    ask(|host| host.read(path.map(text), limit))
}

pub fn canonicalize(given: impl AsRef<Path>) -> io::Result<PathBuf> {
    Ok(path(ask(|host| host.real_path(text(&given)))?.into()))
}

pub fn write(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    ask(|host| host.write(text(&path), bytes))
}

pub fn create_dir_all(path: impl AsRef<Path>) -> io::Result<()> {
    ask(|host| host.make_folder(text(&path)))
}

pub fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    ask(|host| host.remove(text(&path), "file"))
}

pub fn remove_dir(path: impl AsRef<Path>) -> io::Result<()> {
    ask(|host| host.remove(text(&path), "empty folder"))
}

pub fn remove_dir_all(path: impl AsRef<Path>) -> io::Result<()> {
    ask(|host| host.remove(text(&path), "tree"))
}

pub fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    ask(|host| host.rename(text(&from), text(&to)))
}

pub fn sleep(time: Duration) {
    host(|host| host.sleep(time.as_secs_f64() * 1000.0));
}

pub struct Lock;

impl Drop for Lock {
    fn drop(&mut self) {
        host(Host::unlock);
    }
}

pub fn lock(folder: &Path, on_wait: impl Fn()) -> io::Result<Lock> {
    let (name, mut on_wait) = (super::lock_name(folder)?, Some(on_wait));
    while !ask(|host| host.try_lock(&name))? {
        on_wait.take().inspect(|tell| tell());
        sleep(Duration::from_millis(100));
    }
    Ok(Lock)
}

pub fn print(line: &str) -> io::Result<()> {
    ask(|host| host.print(1, line))
}

pub fn print_error(line: &str) -> io::Result<()> {
    ask(|host| host.print(2, line))
}

pub fn print_usage(usage: &clap::Error) -> io::Result<()> {
    (if usage.use_stderr() { print_error } else { print })(usage.to_string().trim_end())
}

pub fn shows_styles() -> bool {
    host(Host::shows_styles)
}

pub fn show_status(text: &str) {
    host(|host| host.show_status(text));
}

pub fn needs_native(what: &str) -> anyhow::Error {
    anyhow::anyhow!(
        "{what} needs the native command, and this is its WebAssembly build. In a checkout of papersift, \
         `cargo install --path . --locked` installs it, and `scripts/package` makes a wheel of it"
    )
}
