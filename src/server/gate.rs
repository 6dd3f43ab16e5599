//! Which requests are answered. Any web page, and any user of this computer, can send one to a local port.

use std::io::{self, Read};

use tiny_http::Request;

/// The page states the same limit, so that it need not send a file to have it refused.
pub(super) const MAX_BODY_BYTES: usize = 8 << 20;
pub(super) const MAX_HEAD_BYTES: usize = 256 << 10;

pub(super) struct Gate {
    port: u16,
    secret: String,
}

#[derive(Clone, Copy)]
pub(super) enum Refusal {
    /// The request lacks the secret, or comes by way of another site.
    Stranger,
    TooLarge,
    CutShort,
}

impl Gate {
    pub(super) fn new(port: u16) -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(io::Error::other)?;
        Ok(Self { port, secret: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    pub(super) fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret)
    }

    /// The request's path after the secret, and its body.
    pub(super) fn admit(&self, request: &mut Request) -> Result<(String, Vec<u8>), Refusal> {
        let path = self.path_of(request.url()).filter(|_| self.is_local(request)).ok_or(Refusal::Stranger)?;
        let (path, mut body) = (path.to_owned(), Vec::new());
        let headers = request.headers().iter().map(|header| header.field.as_str().len() + header.value.len());
        let head_length = request.url().len() + headers.sum::<usize>();
        if head_length > MAX_HEAD_BYTES || request.body_length().is_some_and(|length| length > MAX_BODY_BYTES)
        {
            return Err(Refusal::TooLarge);
        }
        let mut reader = request.as_reader().take(MAX_BODY_BYTES as u64 + 1);
        match reader.read_to_end(&mut body) {
            Ok(length) if length > MAX_BODY_BYTES => Err(Refusal::TooLarge),
            Ok(length) if request.body_length().is_none_or(|promised| promised == length) => Ok((path, body)),
            _ => Err(Refusal::CutShort),
        }
    }

    fn path_of<'a>(&self, url: &'a str) -> Option<&'a str> {
        let (secret, rest) = url.strip_prefix('/')?.split_once('/')?;
        // Every byte is compared, so that the time taken does not tell how many were right.
        let difference =
            secret.bytes().zip(self.secret.bytes()).fold(0, |sum, (one, other)| sum | (one ^ other));
        rest.split('?').next().filter(|_| difference == 0 && secret.len() == self.secret.len())
    }

    /// Another `Host` is a name that has been pointed at this computer, and another `Origin` is another site.
    fn is_local(&self, request: &Request) -> bool {
        let values = |name| {
            let headers = request.headers().iter().filter(move |header| header.field.equiv(name));
            headers.map(|header| header.value.as_str())
        };
        let is_own = |host: &str| {
            let (name, port) = host.split_once(':').unwrap_or((host, "80"));
            ["127.0.0.1", "localhost"].contains(&name) && port.parse() == Ok(self.port)
        };
        values("Host").map(is_own).eq([true])
            && values("Origin").all(|origin| origin.strip_prefix("http://").is_some_and(is_own))
    }
}
