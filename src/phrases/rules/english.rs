//! The rules in English.

use super::{Champion, Example, Rule};
use crate::board::{CastlingSide, Color, Position, Role};
use crate::phrases::english::{NOTATION, counted, name};
use crate::phrases::{choices, listed, sentence};
use crate::rules::square_list;

pub(super) const TOPICS: &str = "\
The sides move in turn, White first, and whoever checkmates the other king wins. A square is named by its \
file, a to h, and its rank, 1 to 8. Type rules and a topic:
  start    men, board, setting up, move
  pieces   pawn, knight, bishop, rook, queen, king
  moves    castling, en passant, promotion, check, checkmate, winning
  draws    draws, agreement, stalemate, material, repetition, fifty moves
  manners  take back, touch-move, notation
  tactics  hanging piece, fork, pin, Karpov, Kasparov";

pub(super) fn title(rule: Rule) -> &'static str {
    match rule {
        Rule::Men => "The men",
        Rule::Board => "The board",
        Rule::SettingUp => "Setting up",
        Rule::Move => "A move",
        Rule::Piece(role) => {
            ["The pawn", "The knight", "The bishop", "The rook", "The queen", "The king"][role.index()]
        }
        Rule::Promotion => "Promotion",
        Rule::Castling => "Castling",
        Rule::EnPassant => "En passant",
        Rule::Check => "Check",
        Rule::Mate => "Checkmate",
        Rule::Winning => "Winning",
        Rule::Draws => "The five draws",
        Rule::Agreement => "A draw by agreement",
        Rule::Stalemate => "Stalemate",
        Rule::DeadPosition => "A dead position",
        Rule::Repetition => "Repetition",
        Rule::FiftyMoves => "Fifty moves",
        Rule::MoveMade => "When a move is made",
        Rule::TouchMove => "Touch-move",
        Rule::Notation => "Writing a game down",
        Rule::HangingPiece => "A hanging piece",
        Rule::Fork => "The fork",
        Rule::Pin => "The pin",
        Rule::Game(Champion::Karpov) => "A game of Karpov's",
        Rule::Game(Champion::Kasparov) => "A game of Kasparov's",
    }
}

pub(super) fn rule(rule: Rule) -> &'static str {
    match rule {
        Rule::Men => {
            "Chess is a game for two, White and Black. Each has sixteen men: a king, a queen, two rooks, \
             two bishops, two knights and eight pawns. The king wears a cross and the queen a crown of \
             points. A rook looks like a tower, a bishop has a pointed hat, a knight is a horse's head, and \
             the pawns are the smallest."
        }
        Rule::Board => {
            "The board has 64 squares, light and dark, and lies with a light corner at each player's right \
             hand. A column is a file, named a to h from White's left. A row is a rank, numbered 1 to 8 \
             from White's side. A slanting line of one colour is a diagonal. A square is named by its file \
             and its rank, such as e4."
        }
        Rule::SettingUp => {
            "White's pieces start on rank 1 and Black's on rank 8. From each corner inwards come a rook, a \
             knight and a bishop. Of the two squares that are left, the queen takes the one of her own \
             colour, and the king the other. The pawns fill the next rank. Files a to d are the queenside, \
             and e to h the kingside. White moves first."
        }
        Rule::Move => {
            "The players take turns, and nobody may skip one. In a turn you carry one of your men to \
             another square. It may not land on a man of your own. If it lands on one of your opponent's, \
             that man is captured and leaves the board. Only a knight may pass over others."
        }
        Rule::Piece(role) => piece(role),
        Rule::Castling => {
            "Castling moves the king and a rook at once. Kingside (O-O), the king ends on the g-file and \
             the rook on the f-file; queenside (O-O-O), on the c-file and the d-file. Neither may have \
             moved before, and no other piece may stand in their way. The king may not castle out of check, \
             across an attacked square or into check. The rook may be under attack."
        }
        Rule::EnPassant => {
            "When a pawn makes its double step and lands beside an enemy pawn, that pawn may take it as if \
             it had made a single step: it goes to the square that was passed over. This is capturing en \
             passant, \"in passing\". It must be done on the very next move, or the chance is gone."
        }
        Rule::Promotion => {
            "A pawn that reaches the far rank becomes, in the same move, a queen, rook, bishop or knight of \
             its own colour. You choose, and it does not matter what has been captured: you may have two \
             queens."
        }
        Rule::Check => {
            "A king that is attacked is in check, and the next move must end that. There are three ways: \
             move the king, take the attacker, or put a piece between them. No move may leave your own king \
             attacked."
        }
        Rule::Mate => {
            "If a king is in check, and can neither step away, nor have the attacker taken, nor be \
             shielded, it is checkmate. The game ends there, and the side that gave it wins. The king \
             itself is never captured."
        }
        Rule::Winning => {
            "You win by giving checkmate. You also win if your opponent resigns, that is, gives up, or runs \
             out of time in a game with clocks. But if no series of legal moves could ever let you give \
             checkmate, those two count only as a draw."
        }
        Rule::Draws => {
            "In a draw nobody wins, and each player gets half a point. A game is drawn in five ways: by \
             agreement; by stalemate, when the side to move is not in check but has no move; when no \
             checkmate is possible; when the same position arises for the third time; and after fifty moves \
             each with no capture or pawn move. The last two have to be claimed."
        }
        Rule::Agreement => {
            "The players may agree to a draw, once each has made a move. One offers it, and the other \
             accepts, or declines with a word or by making a move."
        }
        Rule::Stalemate => {
            "If the side to move is not in check but has no legal move, it is stalemate, and the game is \
             drawn at once, however far ahead the other side is. So when you are winning, leave your \
             opponent a move until you give mate."
        }
        Rule::DeadPosition => {
            "The game is drawn at once when too little is left for any checkmate: two bare kings, a king \
             and one knight or bishop against a king, or kings with only bishops that all stand on one \
             colour. A single pawn is enough to play on, as it may be promoted. A position is just as \
             dead if locked pawns keep the two sides apart for good."
        }
        Rule::Repetition => {
            "When the same position arises for the third time, in a row or not, the player to move may \
             claim a draw. The same side must be to move, with the same rights to castle and to take en \
             passant. Perpetual check ends this way. The fifth time, the game is drawn with no claim."
        }
        Rule::FiftyMoves => {
            "When each side has made fifty moves with no capture and no pawn move, the player to move may \
             claim a draw. A capture or a pawn move starts the count again. After seventy-five such moves \
             the game is drawn with no claim, unless the last one gives checkmate."
        }
        Rule::MoveMade => {
            "A move is made once you let go of the piece on its new square, and from then on it stands. \
             Castling is finished when you let go of the rook. A pawn that you let go on the far rank stays \
             on that square, and only its new piece is left to choose."
        }
        Rule::TouchMove => {
            "In a serious game, touch a man of your own on your turn and you must move it; touch one of \
             your opponent's and you must take it. If that cannot be done, any move will do. To straighten \
             a man on its square, say \"I adjust\" before you touch it."
        }
        Rule::Notation => {
            "A move is written as a piece's letter and the square that it goes to: Nf3 is knight to f3. K \
             is the king, Q the queen, R a rook, B a bishop and N a knight. A pawn has no letter: e4. That \
             is the short form; the long one names both squares: Ng1-f3, e2-e4. A capture is x (Qxf7, \
             Qh5xf7), check is + and checkmate is #. O-O and O-O-O are castling, and =Q is promotion to a \
             queen. An extra file or rank says which piece moves: Nbd2, exd5. A good move gets !, and a bad \
             one ?. White's third move is 3.Nf3, and Black's 3…Nf6."
        }
        Rule::HangingPiece => {
            "A piece hangs when it can be taken at a profit: nothing guards it, or the attacker is worth \
             less. Count a pawn as 1, a knight or a bishop as 3, a rook as 5 and the queen as 9. Before \
             each move, look for what hangs, on both sides."
        }
        Rule::Fork => {
            "A fork is one man attacking two at once. Your opponent has only one move to save them, so the \
             other is usually lost. It works best with check, and only if the forking man cannot simply be \
             taken."
        }
        Rule::Pin => {
            "A piece that stands between its king and an enemy bishop, rook or queen is pinned: it may not \
             leave that line. So it cannot run from an attack, and it is a poor guard. Pin a piece with a \
             cheaper one, or attack it once more."
        }
        Rule::Game(Champion::Karpov) => {
            "Anatoly Karpov, the twelfth world champion, had White against Baud in Bastia in 1998, playing \
             many opponents at once. One careless knight's move was enough. Watch what the bishop does from \
             b5."
        }
        Rule::Game(Champion::Kasparov) => {
            "Garry Kasparov, later the thirteenth world champion, had Black against Magerramov in Baku in \
             1979. White's queen came out early to win back a pawn. Watch how few squares are left to her."
        }
    }
}

/// What to type, and where to read on.
pub(super) fn tip(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::Piece(Role::Pawn) => "See also rules en passant and rules promotion.",
        Rule::Piece(Role::Rook) => "See also rules castling.",
        Rule::Piece(Role::King) => "See also rules check and rules castling.",
        Rule::Promotion => "Type the piece after the square: e8=Q, or pawn to e8 queen.",
        Rule::Check => "See also rules checkmate.",
        Rule::Winning => "Type resign to give up.",
        Rule::Draws => "For more, type rules and agreement, stalemate, material, repetition or fifty.",
        Rule::Agreement => "Type draw to offer one.",
        Rule::Repetition | Rule::FiftyMoves => "Type claim to claim it.",
        Rule::MoveMade | Rule::TouchMove => "Ferz holds you to this in a strict game (--strict).",
        _ => return None,
    })
}

fn piece(role: Role) -> &'static str {
    match role {
        Role::Pawn => {
            "A pawn steps one square straight ahead, or two from its starting square, if the way is free. \
             It captures differently: one square diagonally ahead. It never goes back."
        }
        Role::Knight => {
            "A knight jumps in an L: two squares along a rank or a file, and one to the side. It passes \
             over any pieces in between, and captures an enemy piece by landing on it."
        }
        Role::Bishop => {
            "A bishop goes any distance along a diagonal, so it stays on squares of one colour. It cannot \
             jump: it stops before a piece of its own, or captures an enemy piece by taking its square."
        }
        Role::Rook => {
            "A rook goes any distance along a rank or a file: sideways, ahead or back. It cannot jump: it \
             stops before a piece of its own, or captures an enemy piece by taking its square."
        }
        Role::Queen => {
            "The queen goes any distance along a rank, a file or a diagonal, like a rook and a bishop in \
             one. It cannot jump: it stops before a piece of its own, or captures an enemy piece by taking \
             its square."
        }
        Role::King => {
            "The king steps one square in any direction, and captures the same way. It may never step onto \
             a square that an enemy piece attacks, so two kings never touch."
        }
    }
}

pub(super) fn heading(position: &Position) -> String {
    format!("On this board, with {} to move:", position.turn())
}

pub(super) fn example(example: &Example, position: &Position) -> String {
    let side = position.turn();
    match *example {
        Example::Reach { man, steps, ref victims } => {
            let steps = steps.any().then(|| format!("go to {}", square_list(steps, "or")));
            let captures = (!victims.is_empty()).then(|| format!("take {}", listed(victims, "or")));
            let ways: Vec<String> = steps.into_iter().chain(captures).collect();
            sentence(format_args!("{man} can {}", ways.join(", or ")))
        }
        Example::Immobile(man) => sentence(format_args!("{man} has no move")),
        Example::Pinned(man, pinner) => {
            sentence(format_args!("{man} has no move: it shields the king from {pinner}"))
        }
        Example::NoSuchPiece(role) => format!("{side} has no {}.", name(role)),
        Example::CheckComesFirst => "The king is in check, so only moves that end the check count.".into(),
        Example::Bound(duty) => format!("But in this strict game, {duty}."),

        Example::MayCastle(wing, mv) => format!(
            "{} castling is possible: the king ends on {}, and the rook on {}.",
            wing_name(wing),
            mv.destination(),
            wing.rook_target(mv.from().rank())
        ),
        Example::MayNotCastle(wing, reason) => {
            format!("{} castling is not possible: {reason}.", wing_name(wing))
        }
        Example::EnPassant(ref moves) => match moves.first() {
            Some(mv) => format!(
                "The pawn on {} can be taken en passant, on this move only: {}",
                mv.victim_square(),
                choices(position, moves, NOTATION)
            ),
            None => "No pawn can be taken en passant.".into(),
        },
        Example::Promotions(ref moves) => {
            format!("A pawn can be promoted now: {}", choices(position, moves, NOTATION))
        }
        Example::ForemostPawn { square, ranks_left } => format!(
            "No pawn can be promoted yet. None is nearer than the one on {square}, with {} to go.",
            counted(ranks_left, "square")
        ),
        Example::NoCheck => format!("{side} is not in check."),
        Example::Evasions(ref moves) => {
            format!("{side} is in check. These moves end it: {}", choices(position, moves, NOTATION))
        }

        Example::MayAgree(true) => "A draw can be offered.".into(),
        Example::MayAgree(false) => "It is too early to agree to a draw.".into(),
        Example::LegalMoves(moves) => {
            format!("{side} has {}, so it is not stalemate.", counted(moves, "legal move"))
        }
        Example::CanMate([true, true]) => "Either side could still give checkmate.".into(),
        Example::CanMate([white, _]) => {
            format!("Only {} could still give checkmate.", if white { Color::White } else { Color::Black })
        }
        Example::Occurrences(1) => "This position has arisen for the first time.".into(),
        Example::Occurrences(times) => format!("This position has arisen {times} times."),
        Example::QuietMoves(moves) => format!("Moves by each side with no capture or pawn move: {moves}."),
    }
}

fn wing_name(wing: CastlingSide) -> &'static str {
    ["Kingside", "Queenside"][wing as usize]
}
