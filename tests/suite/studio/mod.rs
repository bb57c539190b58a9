//! The studio's server and its handler, asked as a page asks them.

mod controls;
mod editing;
mod files;
mod guards;
mod judging;
mod merging;
mod playing;
mod resizing;
mod sharing;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::common::Sandbox;

/// A running studio, which is killed on drop.
struct Studio {
    child: Child,
    /// Such as `127.0.0.1:4000`.
    host: String,
    token: String,
}

impl Studio {
    fn start(sandbox: &Sandbox, arguments: &str) -> Studio {
        let mut command = sandbox.command(&format!("studio --no-open {arguments}"));
        command.env_remove("FLIPWRIGHT_WEB").stdout(Stdio::piped()).stderr(Stdio::null());
        let (mut child, mut address) = (command.spawn().unwrap(), String::new());
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let parts: Vec<&str> = address.split('/').collect();
        Studio { child, host: parts[2].to_owned(), token: parts[3].to_owned() }
    }

    fn send(&self, request: &str) -> BufReader<TcpStream> {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        BufReader::new(stream)
    }

    /// The whole response.
    fn raw(&self, request: &str) -> String {
        let mut response = String::new();
        self.send(request).read_to_string(&mut response).unwrap();
        response
    }

    fn post(&self, body: &str) -> String {
        let Studio { host, token, .. } = self;
        format!(
            "POST /{token}/api HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
    }

    /// The lines of an answer, as they come. Dropping them hangs up.
    fn lines(&self, request: Value) -> impl Iterator<Item = Value> + use<> {
        let lines = self.send(&self.post(&request.to_string())).lines().map(Result::unwrap);
        lines
            .skip_while(|line| !line.is_empty())
            .skip(1)
            .map(|it| serde_json::from_str(&it).unwrap())
    }

    #[track_caller]
    fn ask(&self, request: Value) -> Value {
        let mut last = self.lines(request.clone()).last().unwrap();
        assert!(last.get("ok").is_some(), "{last} for {request}");
        last["ok"].take()
    }

    #[track_caller]
    fn error(&self, request: Value) -> String {
        let last = self.lines(request).last().unwrap();
        last["error"].as_str().unwrap_or_else(|| panic!("{last}")).to_owned()
    }

    #[track_caller]
    fn edit(&self, text: &str, edit: Value) -> String {
        string(&self.ask(json!({"op": "edit", "text": text, "edit": edit}))["text"])
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[track_caller]
fn string(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is no string")).to_owned()
}

#[track_caller]
fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap_or_else(|| panic!("{list} is no list"))
}

/// One field of each item.
#[track_caller]
fn each(list: &Value, field: &str) -> Value {
    items(list).iter().map(|item| item[field].clone()).collect()
}
