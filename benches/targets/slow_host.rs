//! A web host that is slow to answer. `make interop` plays on it too.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::time::Duration;

const DELAY: Duration = Duration::from_millis(400);

/// Serves a directory until the process ends, and gives its URL.
pub(crate) fn serve(root: PathBuf) -> io::Result<String> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let url = format!("http://{}/", listener.local_addr()?);
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let root = root.clone();
            // A browser may hang up at any time, so an error ends only that connection.
            std::thread::spawn(move || answer(&root, &stream));
        }
    });
    Ok(url)
}

fn answer(root: &Path, mut stream: &TcpStream) -> io::Result<()> {
    let mut request = String::new();
    let mut reader = BufReader::new(stream);
    while !request.ends_with("\r\n\r\n") {
        if reader.read_line(&mut request)? == 0 {
            return Ok(());
        }
    }
    let path = request.split([' ', '?']).nth(1).unwrap_or_default().trim_start_matches('/');
    std::thread::sleep(DELAY);
    let (status, kind, body) = match (std::fs::read(root.join(path)), path.rsplit('.').next()) {
        (Ok(body), Some("js")) => ("200 OK", "javascript", body),
        (Ok(body), Some(extension)) => ("200 OK", extension, body),
        _ => ("404 Not Found", "plain", b"Not found".to_vec()),
    };
    let headers = format!("Content-Type: text/{kind}\r\nContent-Length: {}", body.len());
    write!(stream, "HTTP/1.1 {status}\r\n{headers}\r\nConnection: close\r\n\r\n")?;
    stream.write_all(&body)
}
