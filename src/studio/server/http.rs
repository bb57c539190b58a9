//! As much of HTTP/1.1 (RFC 9110 and 9112) as the studio speaks: one request a connection, within limits.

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

/// A response whose body is known.
#[derive(Clone, Copy)]
pub(super) struct Response<'a> {
    status: &'static str,
    kind: &'static str,
    /// The methods that would have been served.
    allow: Option<&'static str>,
    body: &'a str,
}

pub(super) type Refusal = Response<'static>;

const fn refusal(status: &'static str, reason: &'static str) -> Refusal {
    Response { status, kind: "text/plain", allow: None, body: reason }
}

const BAD_REQUEST: &str = "400 Bad Request";
const GARBLED: Refusal = refusal(BAD_REQUEST, "That is not HTTP.");
const BAD_HOST: Refusal = refusal(BAD_REQUEST, "A request needs one Host.");
const BAD_LENGTH: Refusal = refusal(BAD_REQUEST, "The request's length is not one number.");
pub(super) const STRANGER: Refusal =
    refusal("403 Forbidden", "The studio answers only its own page, at 127.0.0.1 or localhost.");
pub(super) const NO_TOKEN: Refusal = refusal(
    "403 Forbidden",
    "Open the whole address that `flipwright studio` printed. It is new each time.",
);
pub(super) const NOT_FOUND: Refusal = refusal("404 Not Found", "There is no such page.");
const NO_LENGTH: Refusal = refusal("411 Length Required", "A request needs a Content-Length.");
const LONG_BODY: Refusal = refusal("413 Content Too Large", "A request may have 8 MiB at most.");
const LONG_HEAD: Refusal = refusal(
    "431 Request Header Fields Too Large",
    "A request may have 64 headers, and 32 KiB of them, at most.",
);
pub(super) const BUSY: Refusal =
    refusal("503 Service Unavailable", "The studio has too many connections.");

impl<'a> Response<'a> {
    pub(super) fn page(name: &str, body: &'a str) -> Response<'a> {
        let kind = match name.rsplit('.').next() {
            Some("html") => "text/html",
            Some("js") => "text/javascript",
            Some("css") => "text/css",
            Some("svg") => "image/svg+xml",
            _ => "text/plain",
        };
        Response { status: "200 OK", kind, allow: None, body }
    }

    /// Refuses any method but these.
    pub(super) fn only(methods: &'static str) -> Refusal {
        let refusal = refusal("405 Method Not Allowed", "GET a page, or POST to api.");
        Response { allow: Some(methods), ..refusal }
    }

    /// Sends it in answer to a request of this method, and hangs up.
    pub(super) fn send(self, method: &str, mut stream: &TcpStream) -> io::Result<()> {
        let mut fields = format!("Content-Length: {}\r\n", self.body.len());
        fields.extend(self.allow.map(|methods| format!("Allow: {methods}\r\n")));
        let body = if method == "HEAD" { "" } else { self.body };
        stream.write_all((response_head(self.status, self.kind, &fields) + body).as_bytes())?;
        stream.shutdown(Shutdown::Write)?;
        // To hang up on a peer that is still sending would lose it the answer.
        stream.set_read_timeout(Some(Duration::from_secs(1)))?;
        io::copy(&mut stream.take(4 * MOST_BODY_BYTES as u64), &mut io::sink()).map(drop)
    }
}

/// Unless `fields` give a length, the body ends with the connection.
pub(super) fn response_head(status: &str, kind: &str, fields: &str) -> String {
    let date = chrono::Utc::now().format("%a, %d %b %Y %T GMT");
    format!(
        "HTTP/1.1 {status}\r\nDate: {date}\r\nContent-Type: {kind}; charset=utf-8\r\n\
         {fields}{SAFEGUARDS}Connection: close\r\n\r\n"
    )
}

/// A request up to its body.
pub(super) struct Head {
    /// Without its query.
    pub(super) path: String,
    /// With any port.
    pub(super) host: String,
    pub(super) origins: Vec<String>,
    length: Option<usize>,
    /// As much of the body as came with it.
    early: Vec<u8>,
}

impl Head {
    /// Gives the method too, as even a refusal depends on it.
    pub(super) fn read(mut stream: &TcpStream) -> io::Result<(String, Result<Head, Refusal>)> {
        let (mut bytes, mut filled) = (vec![0; MOST_HEAD_BYTES], 0);
        loop {
            filled += match stream.read(&mut bytes[filled..])? {
                0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                count => count,
            };
            let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
            let mut request = httparse::Request::new(&mut headers);
            let head = match request.parse(&bytes[..filled]) {
                Ok(httparse::Status::Complete(end)) => Head::of(&request, &bytes[end..filled]),
                Ok(httparse::Status::Partial) if filled < MOST_HEAD_BYTES => continue,
                Ok(httparse::Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
                    Err(LONG_HEAD)
                }
                Err(_) => Err(GARBLED),
            };
            return Ok((request.method.unwrap_or_default().to_owned(), head));
        }
    }

    fn of(request: &httparse::Request<'_, '_>, early: &[u8]) -> Result<Head, Refusal> {
        let values = |name: &str| -> Vec<String> {
            let headers = request.headers.iter().filter(|it| it.name.eq_ignore_ascii_case(name));
            headers.map(|header| String::from_utf8_lossy(header.value).trim().to_owned()).collect()
        };
        let [host] = &values("Host")[..] else { return Err(BAD_HOST) };
        let target = request.path.and_then(|it| it.split('?').next()).unwrap_or_default();
        // A target may be a whole address, whose host then counts.
        let (host, path) = match target.strip_prefix("http://") {
            Some(address) => address.split_at(address.find('/').unwrap_or(address.len())),
            None => (host.as_str(), target),
        };
        Ok(Head {
            path: path.to_owned(),
            host: host.to_owned(),
            origins: values("Origin"),
            length: length(&values("Content-Length"), &values("Transfer-Encoding"))?,
            early: early.to_owned(),
        })
    }

    pub(super) fn read_body(&self, stream: &TcpStream) -> io::Result<Result<Vec<u8>, Refusal>> {
        let Some(length) = self.length else { return Ok(Err(NO_LENGTH)) };
        if length > MOST_BODY_BYTES {
            return Ok(Err(LONG_BODY));
        }
        let mut body = vec![0; length];
        self.early.as_slice().chain(stream).read_exact(&mut body)?;
        Ok(Ok(body))
    }
}

/// The body's length, if the headers give one: RFC 9112, section 6.3.
fn length(lengths: &[String], encodings: &[String]) -> Result<Option<usize>, Refusal> {
    if let Some(last) = encodings.last().and_then(|list| list.rsplit(',').next()) {
        let is_chunked = last.trim().eq_ignore_ascii_case("chunked") && lengths.is_empty();
        return if is_chunked { Ok(None) } else { Err(BAD_LENGTH) };
    }
    let mut numbers = lengths.iter().flat_map(|list| list.split(',')).map(str::trim);
    let Some(first) = numbers.next() else { return Ok(None) };
    let is_number = !first.is_empty() && first.bytes().all(|it| it.is_ascii_digit());
    if is_number && numbers.all(|other| other == first) {
        Ok(Some(first.parse().unwrap_or(usize::MAX)))
    } else {
        Err(BAD_LENGTH)
    }
}
