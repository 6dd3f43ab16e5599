//! A line in a text that Ferz makes, which proves later that nobody has changed the rest.

/// How a format writes a remark on a line of its own: the text before it, and the text after.
#[derive(Clone, Copy)]
pub(crate) struct Seal(pub(crate) &'static str, pub(crate) &'static str);

impl Seal {
    const NAME: &str = "FerzSeal";

    /// The line that seals `text`. It may stand between any two of its lines.
    pub(crate) fn line(self, text: impl AsRef<[u8]>) -> String {
        format!("{}{} \"{:08x}\"{}\n", self.0, Self::NAME, crc32fast::hash(text.as_ref()), self.1)
    }

    /// `text`, which ends with a line break, and then its seal.
    pub(crate) fn after(self, text: &str) -> String {
        text.to_owned() + &self.line(text)
    }

    /// Whether `contents` are a text and its seal, and no more.
    #[cfg(feature = "cli")]
    pub(crate) fn is_intact(self, contents: &[u8]) -> bool {
        let start = [self.0, Self::NAME].concat();
        let lines = contents.split_inclusive(|&byte| byte == b'\n');
        let (seals, text): (Vec<&[u8]>, Vec<&[u8]>) =
            lines.partition(|line| line.starts_with(start.as_bytes()));
        seals == [self.line(text.concat()).as_bytes()]
    }
}
