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
    asset!("style/algebrol.css", CSS),
    asset!("style/base.css", CSS),
    asset!("style/controls.css", CSS),
    asset!("style/frame.css", CSS),
    asset!("style/parell.css", CSS),
    asset!("style/tree.css", CSS),
    asset!("algebrol/actions.js", SCRIPT),
    asset!("algebrol/analysis.js", SCRIPT),
    asset!("algebrol/board.js", SCRIPT),
    asset!("algebrol/guide.js", SCRIPT),
    asset!("algebrol/line.js", SCRIPT),
    asset!("algebrol/position.js", SCRIPT),
    asset!("algebrol/settings.js", SCRIPT),
    asset!("algebrol/tab.js", SCRIPT),
    asset!("algebrol/tree.js", SCRIPT),
    asset!("main.js", SCRIPT),
    asset!("model/address.js", SCRIPT),
    asset!("model/api.js", SCRIPT),
    asset!("model/game.js", SCRIPT),
    asset!("model/match.js", SCRIPT),
    asset!("parell/actions.js", SCRIPT),
    asset!("parell/board.js", SCRIPT),
    asset!("parell/tab.js", SCRIPT),
    asset!("parell/table.js", SCRIPT),
    asset!("parts/controls.js", SCRIPT),
    asset!("parts/frame.js", SCRIPT),
    asset!("parts/html.js", SCRIPT),
    asset!("parts/pointer.js", SCRIPT),
    asset!("parts/words.js", SCRIPT),
    asset!("vendor/preact.js", SCRIPT),
];

pub fn router() -> Router {
    ASSETS.iter().fold(Router::new(), |router, &(path, kind, content)| {
        router.route(path, get(move || async move { ([(CONTENT_TYPE, kind)], content) }))
    })
}
