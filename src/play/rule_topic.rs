//! The words by which a player asks for a rule.

use crate::board::Role;
use crate::notation::letters::rank_of;
use crate::notation::move_words::role_named;
use crate::phrases::{Champion, Rule};

/// How the words for each rule start, so that any ending will do. The first rule that fits is meant:
/// `draw by repetition` is repetition, and `pawn promotion` promotion.
const STEMS: &[(Rule, &str)] = &[
    (Rule::Game(Champion::Kasparov), "kasparov каспаров"),
    (Rule::Game(Champion::Karpov), "karpov champion карпов чемпион"),
    (Rule::TouchMove, "touch adjust j'adoube трон трог коснул касан прикосн дотрон поправ"),
    (Rule::Notation, "notation letter writ record нотац запис букв"),
    (Rule::SettingUp, "set arrang расстав расстан"),
    (Rule::HangingPiece, "hang worth value вися висит зев стоимост ценност"),
    (Rule::Fork, "fork вилк"),
    (Rule::Pin, "pin связ"),
    (Rule::Castling, "castl o-o 0-0 рокир"),
    (Rule::EnPassant, "passant enpassant en-passant e.p проход"),
    (Rule::Promotion, "promot queening превращ преврат"),
    (Rule::Agreement, "agree offer соглаш соглас предлож"),
    (Rule::Stalemate, "stalemate пат"),
    (Rule::DeadPosition, "material insufficient dead материал недостат невозмож мертв"),
    (Rule::Repetition, "repe threefold perpetual повтор троекрат вечн"),
    (Rule::FiftyMoves, "fifty 50 seventy 75 пятьдесят пятидесят"),
    (Rule::Mate, "checkmate mate мат"),
    (Rule::Check, "check шах"),
    (Rule::Draws, "draw нич"),
    (Rule::Piece(Role::Pawn), "pawn пеш"),
    (Rule::Piece(Role::Knight), "knight кони коней"),
    (Rule::Piece(Role::Bishop), "bishop слон"),
    (Rule::Piece(Role::Rook), "rook ладь ладей"),
    (Rule::Piece(Role::Queen), "queen ферз"),
    (Rule::Piece(Role::King), "king корол"),
    (Rule::Winning, "win won resign lose flag time побе выигр проигр сда врем флаг"),
    (Rule::MoveMade, "back undo made назад сделан соверш переход"),
    (Rule::SettingUp, "first start begin перв нач фланг"),
    (Rule::Board, "board square file rank diagonal доск поле поля клетк вертикал горизонтал диагонал"),
    (Rule::Men, "men piece chessmen фигур"),
    (Rule::Move, "move turn captur tak ход взят бить"),
];

/// Whether a question, such as `how does a knight move`, is about a rule.
pub(super) fn is_asked_for(question: &str) -> bool {
    // With a square it is about one move: `what about knight f3`.
    let has_square = question
        .split_whitespace()
        .any(|word| word.trim_end_matches('?').ends_with(|sign| rank_of(sign).is_some()));
    !has_square && rule(question).is_some()
}

/// The rule that `topic` asks for.
pub(super) fn rule(topic: &str) -> Option<Rule> {
    let topic = topic.to_lowercase().replace('ё', "е");
    // "The rules of chess" start like those of check.
    let words = topic.split_whitespace().filter(|word| !word.starts_with("шахмат"));
    let words: Vec<&str> = words.map(|word| word.trim_matches(['?', '"', '«', '»'])).collect();
    let fits = |stems: &str| stems.split(' ').any(|stem| words.iter().any(|word| word.starts_with(stem)));
    let found = STEMS.iter().position(|(_, stems)| fits(stems));
    let piece = || words.iter().find_map(|word| role_named(word)).map(Rule::Piece);
    // A piece's name outweighs the stems of the pieces, and the vaguer ones after them.
    let first_piece = STEMS.iter().position(|(rule, _)| matches!(rule, Rule::Piece(_)));
    let rule = found.map(|place| STEMS[place].0);
    rule.filter(|_| found < first_piece).or_else(piece).or(rule)
}
