//! The page's files. The board, the move list and a review's cards are those of `web`.

use super::profile::code_of;
use crate::notation::Language;
use crate::web;

pub(super) struct File {
    pub(super) media_type: &'static str,
    pub(super) text: String,
}

macro_rules! modules {
    ($($name:literal),*) => { [$((concat!($name, ".js"), include_str!(concat!("page/", $name, ".js")))),*] };
}

#[rustfmt::skip]
const MODULES: &[(&str, &str)] = &modules![
    "analyse", "arranging", "clocks", "drawing", "engine", "english", "exporting", "learn", "lesson", "main",
    "moving", "new-game", "opening", "parts", "play", "reviewing", "russian", "screen", "server", "squares", "words"
];

pub(super) fn file(path: &str, language: Language) -> Option<File> {
    let (media_type, text) = match path {
        "" => {
            let code = code_of(language);
            let layout = include_str!("page/layout.html");
            ("text/html", format!("<!doctype html>\n<html lang=\"{code}\">\n{layout}{}", web::VIEWER_MARKUP))
        }
        "viewer.css" => ("text/css", web::VIEWER_STYLE.into()),
        "board.css" => ("text/css", include_str!("page/board.css").into()),
        "viewer.js" => ("text/javascript", web::viewer_script(language).into()),
        _ => ("text/javascript", MODULES.iter().find(|(name, _)| *name == path)?.1.into()),
    };
    Some(File { media_type, text })
}
