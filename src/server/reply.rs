//! Writing answers: a file of the page, a refusal, or a stream of JSON lines.

use std::fmt::Display;
use std::io::Write;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use serde::Serialize;
use serde_json::{Value, json};
use tiny_http::{Header, Request, Response};

use super::gate::{MAX_BODY_BYTES, Refusal};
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
        Refusal::TooLarge => (413, format!("A request may take {} MiB.", MAX_BODY_BYTES >> 20)),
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
    is_heard: bool,
}

impl Reply {
    pub(super) fn new(request: Request, language: Language) -> Self {
        let mut writer = request.into_writer();
        let own = [("Content-Type", "application/jsonl"), ("Transfer-Encoding", "chunked")];
        let headers: String =
            HEADERS.iter().chain(&own).map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let is_heard = write!(writer, "HTTP/1.1 200 OK\r\n{headers}\r\n").is_ok();
        Self { language, writer, is_heard }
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
        let _ = match outcome {
            Ok(()) => Ok(()),
            Err(Fault::Unknown) => self.send(&json!({ "error": "", "isUnknown": true })),
            Err(Fault::Said(message)) => self.send(&json!({ "error": message })),
        };
        self.write_chunk("");
    }

    /// An empty chunk is the last.
    fn write_chunk(&mut self, text: &str) {
        let chunk = format!("{:x}\r\n{text}\r\n", text.len());
        self.is_heard &= self.writer.write_all(chunk.as_bytes()).and_then(|()| self.writer.flush()).is_ok();
    }
}
