//! Whom the server answers, and how much it takes.

use serde_json::json;

use super::Studio;
use crate::common::Sandbox;

fn status(response: &str) -> &str {
    &response[9..12]
}

#[test]
fn only_the_token_at_a_loopback_host_is_served() {
    let sandbox = Sandbox::new();
    let studio = Studio::start(&sandbox, "");
    let Studio { host, token, .. } = &studio;
    assert!(host.starts_with("127.0.0.1:") && token.len() == 32);
    assert_ne!(*token, Studio::start(&sandbox, "").token);
    let get =
        |path: &str, headers: &str| studio.raw(&format!("GET {path} HTTP/1.1\r\n{headers}\r\n"));
    let (home, own) = (format!("/{token}/"), format!("Host: {host}\r\n"));
    let page = get(&home, &format!("{own}Origin: http://{host}\r\n"));
    assert!(
        status(&page) == "200" && page.contains("<html") && page.contains("default-src 'self'")
    );
    assert!(get(&format!("{home}studio.js"), &own).contains("Content-Type: text/javascript"));
    for path in ["/", "//", "/studio.js", &format!("/{}/", &token[..31]), &format!("/{token}0/")] {
        assert_eq!(status(&get(path, &own)), "403", "{path}");
    }
    for headers in [
        "Host: elsewhere.test\r\n".to_owned(),
        "Host: localhost.elsewhere.test\r\n".to_owned(),
        "Host: 127.0.0.1.elsewhere.test:80\r\n".to_owned(),
        "Host: localhost:1\r\nOrigin: http://localhost:2\r\n".to_owned(),
        format!("{own}Origin: http://elsewhere.test\r\n"),
        format!("{own}Origin: null\r\n"),
        format!("{own}Origin: http://{host}0\r\n"),
    ] {
        assert_eq!(status(&get(&home, &headers)), "403", "{headers}");
    }
    for headers in [String::new(), format!("{own}Host: elsewhere.test\r\n")] {
        assert_eq!(status(&get(&home, &headers)), "400", "{headers}");
    }
    for name in
        ["localhost", "LocalHost:9", "studio.localhost:9", "127.0.0.2:9", "[::1]:9", "[::1]"]
    {
        let headers = format!("Host: {name}\r\nOrigin: http://{name}\r\n");
        assert_eq!(status(&get(&home, &headers)), "200", "{name}");
    }
    assert_eq!(status(&get(&format!("http://{host}{home}"), &own)), "200");
    assert_eq!(status(&get(&format!("http://elsewhere.test{home}"), &own)), "403");
    sandbox.write("secret.js", "");
    for name in ["secret.js", "../mod.rs"] {
        assert_eq!(status(&get(&format!("{home}{name}"), &own)), "404", "{name}");
    }
}

#[test]
fn head_is_get_without_the_body_and_a_wrong_method_is_told_the_right_ones() {
    let studio = Studio::start(&Sandbox::new(), "");
    let Studio { host, token, .. } = &studio;
    let ask = |method: &str, name: &str| {
        let response =
            studio.raw(&format!("{method} /{token}/{name} HTTP/1.1\r\nHost: {host}\r\n\r\n"));
        response.split_inclusive('\n').filter(|it| !it.starts_with("Date: ")).collect::<String>()
    };
    for name in ["", "studio.js", "missing", "api"] {
        let whole = ask("GET", name);
        let (head, body) = whole.split_once("\r\n\r\n").unwrap();
        assert!(head.contains(&format!("Content-Length: {}\r\n", body.len())), "{head}");
        assert_eq!(ask("HEAD", name), format!("{head}\r\n\r\n"));
    }
    for (method, name, allowed) in [("GET", "api", "POST"), ("POST", "studio.js", "GET, HEAD")] {
        let response = ask(method, name);
        assert!(status(&response) == "405" && response.contains(&format!("Allow: {allowed}\r\n")));
    }
}

#[test]
fn a_refused_request_writes_nothing() {
    let sandbox = Sandbox::new();
    let studio = Studio::start(&sandbox, "");
    let request = studio.post(r#"{"op": "create", "from": "othello", "name": "mine"}"#);
    for stranger in [
        request.replace(&studio.token, &"0".repeat(32)),
        request.replace("Host: ", "Origin: http://elsewhere.test\r\nHost: "),
        request.replace("Host: 127.0.0.1", "Host: elsewhere.test"),
    ] {
        assert_eq!(status(&studio.raw(&stranger)), "403");
    }
    assert!(!sandbox.path("mine.toml").exists());
    assert_eq!(status(&studio.raw(&request)), "200");
    assert!(sandbox.path("mine.toml").exists());
}

#[test]
fn what_is_too_large_or_garbled_is_refused_and_the_server_goes_on() {
    let sandbox = Sandbox::new();
    let studio = Studio::start(&sandbox, "");
    let empty = studio.post("");
    for (request, expected) in [
        (empty.replace("Length: 0", "Length: 8388609"), "413"),
        (empty.replace("Length: 0", "Length: 99999999999999999999999"), "413"),
        (empty.replace("Content-Length: 0", "Transfer-Encoding: chunked"), "411"),
        (empty.replace("Host", &format!("Padding: {}\r\nHost", "x".repeat(40_000))), "431"),
        (empty.replace("Length: 0", "Length: -1"), "400"),
        (empty.replace("Length: 0", "Length: +0"), "400"),
        (empty.replace("Length: 0", "Length: "), "400"),
        (empty.replace("Length: 0", "Length: 0, 1"), "400"),
        (empty.replace("Length: 0", "Length: 0\r\nContent-Length: 1"), "400"),
        (empty.replace("Length: 0", "Length: 0\r\nTransfer-Encoding: chunked"), "400"),
        (empty.replace("Length: 0", "Length: 0, 0"), "200"),
        (empty.replace("POST", "PUT"), "405"),
        ("\u{1}\u{2}\r\n\r\n".to_owned(), "400"),
    ] {
        assert_eq!(status(&studio.raw(&request)), expected);
    }
    assert!(studio.raw(&studio.post("{")).contains("the request is not JSON"));
    assert!(studio.error(json!([1])).contains("`op`"));
    assert!(studio.error(json!({"op": "dance"})).contains("no request `dance`"));
    assert!(
        studio.error(json!({"op": "inspect", "text": "#".repeat(1_100_000)})).contains("1 MiB")
    );
    sandbox.write("other.toml", "board.size = 4");
    let by_path = json!({"op": "variant", "source": {"shipped": "other.toml"}});
    assert!(studio.error(by_path).contains("no shipped variant"));
    assert_eq!(studio.ask(json!({"op": "schema"})), sandbox.run("schema").json());
}

#[test]
fn a_wrong_call_says_what_to_do() {
    let sandbox = Sandbox::new();
    let studio = Studio::start(&sandbox, "");
    let port = studio.host.split_once(':').unwrap().1;
    assert!(
        sandbox.run(&format!("studio --no-open --port {port}")).failure(1).contains("is in use")
    );
    assert!(sandbox.run("studio --no-open torus").failure(2).contains("--from torus"));
    assert!(
        sandbox.run("studio --no-open missing/mine.toml").failure(1).contains("no such folder")
    );
}
