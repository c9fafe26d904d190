//! How the command reaches a model's hub: a mock on loopback, directly or through a mock proxy.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, channel};

use crate::support::{Folder, assert_mentions, outcome};

/// Its port, and a message for each connection.
fn mock(serve: impl Fn(&mut TcpStream) + Send + 'static) -> (u16, Receiver<()>) {
    let (listener, (sender, connections)) = (TcpListener::bind("127.0.0.1:0").unwrap(), channel());
    let port = listener.local_addr().unwrap().port();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            sender.send(()).ok();
            serve(&mut stream);
        }
    });
    (port, connections)
}

/// Answers a request with a plea to wait.
fn busy(stream: &mut TcpStream, seconds: u32) {
    BufReader::new(&*stream).lines().map_while(Result::ok).find(String::is_empty);
    let head = format!("HTTP/1.1 429 Busy\r\nRetry-After: {seconds}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n");
    stream.write_all(head.as_bytes()).unwrap();
}

/// A SOCKS 5 proxy that connects to nothing, and answers by itself.
fn socks(stream: &mut TcpStream) {
    let take = |stream: &mut TcpStream, count: u8| {
        let mut bytes = vec![0; count.into()];
        stream.read_exact(&mut bytes).unwrap();
        bytes
    };
    let methods = take(stream, 2)[1];
    take(stream, methods);
    stream.write_all(&[5, 0]).unwrap();
    let length = match take(stream, 4)[3] {
        1 => 4,
        3 => take(stream, 1)[0],
        _ => 16,
    };
    take(stream, length + 2);
    stream.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();
    busy(stream, 7777);
}

/// The message of a build whose hub is at `port`. This spelling of loopback is not one that proxies are skipped for.
fn failure(port: u16, variables: &[(&str, &str)]) -> String {
    let folder = Folder::new();
    let mut command = folder.command("build papers.json --out site --model lab/tiny");
    command.env_clear().envs(variables.iter().copied()).env("HOME", folder.path("home"));
    let outcome = outcome(command.env("HF_ENDPOINT", format!("http://[::ffff:127.0.0.1]:{port}")));
    assert_eq!(outcome.code, Some(1), "{}", outcome.stderr);
    outcome.stderr
}

#[test]
fn a_hub_that_asks_for_a_long_wait_is_not_asked_again() {
    let (hub, connections) = mock(|stream| busy(stream, 3600));
    assert_mentions(&failure(hub, &[]), &["HTTP 429", "try again in 3600 seconds"]);
    assert_eq!(connections.try_iter().count(), 1);
}

#[test]
fn nothing_goes_past_a_proxy_whether_it_is_socks_or_unusable() {
    let ((hub, direct), (proxy, _)) = (mock(|stream| busy(stream, 3600)), mock(socks));
    let (socks, unusable) = (format!("socks5h://127.0.0.1:{proxy}"), format!("sox://ann:secret@127.0.0.1:{proxy}"));
    assert_mentions(&failure(hub, &[("all_proxy", &socks)]), &["7777 seconds"]);
    assert_mentions(&failure(hub, &[("ALL_PROXY", &unusable), ("http_proxy", &socks)]), &["7777 seconds"]);
    let message = failure(hub, &[("all_proxy", &unusable)]);
    assert!(message.contains("all_proxy is not the address") && !message.contains("secret"), "{message}");
    assert_eq!(direct.try_iter().count(), 0);
    assert_mentions(&failure(hub, &[("all_proxy", &socks), ("no_proxy", "*")]), &["3600 seconds"]);
}
