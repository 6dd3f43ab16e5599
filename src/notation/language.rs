//! The languages of piece letters. Each is one row of the table here.

use std::fmt;

use crate::board::Role;

/// Stands for `Кр`, the one piece letter of two characters.
pub(super) const RUSSIAN_KING: char = 'р';

/// The order of the letters in a row, which is that of [`Role::ALL`] backwards.
const ROLES: [Role; 5] = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

macro_rules! languages {
    ($($name:ident: $letters:expr, $borrowed:expr, $signs:expr;)*) => {
        /// The language of a game's piece letters. It decides whether `K` is a king or a knight, and
        /// whether `R` is a rook or a king.
        ///
        /// ```
        /// use ferz::{Language, Position};
        /// assert!(Position::start().parse_move_in("Kf3", Language::Russian).is_ok());
        /// assert!(Position::start().parse_move_in("Kf3", Language::English).is_err());
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[allow(missing_docs)]
        pub enum Language {
            $($name),*
        }

        impl Language {
            pub(crate) const ALL: &[Self] = &[$(Self::$name),*];
        }

        const ROWS: &[Row] = &[$(
            Row { name: stringify!($name), letters: $letters, borrowed: &$borrowed, signs: &$signs }
        ),*];
    };
}

const PAWN: (char, Role) = ('P', Role::Pawn);

languages! {
    English:    ['K', 'Q', 'R', 'B', 'N'], [PAWN], PGN_SIGNS;
    Russian:    [RUSSIAN_KING, 'Ф', 'Л', 'С', 'К'], [('C', Role::Bishop), ('K', Role::Knight)], RUSSIAN_SIGNS;
    German:     ['K', 'D', 'T', 'L', 'S'], [], PGN_SIGNS;
    French:     ['R', 'D', 'T', 'F', 'C'], [PAWN], PGN_SIGNS;
    Spanish:    ['R', 'D', 'T', 'A', 'C'], [PAWN], PGN_SIGNS;
    Italian:    ['R', 'D', 'T', 'A', 'C'], [PAWN], PGN_SIGNS;
    Portuguese: ['R', 'D', 'T', 'B', 'C'], [PAWN], PGN_SIGNS;
    Dutch:      ['K', 'D', 'T', 'L', 'P'], [], PGN_SIGNS;
    Polish:     ['K', 'H', 'W', 'G', 'S'], [PAWN], PGN_SIGNS;
}

struct Row {
    name: &'static str,
    letters: [char; 5],
    /// Letters that it reads but does not write: a pawn's, and Latin look-alikes.
    borrowed: &'static [(char, Role)],
    signs: &'static Signs,
}

/// What a language writes besides letters and squares. All languages' signs are read in each.
pub(super) struct Signs {
    pub(super) capture: char,
    pub(super) promotion: &'static str,
    pub(super) mate: char,
    pub(super) castling: [&'static str; 2],
}

const PGN_SIGNS: Signs = Signs { capture: 'x', promotion: "=", mate: '#', castling: ["O-O", "O-O-O"] };
const RUSSIAN_SIGNS: Signs = Signs { capture: ':', promotion: "", mate: 'X', castling: ["0-0", "0-0-0"] };

impl Language {
    fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }

    pub(super) fn signs(self) -> &'static Signs {
        self.row().signs
    }

    /// The piece that the language itself writes with `letter`.
    #[inline]
    pub(super) fn own_role(self, letter: char) -> Option<Role> {
        self.row().letters.iter().position(|&own| own == letter).map(|at| ROLES[at])
    }

    /// The piece that a writer in the language means by `letter`, which may also be a borrowed one.
    #[inline]
    pub(super) fn role(self, letter: char) -> Option<Role> {
        self.own_role(letter)
            .or_else(|| self.row().borrowed.iter().find(|pair| pair.0 == letter).map(|pair| pair.1))
    }

    /// Appends the letter of `role`. A pawn has none.
    #[inline]
    pub(super) fn write_letter(self, role: Role, out: &mut String) {
        match self.row().letters.get(Role::King.index() - role.index()).copied() {
            Some(RUSSIAN_KING) => out.push_str("Кр"),
            Some(letter) => out.push(letter),
            None => {}
        }
    }

    /// The letters of king, queen, rook, bishop and knight: `K D T L S`.
    #[cfg(feature = "cli")]
    pub(crate) fn letters(self) -> String {
        let mut text = String::new();
        for role in ROLES {
            self.write_letter(role, &mut text);
            text.push(' ');
        }
        text.trim_end().to_owned()
    }

    /// The word for it on a command line.
    #[cfg(feature = "cli")]
    pub(crate) fn flag_value(self) -> String {
        self.row().name.to_lowercase()
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.row().name)
    }
}
