use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crate::support::{Folder, assert_mentions};

struct Server {
    process: Child,
    /// Both stdout and stderr.
    lines: Receiver<String>,
    address: String,
}

impl Server {
    fn start(folder: &Folder, files: &str) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = folder.command(&format!("serve {files} --port 0"));
        let process = command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        let mut server = Self { process, lines, address: String::new() };
        server.address = server.wait_for("http://").split('/').nth(2).unwrap().to_owned();
        server
    }

    fn wait_for(&self, text: &str) -> String {
        let next = || Some(self.lines.recv_timeout(Duration::from_secs(120)).expect(text));
        std::iter::from_fn(next).find(|line| line.contains(text)).unwrap()
    }

    fn send(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "{request}\r\nConnection: close\r\n\r\n").unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).unwrap();
        String::from_utf8_lossy(&reply).split_inclusive('\n').filter(|line| !line.starts_with("Date: ")).collect()
    }

    fn get(&self, path: &str) -> String {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: {}", self.address))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn the_site_is_served_on_loopback_with_its_media_types() {
    let folder = Folder::new();
    let server = Server::start(&folder, "papers.json");
    assert!(server.address.starts_with("127.0.0.1:"));
    folder.ok("build papers.json --out site");
    assert_mentions(&server.get("/?q=ice"), &["200 OK", "text/html", &folder.read("site/index.html")]);
    assert_mentions(&server.get("/widget.js"), &["text/javascript"]);
    assert_mentions(&server.get(&format!("{}/engine.wasm", &folder.build_of("site")[4..])), &["application/wasm"]);
    assert!(server.send("HEAD / HTTP/1.1").ends_with("\r\n\r\n"));
}

#[test]
fn nothing_outside_the_site_is_served() {
    let folder = Folder::new();
    let server = Server::start(&folder, "papers.json");
    let whole = folder.path("papers.json").display().to_string();
    for path in ["/papers.json", "/../papers.json", "/%2e%2e/papers.json", &whole, &format!("/{whole}")] {
        assert_mentions(&server.get(path), &["404 Not Found"]);
    }
    assert_mentions(&server.send("GET / HTTP/1.1\r\nHost: elsewhere.example"), &["403 Forbidden"]);
    assert_mentions(&server.send("PUT / HTTP/1.1"), &["405 Method"]);
    assert_mentions(&server.send("\u{1}nonsense"), &["400 Bad Request"]);
}

#[test]
fn an_idle_connection_holds_up_no_other() {
    let server = Server::start(&Folder::new(), "papers.json");
    let _idle: Vec<_> = (0..20).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    assert_mentions(&server.get("/"), &["200 OK"]);
}

#[test]
fn every_connection_of_a_burst_is_answered_while_the_others_stay_open() {
    let server = Server::start(&Folder::new(), "papers.json");
    // By its first answer the server has idle threads, which a burst can outnumber.
    server.get("/");
    let mut burst: Vec<_> = (0..30).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    burst.iter_mut().for_each(|stream| stream.write_all(b"HEAD / HTTP/1.1\r\n\r\n").unwrap());
    for stream in &burst {
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        assert_eq!(BufReader::new(stream).lines().next().unwrap().unwrap(), "HTTP/1.1 200 OK");
    }
}

#[test]
fn a_change_is_rebuilt_and_a_failed_rebuild_keeps_the_old_site() {
    let folder = Folder::new();
    let server = Server::start(&folder, "papers.json");
    let first = server.get("/papersift.json");

    folder.write("papers.json", "[{\"title\": ");
    server.wait_for("last good build");
    assert_eq!(server.get("/papersift.json"), first);

    folder.write("papers.json", r#"[{"title": "Moss on roofs"}]"#);
    server.wait_for("Rebuilt");
    assert_ne!(server.get("/papersift.json"), first);

    folder.write("papersift.toml", "name = 'Roofing'");
    server.wait_for("Rebuilt");
    assert_mentions(&server.get("/"), &["<title>Roofing</title>"]);
}

#[test]
fn a_port_in_use_or_bad_input_is_refused_at_the_start() {
    let folder = Folder::new();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    assert_mentions(&folder.refused(&format!("serve papers.json --port {port}")), &[&port, "--port"]);
    assert_mentions(&folder.refused("serve absent.json --port 0"), &["absent.json"]);
}
