//! As much of HTTP/1.1 as the studio speaks: one request a connection, within limits.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

const MOST_HEAD_BYTES: usize = 32 << 10;
const MOST_HEADERS: usize = 64;
/// Room for the three texts of a merge, each of the largest size.
const MOST_BODY_BYTES: usize = 8 << 20;

/// The pages run their own scripts alone, talk to nobody else, and show in nobody's frame.
const SAFEGUARDS: &str = "\
Content-Security-Policy: default-src 'self'; style-src 'self' 'unsafe-inline'; \
img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n\
X-Content-Type-Options: nosniff\r\n\
Referrer-Policy: same-origin\r\n\
Cache-Control: no-store\r\n";

/// A status, and its reason in words.
#[derive(Clone, Copy)]
pub(super) struct Refusal(&'static str, &'static str);

impl Refusal {
    const GARBLED: Refusal = Refusal("400 Bad Request", "That is not HTTP.");
    pub(super) const STRANGER: Refusal = Refusal(
        "403 Forbidden",
        "The studio answers only its own page, at the address that it printed.",
    );
    pub(super) const NO_TOKEN: Refusal = Refusal(
        "403 Forbidden",
        "Open the whole address that `flipwright studio` printed. It is new each time.",
    );
    pub(super) const NOT_FOUND: Refusal = Refusal("404 Not Found", "There is no such page.");
    pub(super) const METHOD: Refusal =
        Refusal("405 Method Not Allowed", "GET a page, or POST to api.");
    const NO_LENGTH: Refusal = Refusal("411 Length Required", "A request needs a Content-Length.");
    const LONG_BODY: Refusal =
        Refusal("413 Content Too Large", "A request may have 8 MiB at most.");
    const LONG_HEAD: Refusal = Refusal(
        "431 Request Header Fields Too Large",
        "A request may have 64 headers, and 32 KiB of them, at most.",
    );
    pub(super) const BUSY: Refusal =
        Refusal("503 Service Unavailable", "The studio has too many connections.");

    pub(super) fn send(self, mut stream: &TcpStream) -> io::Result<()> {
        stream.write_all(format!("{}{}\n", head(self.0, "text/plain"), self.1).as_bytes())?;
        stream.shutdown(Shutdown::Write)?;
        // To hang up on a peer that is still sending would lose it the answer.
        stream.set_read_timeout(Some(Duration::from_secs(1)))?;
        io::copy(&mut stream.take(4 * MOST_BODY_BYTES as u64), &mut io::sink()).map(drop)
    }
}

/// A request up to its body.
pub(super) struct Head {
    pub(super) method: String,
    pub(super) path: String,
    pub(super) hosts: Vec<String>,
    pub(super) origins: Vec<String>,
    lengths: Vec<String>,
    /// As much of the body as came with it.
    early: Vec<u8>,
}

impl Head {
    pub(super) fn read(mut stream: &TcpStream) -> io::Result<Result<Head, Refusal>> {
        let (mut bytes, mut filled) = (vec![0; MOST_HEAD_BYTES], 0);
        while filled < MOST_HEAD_BYTES {
            filled += match stream.read(&mut bytes[filled..])? {
                0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                count => count,
            };
            let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
            let mut request = httparse::Request::new(&mut headers);
            match request.parse(&bytes[..filled]) {
                Ok(httparse::Status::Partial) => {}
                Ok(httparse::Status::Complete(end)) => {
                    return Ok(Ok(Head::of(&request, &bytes[end..filled])));
                }
                Err(httparse::Error::TooManyHeaders) => break,
                Err(_) => return Ok(Err(Refusal::GARBLED)),
            }
        }
        Ok(Err(Refusal::LONG_HEAD))
    }

    fn of(request: &httparse::Request<'_, '_>, early: &[u8]) -> Head {
        let values = |name: &str| {
            let headers = request.headers.iter().filter(|it| it.name.eq_ignore_ascii_case(name));
            headers.map(|header| String::from_utf8_lossy(header.value).into_owned()).collect()
        };
        Head {
            method: request.method.unwrap_or_default().to_owned(),
            path: request.path.unwrap_or_default().to_owned(),
            hosts: values("Host"),
            origins: values("Origin"),
            lengths: values("Content-Length"),
            early: early.to_owned(),
        }
    }

    pub(super) fn read_body(&self, stream: &TcpStream) -> io::Result<Result<Vec<u8>, Refusal>> {
        let [length] = &self.lengths[..] else { return Ok(Err(Refusal::NO_LENGTH)) };
        let Ok(length @ ..=MOST_BODY_BYTES) = length.parse::<usize>() else {
            return Ok(Err(Refusal::LONG_BODY));
        };
        let mut body = vec![0; length];
        self.early.as_slice().chain(stream).read_exact(&mut body)?;
        Ok(Ok(body))
    }
}

/// The head of a response whose body ends with the connection.
pub(super) fn head(status: &str, kind: &str) -> String {
    format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}; charset=utf-8\r\n{SAFEGUARDS}Connection: close\r\n\r\n"
    )
}

pub(super) fn kind_of(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        _ => "text/plain",
    }
}
