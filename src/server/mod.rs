//! The server behind `ferz board`: one page, and the answers to its questions.
//!
//! The page knows no rules of chess. It asks in JSON, and each answer is a stream of JSON lines, so that a move is
//! shown before Ferz has thought of its reply, and a search ends when nobody listens to it.

mod analysis;
mod folder;
mod gate;
mod learn;
mod page;
mod play;
mod position;
mod profile;
mod recent;
mod remark;
mod reply;
mod sheet;
mod study;
mod variations;
mod words;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use serde::de::DeserializeOwned;
use serde_json::json;
use tiny_http::{Method, Request};

use crate::notation::Language;
use crate::notation::pgn::Dialect;
use analysis::Analyst;
use folder::Folder;
use gate::Gate;
use play::Games;
use profile::Profile;
use reply::{Fault, Reply};
use study::Studies;

pub(crate) struct Server {
    http: tiny_http::Server,
    gate: Gate,
    folder: Folder,
    profile: Profile,
    games: Games,
    studies: Studies,
    analyst: Analyst,
}

/// The language in which the page first opens.
#[derive(Clone, Copy)]
pub(crate) enum FirstLanguage {
    Named(Language),
    /// It gives way to the language that was last chosen on the page.
    OfLocale(Language),
}

impl Server {
    /// Takes a port on loopback. Port 0 is any that is free.
    pub(crate) fn listen(port: u16) -> io::Result<TcpListener> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        // Connections inherit this. Without it, an answer's second line waits 40 ms for an acknowledgement.
        socket2::SockRef::from(&listener).set_tcp_nodelay(true)?;
        Ok(listener)
    }

    /// A server that keeps games and progress in `folder`.
    pub(crate) fn new(listener: TcpListener, folder: &Path, language: FirstLanguage) -> io::Result<Self> {
        Ok(Self {
            gate: Gate::new(listener.local_addr()?.port())?,
            http: tiny_http::Server::from_listener(listener, None).map_err(io::Error::other)?,
            folder: Folder::create(folder)?,
            profile: Profile::new(folder, language),
            games: Games::default(),
            studies: Studies::default(),
            analyst: Analyst::new(),
        })
    }

    /// The page's address, with its secret.
    pub(crate) fn address(&self) -> String {
        self.gate.address()
    }

    /// What the terminal says under the address.
    pub(crate) fn greeting(&self) -> String {
        words::greeting(self.folder.root(), self.profile.language())
    }

    /// Answers each request on a thread of its own, until the system takes no more connections.
    pub(crate) fn run(&self) -> io::Error {
        thread::scope(|scope| {
            loop {
                match self.http.recv() {
                    // A request for which there is no thread is dropped, and that answers it with an error.
                    Ok(request) => drop(thread::Builder::new().spawn_scoped(scope, || self.serve(request))),
                    Err(error) => return error,
                }
            }
        })
    }

    fn serve(&self, mut request: Request) {
        let (path, body) = match self.gate.admit(&mut request) {
            Ok(admitted) => admitted,
            Err(refusal) => return reply::refuse(request, refusal),
        };
        if *request.method() != Method::Post {
            return reply::send_file(request, page::file(&path, self.profile.language()));
        }
        // Each tab names its own language, as another may have changed the profile's.
        let (code, question) = path.split_once('/').unwrap_or_default();
        let mut reply = Reply::new(request, profile::language_of(code));
        let outcome = self.answer(question, &body, &mut reply);
        reply.finish(outcome);
    }

    fn answer(&self, question: &str, body: &[u8], reply: &mut Reply) -> Result<(), Fault> {
        let Self { folder, profile, games, studies, analyst, .. } = self;
        match question {
            "language" => parse(body).map(|choice| profile.choose_language(&choice)),
            "files" => folder.list(reply),

            "course" => learn::outline(profile, reply),
            "exercise" => learn::exercise(&parse(body)?, profile, reply),

            "settings" => {
                reply.send(&json!({ "settings": profile.read().ok().and_then(|kept| kept.last_game) }))
            }
            "new-game" => games.start(parse(body)?, folder, profile, reply),
            "play" => games.play(&parse(body)?, folder, reply),
            "leave" => games.leave(&parse(body)?),

            "read" => studies.read(body, Dialect::Any, reply),
            "read-book" => studies.read(body, Dialect::Book, reply),
            "set-up" => studies.set_up(&parse(body)?, reply),
            "open" => studies.open(&parse(body)?, folder, reply),
            "contents" => studies.list_games(&parse(body)?, reply),
            "study" => studies.show(&parse(body)?, reply),
            "edit" => studies.edit(&parse(body)?, reply),
            "save" => studies.save(&parse(body)?, folder, reply),
            "export" => studies.export(&parse(body)?, reply),
            "position" => analyst.look_at(&parse(body)?, studies, reply),
            "read-move" => analysis::read_move(&parse(body)?, studies, reply),
            "review" => analysis::review(&parse(body)?, studies, reply),
            "attempt" => analysis::judge_attempt(&parse(body)?, studies, reply),
            _ => Err(Fault::Unknown),
        }
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Fault> {
    Ok(serde_json::from_slice(body)?)
}

/// A request that has panicked does not stop the others.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
