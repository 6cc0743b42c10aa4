//! Carries requests to the workbench over HTTP, and bounds how much of them is let in.

use super::guard;
use crate::workbench::{BODY_BYTES, Problem, Route, Workbench, assets::page_file};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::{
    Method, Request, Response, StatusCode,
    body::{Bytes, Incoming},
    header::{CONTENT_TYPE, HeaderValue},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde_json::{Value, json};
use std::{convert::Infallible, io, net::TcpListener, sync::Arc, time::Duration};
use tokio::{sync::Semaphore, task::spawn_blocking, time};

const REQUESTS_AT_ONCE: usize = 16;
/// For the head of a request, and again for its body.
const TIME_TO_SEND: Duration = Duration::from_secs(30);

struct Server {
    workbench: Workbench,
    port: u16,
    places: Arc<Semaphore>,
}

struct Refusal {
    status: StatusCode,
    message: String,
    hint: String,
}

/// Answers the browser until the program is stopped.
pub fn run(listener: TcpListener, workbench: Workbench) -> io::Result<()> {
    let places = Arc::new(Semaphore::new(REQUESTS_AT_ONCE));
    let server = Arc::new(Server { workbench, port: listener.local_addr()?.port(), places });
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        // As much as the main thread has, where the commands run the same code.
        .thread_stack_size(8 << 20)
        .build()?
        .block_on(accept(listener, server))
}

async fn accept(listener: TcpListener, server: Arc<Server>) -> io::Result<()> {
    let listener = tokio::net::TcpListener::from_std(listener)?;
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(TIME_TO_SEND).half_close(true);
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // Too many connections are open, or this one is gone already. Either will pass.
            time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let server = server.clone();
        let service = service_fn(move |request| server.clone().respond(request));
        tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
    }
}

impl Server {
    async fn respond(
        self: Arc<Self>,
        request: Request<Incoming>,
    ) -> Result<Response<String>, Infallible> {
        let (status, (kind, text)) = match self.content(request).await {
            Ok(content) => (StatusCode::OK, content),
            Err(Refusal { status, message, hint }) => {
                (status, json_content(&json!({ "message": message, "hint": hint })))
            }
        };
        let mut response = Response::new(text);
        *response.status_mut() = status;
        for (name, value) in guard::HEADERS.into_iter().chain([("content-type", kind)]) {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        Ok(response)
    }

    /// A media type and a text.
    async fn content(
        self: Arc<Self>,
        request: Request<Incoming>,
    ) -> Result<(&'static str, String), Refusal> {
        let (path, hint) = (request.uri().path(), format!("open http://127.0.0.1:{}/", self.port));
        if !guard::is_ours(request.headers(), path, self.port) {
            let message = "the workbench answers only its own page";
            return Err(refusal(StatusCode::FORBIDDEN, message, &hint));
        }
        match (request.method(), path.strip_prefix("/api/")) {
            (&Method::POST, Some(name)) => {
                let route = Route::named(name).ok_or_else(|| {
                    refusal(StatusCode::NOT_FOUND, "there is no such route", "reload the page")
                })?;
                Ok(json_content(&self.work(route, request).await?))
            }
            (&Method::GET | &Method::HEAD, None) => page_file(path)
                .map(|(kind, text)| (kind, text.into()))
                .ok_or_else(|| refusal(StatusCode::NOT_FOUND, "there is no such page", &hint)),
            _ => Err(refusal(StatusCode::METHOD_NOT_ALLOWED, "that cannot be asked here", &hint)),
        }
    }

    async fn work(
        self: Arc<Self>,
        route: Route,
        request: Request<Incoming>,
    ) -> Result<Value, Refusal> {
        // A form on another site can send neither of these.
        let kind = request.headers().get(CONTENT_TYPE);
        if !kind.is_some_and(|it| it == "application/json" || it == "application/octet-stream") {
            let status = StatusCode::UNSUPPORTED_MEDIA_TYPE;
            return Err(refusal(status, "the request is not JSON", "use the workbench's page"));
        }
        // Saving is quick, and must never wait behind games that are slow to check.
        let place = (route != Route::Save).then(|| self.places.clone().try_acquire_owned());
        let place = place.transpose().map_err(|_| {
            refusal(StatusCode::TOO_MANY_REQUESTS, "the workbench is busy", "try again in a moment")
        })?;
        let body = read(request.into_body()).await?;
        // The work goes on even if the page stops waiting, so it is the work that holds the place.
        let work = move || {
            let reply = self.workbench.answer(route, &body)?;
            if let Some(chore) = reply.chore {
                spawn_blocking(move || {
                    chore();
                    drop(place);
                });
            }
            Ok(reply.json)
        };
        Ok(spawn_blocking(work).await.unwrap_or_else(|_| Err(Problem::bug()))?)
    }
}

async fn read(body: Incoming) -> Result<Bytes, Refusal> {
    match time::timeout(TIME_TO_SEND, Limited::new(body, BODY_BYTES).collect()).await {
        Ok(Ok(whole)) => Ok(whole.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => {
            let hint = format!("the limit is {} MB", BODY_BYTES >> 20);
            Err(refusal(StatusCode::PAYLOAD_TOO_LARGE, "that is too large", &hint))
        }
        Ok(Err(_)) => {
            Err(refusal(StatusCode::BAD_REQUEST, "the request did not arrive whole", "try again"))
        }
        Err(_) => Err(refusal(StatusCode::REQUEST_TIMEOUT, "the request stalled", "try again")),
    }
}

fn json_content(json: &Value) -> (&'static str, String) {
    ("application/json", json.to_string())
}

fn refusal(status: StatusCode, message: &str, hint: &str) -> Refusal {
    Refusal { status, message: message.into(), hint: hint.into() }
}

impl From<Problem> for Refusal {
    fn from(Problem { cause, message, hint }: Problem) -> Refusal {
        let status = StatusCode::from_u16(cause.status()).unwrap_or(StatusCode::BAD_REQUEST);
        Refusal { status, message, hint }
    }
}
