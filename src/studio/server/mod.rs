//! The studio over HTTP, for one browser on this machine.
//!
//! Each request has a connection and a thread of its own. So a page cancels work by hanging up.

mod http;
mod opener;

use std::io::{self, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use serde_json::Value;

use super::authoring::Caller;
use super::{Authoring, pages};
use crate::support::stop::Stop;
use http::{Head, Refusal, Response};

/// Several times what the tabs of one browser open.
const MOST_CONNECTIONS: usize = 64;
/// As much as a main thread has, since searches recurse.
const STACK_BYTES: usize = 8 << 20;
/// For a peer that neither sends its request nor reads the answer.
const PATIENCE: Duration = Duration::from_secs(10);

pub(crate) struct Server {
    listener: TcpListener,
    address: SocketAddr,
    token: String,
    authoring: Authoring,
}

impl Server {
    /// With port 0, the system chooses one.
    pub(crate) fn bind(port: u16, authoring: Authoring) -> io::Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        let token = format!("{:032x}", u128::from_le_bytes(secret));
        Ok(Server { address: listener.local_addr()?, listener, token, authoring })
    }

    pub(crate) fn url(&self) -> String {
        format!("http://{}/{}/", self.address, self.token)
    }

    pub(crate) fn open_browser(&self) -> io::Result<()> {
        opener::open_browser(&self.url(), self.address.port())
    }

    /// Serves until the program is ended.
    pub(crate) fn run(&self) {
        let open = AtomicUsize::new(0);
        thread::scope(|scope| {
            for stream in self.listener.incoming().flatten() {
                let open = &open;
                let serve = move || {
                    let is_crowded = open.fetch_add(1, Ordering::Relaxed) >= MOST_CONNECTIONS;
                    // A connection that fails concerns nobody but its peer.
                    let _ =
                        if is_crowded { http::BUSY.send("", &stream) } else { self.serve(&stream) };
                    open.fetch_sub(1, Ordering::Relaxed);
                };
                let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, serve);
            }
        });
    }

    fn serve(&self, stream: &TcpStream) -> io::Result<()> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_write_timeout(Some(PATIENCE))?;
        let (method, head) = Head::read(stream)?;
        let send = |response: Response<'_>| response.send(&method, stream);
        let admitted = head.as_ref().map_err(|it| *it).and_then(|it| Ok((it, self.admit(it)?)));
        match admitted {
            Err(refusal) => send(refusal),
            Ok((_, "api")) if method != "POST" => send(Response::only("POST")),
            Ok((head, "api")) => {
                head.read_body(stream)?.map_or_else(send, |body| self.answer(&body, stream))
            }
            Ok((_, name)) => {
                let name = if name.is_empty() { "studio.html" } else { name };
                match (pages::file(name), method.as_str()) {
                    (None, _) => send(http::NOT_FOUND),
                    (Some(text), "GET" | "HEAD") => send(Response::page(name, &text)),
                    _ => send(Response::only("GET, HEAD")),
                }
            }
        }
    }

    /// The path below the token. Another site's page has another origin, or else, if its name was
    /// pointed at this machine, a host that is no loopback name.
    fn admit<'a>(&self, head: &'a Head) -> Result<&'a str, Refusal> {
        let own_origin = format!("http://{}", head.host);
        if !is_loopback(&head.host)
            || !head.origins.iter().all(|origin| origin.eq_ignore_ascii_case(&own_origin))
        {
            return Err(http::STRANGER);
        }
        let (token, rest) =
            head.path.strip_prefix('/').and_then(|it| it.split_once('/')).ok_or(http::NO_TOKEN)?;
        // Every byte is compared, so that the time taken tells nothing.
        let differs = token.bytes().zip(self.token.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
        if differs == 0 && token.len() == self.token.len() { Ok(rest) } else { Err(http::NO_TOKEN) }
    }

    fn answer(&self, request: &[u8], mut stream: &TcpStream) -> io::Result<()> {
        stream.write_all(http::response_head("200 OK", "application/x-ndjson", "").as_bytes())?;
        stream.set_read_timeout(None)?;
        let stop = Stop::default();
        let send = |line: Value| {
            if { stream }.write_all(format!("{line}\n").as_bytes()).is_err() {
                stop.request();
            }
        };
        thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, || {
                // The page sends nothing more, so this returns when either end hangs up.
                let _ = { stream }.read(&mut [0]);
                stop.request();
            })?;
            self.authoring.respond(request, Caller { stop: &stop, send: &send });
            stream.shutdown(Shutdown::Both)
        })
    }
}

/// Whether a host can mean nothing but the browser's own machine. The port may be any, since one
/// that is forwarded has another number.
fn is_loopback(host: &str) -> bool {
    let with_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let name = with_port.map_or(host, |(name, _)| name).to_ascii_lowercase();
    let name = name.trim_end_matches('.');
    let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
    name.rsplit('.').next() == Some("localhost") || address.is_ok_and(|it| it.is_loopback())
}
