//! Which request goes where, and how much of them is let in.

use super::{
    BODY_BYTES, Bench, assets, cite, compare, example, guard, inspect, matches, play,
    problem::{Answer, Problem},
    shelf,
};
use axum::{
    Json, Router,
    body::to_bytes,
    extract::{Path, Request, State},
    http::{StatusCode, header},
    middleware,
    routing::{get, post},
};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::{sync::Arc, time::Duration};

const REQUESTS_AT_ONCE: usize = 16;
const TIME_TO_SEND: Duration = Duration::from_secs(30);

pub fn router(bench: Arc<Bench>, port: u16) -> Router {
    Router::new()
        .route("/api/{route}", post(receive))
        .fallback_service(get(assets::file))
        .with_state(bench)
        .layer(middleware::from_fn_with_state(port, guard::admit))
}

fn answer(bench: &Bench, route: &str, body: &[u8]) -> Answer {
    match route {
        "folder" => Ok(shelf::folder(bench)),
        "library" => Ok(shelf::library()),
        "open" => shelf::open(&bench.folder, read(body)?),
        "save" => shelf::save(&bench.folder, read(body)?),
        "new" => shelf::start(&bench.folder, read(body)?),
        "decode" => shelf::decode(body),
        "highlight" => Ok(inspect::highlight(read(body)?)),
        "inspect" => inspect::inspect(bench, read(body)?),
        "source" => cite::add_source(bench, read(body)?),
        "cite" => cite::cite(bench, read(body)?),
        "compare" => compare::start(bench, read(body)?),
        "comparison" => compare::follow(bench, read(body)?),
        "play" => play::play(bench, read(body)?),
        "why" => play::why(&bench.folder, read(body)?),
        "replay" => matches::replay(&bench.folder, read(body)?),
        "example" => example::make(&bench.folder, read(body)?),
        _ => Err(Problem::new(StatusCode::NOT_FOUND, "there is no such route", "reload the page")),
    }
}

fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Problem> {
    serde_json::from_slice(body).map_err(|error| {
        let message = format!("the request cannot be read: {error}");
        Problem::new(StatusCode::BAD_REQUEST, message, "reload the page")
    })
}

async fn receive(
    State(bench): State<Arc<Bench>>,
    Path(route): Path<String>,
    request: Request,
) -> Result<Json<Value>, Problem> {
    // A form on another site can send neither of these.
    let kind = request.headers().get(header::CONTENT_TYPE);
    if !kind.is_some_and(|it| it == "application/json" || it == "application/octet-stream") {
        let status = StatusCode::UNSUPPORTED_MEDIA_TYPE;
        return Err(Problem::new(status, "the request is not JSON", "use the workbench's page"));
    }
    // Saving is quick, and must never wait behind games that are slow to check.
    let place = (route != "save").then(|| bench.places.clone());
    if place.is_some() && Arc::strong_count(&bench.places) > REQUESTS_AT_ONCE + 1 {
        let status = StatusCode::TOO_MANY_REQUESTS;
        return Err(Problem::new(status, "the workbench is busy", "try again in a moment"));
    }
    let body = tokio::time::timeout(TIME_TO_SEND, to_bytes(request.into_body(), BODY_BYTES))
        .await
        .map_err(|_| Problem::new(StatusCode::REQUEST_TIMEOUT, "the request stalled", "try again"))?
        .map_err(|_| {
            let hint = format!("the limit is {} MB", BODY_BYTES >> 20);
            Problem::new(StatusCode::PAYLOAD_TOO_LARGE, "that is too large", hint)
        })?;
    let work = move || {
        // The work goes on even if the page stops waiting, so it is the work that holds the place.
        let _place = place;
        answer(&bench, &route, &body).map(Json)
    };
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| Err(Problem::bug()))
}
