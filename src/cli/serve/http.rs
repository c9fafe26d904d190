//! The preview's answers to GET and HEAD.

use std::collections::HashMap;
use std::io::{self, Cursor};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::{Arc, PoisonError, RwLock};
use std::thread;
use std::time::Duration;

use tiny_http::{Header, Method, Request, Response, Server, StatusCode};

use crate::site::PAGE;

/// Each file, by its path without the leading slash.
pub type Files = HashMap<String, Arc<[u8]>>;

/// Returns only when no more connections can be accepted.
pub fn serve(listener: TcpListener, files: &RwLock<Files>) -> io::Result<std::convert::Infallible> {
    let address = listener.local_addr()?;
    // Connections inherit this. Without it, a body waits up to 40 ms for its head to be acknowledged.
    #[cfg(unix)]
    TcpStream::from(std::os::fd::OwnedFd::from(listener.try_clone()?)).set_nodelay(true)?;
    let server = Server::from_listener(listener, None).map_err(io::Error::other)?;
    loop {
        if let Some(request) = server.recv_timeout(Duration::from_millis(250))? {
            let response = answer(&request, &files.read().unwrap_or_else(PoisonError::into_inner));
            // A browser that is slow or gone holds up no other.
            let _ = thread::Builder::new().spawn(move || request.respond(response));
        }
        // tiny_http 0.12 may queue some of a burst of connections until another one closes. This is that other one.
        let _ = TcpStream::connect(address);
    }
}

fn answer(request: &Request, files: &Files) -> Response<Cursor<Arc<[u8]>>> {
    let (status, kind, body) = match find(request, files) {
        Ok((kind, body)) => (StatusCode(200), kind, body),
        Err(status) => (status, "text/plain", status.default_reason_phrase().as_bytes().into()),
    };
    let headers = [
        ("Content-Type", kind),
        ("Allow", "GET, HEAD"),
        ("Cache-Control", "no-cache"),
        ("X-Content-Type-Options", "nosniff"),
    ];
    let headers = headers.map(|(name, value)| Header::from_bytes(name, value).expect("it is ASCII"));
    let length = Some(body.len());
    Response::new(status, headers.into(), Cursor::new(body), length, None).with_chunked_threshold(usize::MAX)
}

/// A file's media type and bytes, or the status that refuses it.
fn find(request: &Request, files: &Files) -> Result<(&'static str, Arc<[u8]>), StatusCode> {
    if request.headers().iter().any(|header| header.field.equiv("Host") && is_public_name(header.value.as_str())) {
        return Err(StatusCode(403));
    }
    if !matches!(request.method(), Method::Get | Method::Head) {
        return Err(StatusCode(405));
    }
    let path = request.url().split('?').next().and_then(|path| path.strip_prefix('/'));
    let path = path.map(|path| if path.is_empty() { PAGE } else { path });
    path.and_then(|path| Some((media_type(path), Arc::clone(files.get(path)?)))).ok_or(StatusCode(404))
}

/// A web page could point its own domain at 127.0.0.1, and so read a list that is not yet published.
fn is_public_name(host: &str) -> bool {
    let name = host.split(':').next().unwrap_or_default().to_ascii_lowercase();
    name.contains('.') && !name.ends_with(".localhost") && name.parse::<Ipv4Addr>().is_err()
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit_once('.').map(|(_, extension)| extension) {
        Some("html" | "htm") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}
