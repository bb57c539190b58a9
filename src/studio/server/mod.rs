//! The studio over HTTP, for one browser on this machine.
//!
//! Each request has a connection and a thread of its own. So a page cancels work by hanging up.

mod http;

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use serde_json::Value;

use super::desk::Caller;
use super::{Desk, pages};
use crate::support::stop::Stop;
use http::{Head, Refusal};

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
    desk: Desk,
}

impl Server {
    /// With port 0, the system chooses one.
    pub(crate) fn bind(port: u16, desk: Desk) -> io::Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        let token = format!("{:032x}", u128::from_le_bytes(secret));
        Ok(Server { address: listener.local_addr()?, listener, token, desk })
    }

    pub(crate) fn url(&self) -> String {
        format!("http://{}/{}/", self.address, self.token)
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
                        if is_crowded { Refusal::BUSY.send(&stream) } else { self.serve(&stream) };
                    open.fetch_sub(1, Ordering::Relaxed);
                };
                let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, serve);
            }
        });
    }

    fn serve(&self, mut stream: &TcpStream) -> io::Result<()> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_write_timeout(Some(PATIENCE))?;
        let head = match Head::read(stream)? {
            Ok(head) => head,
            Err(refusal) => return refusal.send(stream),
        };
        match (head.method.as_str(), self.admit(&head)) {
            (_, Err(refusal)) => refusal.send(stream),
            ("POST", Ok("api")) => match head.read_body(stream)? {
                Ok(body) => self.answer(&body, stream),
                Err(refusal) => refusal.send(stream),
            },
            ("GET", Ok(name)) => {
                let name = if name.is_empty() { "studio.html" } else { name };
                let Some(text) = pages::file(name) else { return Refusal::NOT_FOUND.send(stream) };
                stream.write_all((http::head("200 OK", http::kind_of(name)) + &text).as_bytes())
            }
            _ => Refusal::METHOD.send(stream),
        }
    }

    /// The path below the token. Another site's page has another origin, or else, if its name was
    /// pointed at this machine, another host.
    fn admit<'a>(&self, head: &'a Head) -> Result<&'a str, Refusal> {
        let address = self.address.to_string();
        // A browser leaves the usual port out.
        let is_own = |host: &str| host == address || Some(host) == address.strip_suffix(":80");
        let is_own_origin = |origin: &String| origin.strip_prefix("http://").is_some_and(is_own);
        if !matches!(&head.hosts[..], [host] if is_own(host))
            || !head.origins.iter().all(is_own_origin)
        {
            return Err(Refusal::STRANGER);
        }
        let path = head.path.split('?').next().unwrap_or_default();
        let (token, rest) =
            path.strip_prefix('/').and_then(|it| it.split_once('/')).ok_or(Refusal::NO_TOKEN)?;
        // Every byte is compared, so that the time taken tells nothing.
        let differs = token.bytes().zip(self.token.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
        if differs == 0 && token.len() == self.token.len() {
            Ok(rest)
        } else {
            Err(Refusal::NO_TOKEN)
        }
    }

    fn answer(&self, request: &[u8], mut stream: &TcpStream) -> io::Result<()> {
        stream.write_all(http::head("200 OK", "application/x-ndjson").as_bytes())?;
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
            self.desk.respond(request, Caller { stop: &stop, send: &send });
            stream.shutdown(Shutdown::Both)
        })
    }
}
