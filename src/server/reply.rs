//! Writing answers: a file of the page, a refusal, or a stream of JSON lines.

use std::fmt::Display;
use std::io::Write;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{mem, panic, thread};

use serde::Serialize;
use serde_json::{Value, json};
use tiny_http::{Header, Request, Response};

use super::gate::{MAX_BODY_BYTES, MAX_HEAD_BYTES, Refusal};
use super::page::File;
use crate::notation::Language;
use crate::search::Control;

/// The page runs only its own scripts, talks only to this server, and is framed by nobody.
const HEADERS: [(&str, &str); 4] = [
    (
        "Content-Security-Policy",
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-store"),
];
/// Only a write shows that the tab has gone, so an empty line is sent after this long a silence.
const HEARTBEAT: Duration = Duration::from_millis(100);
/// News is sent no more often than this.
const PACE: Duration = Duration::from_millis(80);

/// Why a question has no answer.
pub(super) enum Fault {
    /// There is no such question, or no such thing as it names.
    Unknown,
    /// What the user is to be told.
    Said(String),
}

impl<E: Display> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::Said(error.to_string())
    }
}

impl Fault {
    pub(super) fn into_message(self) -> Option<String> {
        if let Self::Said(message) = self { Some(message) } else { None }
    }
}

pub(super) fn refuse(request: Request, refusal: Refusal) {
    let (status, text) = match refusal {
        Refusal::Stranger => (
            403,
            "Open the address that `ferz board` has printed. It is new at each start.\n\
             Откройте адрес, который напечатала команда `ferz board`. При каждом запуске он новый."
                .to_owned(),
        ),
        Refusal::TooLarge => (
            413,
            format!(
                "A body may take {} MiB, and headers {} KiB.",
                MAX_BODY_BYTES >> 20,
                MAX_HEAD_BYTES >> 10
            ),
        ),
        Refusal::CutShort => (400, "The request was cut short.".to_owned()),
    };
    send(request, status, File { media_type: "text/plain", text });
}

pub(super) fn send_file(request: Request, file: Option<File>) {
    match file {
        Some(file) => send(request, 200, file),
        None => send(request, 404, File { media_type: "text/plain", text: "There is no such page.".into() }),
    }
}

fn send(request: Request, status: u16, File { media_type, text }: File) {
    let mut response = Response::from_data(text).with_status_code(status);
    let content_type = format!("{media_type}; charset=utf-8");
    for (name, value) in HEADERS.into_iter().chain([("Content-Type", content_type.as_str())]) {
        response.add_header(Header::from_bytes(name, value).expect("the header is plain ASCII"));
    }
    // A browser that has gone needs no answer.
    let _ = request.respond(response);
}

/// An answer of JSON lines. `tiny_http` would hold each back until a buffer is full, so the chunks are written here.
pub(super) struct Reply {
    pub(super) language: Language,
    writer: Box<dyn Write + Send>,
    has_begun: bool,
    is_heard: bool,
}

impl Reply {
    pub(super) fn new(request: Request, language: Language) -> Self {
        Self { language, writer: request.into_writer(), has_begun: false, is_heard: true }
    }

    pub(super) fn send(&mut self, news: &impl Serialize) -> Result<(), Fault> {
        self.write_chunk(&(serde_json::to_string(news)? + "\n"));
        Ok(())
    }

    /// Does `work`, and passes on the latest that it tells. `control` is stopped once nobody listens.
    pub(super) fn follow<T: Send>(
        &mut self,
        control: &Control,
        work: impl FnOnce(&dyn Fn(Value)) -> T + Send,
    ) -> T {
        let (sender, news) = mpsc::channel();
        thread::scope(|scope| {
            let worker = scope.spawn(move || work(&|value| drop(sender.send(value))));
            loop {
                match news.recv_timeout(HEARTBEAT) {
                    Ok(first) => {
                        self.write_chunk(&format!("{}\n", news.try_iter().last().unwrap_or(first)));
                        thread::sleep(PACE);
                    }
                    Err(RecvTimeoutError::Timeout) => self.write_chunk("\n"),
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                if !self.is_heard {
                    control.stop();
                }
            }
            worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
        })
    }

    pub(super) fn finish(mut self, outcome: Result<(), Fault>) {
        if let Err(fault) = outcome {
            self.begin(if matches!(fault, Fault::Unknown) { "404 Not Found" } else { "400 Bad Request" });
            // With no message, the page has its own words for it.
            self.write_chunk(&format!("{}\n", json!({ "error": fault.into_message() })));
        }
        self.write_chunk("");
    }

    fn begin(&mut self, status: &str) {
        if !mem::replace(&mut self.has_begun, true) {
            let own = [("Content-Type", "application/jsonl"), ("Transfer-Encoding", "chunked")];
            let headers: String =
                HEADERS.iter().chain(&own).map(|(name, value)| format!("{name}: {value}\r\n")).collect();
            self.is_heard &= write!(self.writer, "HTTP/1.1 {status}\r\n{headers}\r\n").is_ok();
        }
    }

    /// An empty chunk is the last.
    fn write_chunk(&mut self, text: &str) {
        self.begin("200 OK");
        let chunk = format!("{:x}\r\n{text}\r\n", text.len());
        self.is_heard &= self.writer.write_all(chunk.as_bytes()).and_then(|()| self.writer.flush()).is_ok();
    }
}
