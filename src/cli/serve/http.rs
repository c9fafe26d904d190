//! As much HTTP as a preview needs: GET and HEAD, one request to a connection.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::{Arc, PoisonError, RwLock};
use std::thread;
use std::time::Duration;

use crate::site::PAGE;

const MAX_HEAD_BYTES: u64 = 256 << 10;
const PATIENCE: Duration = Duration::from_secs(30);

/// Each file, by its path without the leading slash.
pub type Files = HashMap<String, Arc<[u8]>>;

/// A file's media type and bytes, or the status that refuses it.
type Reply = Result<(&'static str, Arc<[u8]>), &'static str>;

pub fn serve(listener: &TcpListener, files: &RwLock<Files>) {
    thread::scope(|scope| {
        for stream in listener.incoming().flatten() {
            // A connection that fails, or gets no thread, concerns its own browser alone.
            let _ = thread::Builder::new().spawn_scoped(scope, move || answer(&stream, files));
        }
    });
}

fn answer(mut stream: &TcpStream, files: &RwLock<Files>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let mut head = Vec::new();
    let mut reader = BufReader::new(stream.take(MAX_HEAD_BYTES));
    while reader.read_until(b'\n', &mut head)? > "\r\n".len() {}

    let reply = find(&head, &files.read().unwrap_or_else(PoisonError::into_inner));
    let (status, kind, body) = match &reply {
        Ok((kind, body)) => ("200 OK", *kind, &**body),
        Err(status) => (*status, "text/plain", status.as_bytes()),
    };
    let headers = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\nAllow: GET, HEAD\r\n\
         Cache-Control: no-cache\r\nX-Content-Type-Options: nosniff\r\nConnection: close\r\n\r\n",
        body.len()
    );
    stream.write_all(headers.as_bytes())?;
    if head.starts_with(b"HEAD ") { Ok(()) } else { stream.write_all(body) }
}

fn find(head: &[u8], files: &Files) -> Reply {
    let mut headers = [httparse::EMPTY_HEADER; 128];
    let mut request = httparse::Request::new(&mut headers);
    if !request.parse(head).is_ok_and(|status| status.is_complete()) {
        return Err("400 Bad Request");
    }
    let mut hosts = request.headers.iter().filter(|header| header.name.eq_ignore_ascii_case("host"));
    if hosts.any(|host| is_public_name(&String::from_utf8_lossy(host.value))) {
        return Err("403 Forbidden");
    }
    if !matches!(request.method, Some("GET" | "HEAD")) {
        return Err("405 Method Not Allowed");
    }
    let path = request.path.and_then(|target| target.split('?').next()?.strip_prefix('/'));
    let path = path.map(|path| if path.is_empty() { PAGE } else { path });
    path.and_then(|path| Some((media_type(path), Arc::clone(files.get(path)?)))).ok_or("404 Not Found")
}

/// A web page could point its own domain at 127.0.0.1, and so read a list that is not yet published.
fn is_public_name(host: &str) -> bool {
    let name = host.split(':').next().unwrap_or_default().to_ascii_lowercase();
    name.contains('.') && !name.ends_with(".localhost") && name.parse::<Ipv4Addr>().is_err()
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit_once('.').map(|(_, extension)| extension) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}
