//! The files of the page, compiled into the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

macro_rules! asset {
    ($name:literal, $kind:expr) => {
        (concat!("/", $name), $kind, include_str!(concat!("page/", $name)))
    };
}

/// The path, media type and content of each file.
const ASSETS: &[(&str, &str, &str)] = &[
    ("/", HTML, include_str!("page/index.html")),
    asset!("icon.svg", "image/svg+xml"),
    asset!("algebrol.css", CSS),
    asset!("base.css", CSS),
    asset!("controls.css", CSS),
    asset!("parell.css", CSS),
    asset!("algebrol.js", SCRIPT),
    asset!("analysis.js", SCRIPT),
    asset!("api.js", SCRIPT),
    asset!("dom.js", SCRIPT),
    asset!("main.js", SCRIPT),
    asset!("parell.js", SCRIPT),
    asset!("position.js", SCRIPT),
    asset!("rules.js", SCRIPT),
    asset!("timeline.js", SCRIPT),
    asset!("tree.js", SCRIPT),
    asset!("view.js", SCRIPT),
    asset!("words.js", SCRIPT),
];

pub fn router() -> Router {
    ASSETS.iter().fold(Router::new(), |router, &(path, kind, content)| {
        router.route(path, get(move || async move { ([(CONTENT_TYPE, kind)], content) }))
    })
}
