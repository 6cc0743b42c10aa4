use super::bench::Bench;
use crate::run::{Folder, astragal};
use serde_json::json;
use std::{
    io::{Read, Write},
    net::{Shutdown, TcpStream},
    time::Duration,
};

#[test]
fn the_page_is_served_on_loopback_under_a_policy() {
    let bench = Bench::new(Folder::new());
    let port = bench.host.strip_prefix("127.0.0.1:").unwrap();
    for host in [bench.host.clone(), format!("localhost:{port}")] {
        let page = bench.send(&format!("GET / HTTP/1.1\nHost: {host}"), b"");
        assert_eq!(page.status, 200);
        assert!(page.body.contains("<title>Astragal</title>"));
        let policy = "content-security-policy: default-src 'none'; script-src 'self';";
        assert!(page.head.contains(policy), "{}", page.head);
    }
}

#[test]
fn a_foreign_host_is_refused() {
    let bench = Bench::new(Folder::new());
    let port = bench.host.strip_prefix("127.0.0.1:").unwrap();
    for headers in [
        format!("Host: other.invalid:{port}"),
        format!("Host: localhost.other.invalid:{port}"),
        format!("Host: localhost:{port}\nHost: other.invalid"),
        "Host: localhost".into(),
        "Accept: */*".into(),
    ] {
        assert_eq!(bench.send(&format!("GET / HTTP/1.1\n{headers}"), b"").status, 403, "{headers}");
    }
}

#[test]
fn another_site_cannot_save() {
    let bench = Bench::new(Folder::new());
    let body = json!({ "kind": "game", "name": "a.game", "text": "" }).to_string();
    let save = |head: String| bench.send(&head, body.as_bytes()).status;
    let head = bench.head_for("save");
    for header in [
        "Origin: http://other.invalid",
        "Origin: null",
        "Origin: http://127.0.0.1:1",
        "Sec-Fetch-Site: cross-site",
    ] {
        assert_eq!(save(format!("{head}\n{header}")), 403, "{header}");
    }
    assert_eq!(save(head.replace("application/json", "text/plain")), 415);
    assert_eq!(save(head.replace("POST", "GET")), 405);
    assert!(!bench.folder.path().join("a.game").exists());
    assert_eq!(save(format!("{head}\nOrigin: http://{}", bench.host)), 200);
}

#[test]
fn a_body_must_be_small_and_well_formed() {
    let bench = Bench::new(Folder::new());
    let head = bench.head_for("inspect");
    assert_eq!(bench.send(&head, &vec![b' '; (16 << 20) + 1]).status, 413);
    assert_eq!(bench.send(&head, b"{\"name\": 3").status, 400);
    assert_eq!(bench.post("nothing", json!({})).status, 404);
}

#[test]
fn a_body_that_breaks_off_is_not_called_too_large() {
    let bench = Bench::new(Folder::new());
    // No room is set aside for what a request only promises.
    for promised in [100, usize::MAX / 4] {
        let (mut stream, mut reply) =
            (bench.begin(&bench.head_for("inspect"), promised), String::new());
        stream.write_all(b"{").and_then(|()| stream.shutdown(Shutdown::Write)).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        assert!(reply.starts_with("HTTP/1.1 400") && reply.contains("not arrive whole"), "{reply}");
    }
}

#[test]
#[ignore = "waits for half a minute"]
fn slow_requests_are_let_go() {
    let bench = Bench::new(Folder::new());
    let mut headless = TcpStream::connect(&bench.host).unwrap();
    headless.write_all(b"GET / HT").unwrap();
    let replies = [bench.begin(&bench.head_for("inspect"), 2), headless].map(|mut stream| {
        let mut reply = String::new();
        stream.set_read_timeout(Some(Duration::from_secs(90))).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply
    });
    assert!(
        replies[0].starts_with("HTTP/1.1 408") && replies[0].contains("stalled"),
        "{replies:?}"
    );
}

#[test]
fn a_busy_workbench_refuses_more_work_but_still_saves() {
    let bench = Bench::new(Folder::new());
    let head = bench.head_for("folder") + "\nExpect: 100-continue";
    let unfinished = |_| {
        // The server asks for the body once the request has its place.
        let mut stream = bench.begin(&head, 2);
        stream.read_exact(&mut [0; 12]).unwrap();
        stream
    };
    let _waiting: Vec<_> = (0..16).map(unfinished).collect();
    assert_eq!(bench.post("folder", json!({})).status, 429);
    bench.ask("save", json!({ "kind": "game", "name": "a.game", "text": "players 2" }));
}

#[test]
fn a_port_in_use_or_a_missing_game_is_explained() {
    let bench = Bench::new(Folder::new());
    let output = astragal(&["serve", "--port", bench.host.rsplit(':').next().unwrap()]);
    assert!(output.code == 2 && output.stderr.contains("`--port 0`"), "{output}");
    let output = astragal(&["serve", "missing.game"]);
    assert!(output.code == 2 && output.stderr.contains("no file or bundled game"), "{output}");
}
