//! The course's exercises in English.

use super::{Choice, Form, Goal, Prompt, Question, Reason, Target, Task, Way};
use super::{comment, file_name, home_rank, moves_of, refused, rewritten, written};
use crate::board::{CastlingSide, Color, Piece, Position, Role};
use crate::notation::Language::English;
use crate::phrases::english::name;
use crate::phrases::{Champion, Message, capitalise, listed, sentence};

pub(super) const PRAISE: &str = "Right!";

pub(super) fn choice(choice: Choice) -> String {
    match choice {
        Choice::Yes => "Yes".into(),
        Choice::No => "No".into(),
        Choice::Light => "Light".into(),
        Choice::Dark => "Dark".into(),
        Choice::Side(side) => side.to_string(),
        Choice::Check => "Only check".into(),
        Choice::Mate => "Checkmate".into(),
        Choice::Stalemate => "Stalemate".into(),
        Choice::NoneOfThese => "None of these".into(),
        Choice::Wins(side) => format!("{side} has won"),
        Choice::Draw => "It is a draw".into(),
        Choice::PlayOn => "The game goes on".into(),
        Choice::Piece(role) => capitalise(name(role)),
    }
}

pub(super) fn prompt(prompt: Prompt) -> String {
    match prompt {
        Prompt::Played(game) => format!("The moves so far: {}.", moves_of(game, English)),
        Prompt::Place(piece) => {
            let article = if matches!(piece.role(), Role::King | Role::Queen) { "the" } else { "a" };
            format!("Choose the starting square of {article} {}.", colored(piece))
        }
        Prompt::NewPiece => "What does the pawn become?".into(),
        Prompt::Task(Task::Find(wanted), position) => target(wanted, position),
        Prompt::Task(Task::SetUp(_), _) => "The men are set up.".into(),
        Prompt::Task(Task::TakeAll { role, moves }, _) => {
            format!(
                "Leave no black pawn on the board, in {moves} moves of the {}. Black stands still.",
                name(role)
            )
        }
        Prompt::Task(Task::Quiz(asked), position) => question(asked, position),
        Prompt::Task(Task::Play(aim), position) => {
            format!("You are {}. {}", position.turn(), goal(aim, position))
        }
        Prompt::Task(Task::AnswerCheck, _) => {
            "Your king is in check. Answer it in each of the three ways, one after another.".into()
        }
        Prompt::Task(Task::Write(Form::Long, _), _) => {
            "Write the move that the arrow shows, in the long form.".into()
        }
        Prompt::Task(Task::Write(Form::Short, _), _) => {
            "Write the move that the arrow shows, in the short form.".into()
        }
    }
}

fn target(target: Target, position: &Position) -> String {
    match target {
        Target::Square(square) => format!("Find the square {square}."),
        Target::File(file) => format!("Mark all eight squares of the {}-file.", file_name(file)),
        Target::Rank(rank) => format!("Mark all eight squares of rank {}.", rank + 1),
        Target::Diagonal(from, to) => format!("Mark every square of the diagonal from {from} to {to}."),
        Target::Men(piece) if position.pieces(piece.color(), piece.role()).several() => {
            format!("Find both {}s.", colored(piece))
        }
        Target::Men(piece) => format!("Find the {}.", colored(piece)),
        Target::Reach(from) => {
            format!("Mark every square that {} can go to, or capture on.", position.man(from))
        }
        Target::Hanging => format!("Find the piece that {} can win.", position.turn()),
        Target::Pinned => "Find the piece that is pinned.".into(),
    }
}

fn question(question: Question, position: &Position) -> String {
    let side = position.turn();
    match question {
        Question::Color(square) => format!("What colour is {square}, the corner at White's right hand?"),
        Question::WhoStarts => "Who makes the first move?".into(),
        Question::MayPlay(from, to) => format!("May {} go to {to}?", position.man(from)),
        Question::MayCastle(wing) => format!("May {side} castle {} now?", wing_name(wing)),
        Question::Ending => format!("{side} is to move. What is this?"),
        Question::Result => format!("{side} is to move. How does the game stand?"),
        Question::Resigns(loser) => format!("{loser} resigns. What is the result?"),
        Question::FlagFalls(loser) => format!("{loser} runs out of time. What is the result?"),
        Question::IsDead => "Is this a draw because no checkmate is possible?".into(),
        Question::MayAgree => "May the players agree to a draw now?".into(),
        Question::MayAcceptLate => {
            format!("{side} offered a draw just before the last move. May {} still accept it?", !side)
        }
        Question::MayClaim if position.halfmove_clock() > 20 => format!(
            "Each side has made {} moves since the last capture or pawn move. May {side} claim a draw?",
            position.halfmove_clock() / 2
        ),
        Question::MayClaim => format!("May {side} claim a draw?"),
        Question::MayTakeBack => {
            format!("{} has let go of the piece, and regrets it. May the move be taken back?", !side)
        }
        Question::IsBound { square, has_adjusted } => {
            let warning = if has_adjusted { "says \"I adjust\" and " } else { "" };
            format!("{side} {warning}touches {}. Must it move now?", position.man(square))
        }
    }
}

fn goal(goal: Goal, position: &Position) -> String {
    match goal {
        Goal::AnyMove => "Make any move. Try a pawn: it steps straight ahead.".into(),
        Goal::Capture => "Take a man of your opponent's. A pawn does that one step diagonally ahead.".into(),
        Goal::Castle(wing) => format!("Castle {}: move the king two squares.", wing_name(wing)),
        Goal::EnPassant => "Capture en passant.".into(),
        Goal::Promote(role) => format!("Promote the pawn to a {}.", name(role)),
        Goal::Check => "Give check.".into(),
        Goal::Mate => "Give checkmate in one move.".into(),
        Goal::Stalemate => "Find the move that gives stalemate.".into(),
        Goal::DeadPosition => "Save the game: leave too little on the board for any checkmate.".into(),
        Goal::Repetition => "Make the move that brings a position about for the third time.".into(),
        Goal::RestartCount => {
            "One more quiet move each, and a draw can be claimed. Start the count again.".into()
        }
        Goal::AfterAdvance(_, to) => {
            format!("You have put your pawn on {to} and let go of it. Now make a move that the rules allow.")
        }
        Goal::AfterTouch(square) => {
            format!("You have touched {}. Make a move that the rules allow.", position.man(square))
        }
        Goal::Written(text) => format!("Play {}.", rewritten(position, text, English)),
        Goal::HangingPiece => "Take the piece that hangs.".into(),
        Goal::Fork => "Attack two pieces at once, from a safe square.".into(),
        Goal::Pin => "Pin a piece to its king.".into(),
        Goal::AsPlayed(champion) => format!("Find the move that {} played.", surname(champion)),
    }
}

pub(super) fn reason(why: &Reason) -> String {
    match *why {
        Reason::NotAsked => "That is not what the exercise asks for.".into(),
        Reason::Illegal(reason) => sentence(reason),
        Reason::Refused(refusal) => refused(refusal, English),
        Reason::Outcome(outcome) => sentence(outcome),
        Reason::Example(ref example, ref position) => example.text(position, English),
        Reason::AfterMove(ref then) => format!("See what that move leads to. {}", reason(then)),

        Reason::ThatSquare(square) => {
            format!(
                "That is {square}: it lies on the {}-file and on rank {}.",
                square.file_char(),
                square.rank_char()
            )
        }
        Reason::ThatMan(piece, square) => format!("On {square} stands a {}.", colored(piece)),
        Reason::AlreadyFound(square) => format!("You have found {square} already."),
        Reason::Colors => "The board is laid with a light corner at each player's right hand.".into(),
        Reason::Home(piece) => {
            let place = match piece.role() {
                Role::Pawn => "in front of a piece",
                Role::Knight => "beside a rook",
                Role::Bishop => "beside a knight",
                Role::Rook => "in a corner",
                Role::Queen => "on the middle square of her own colour",
                Role::King => "on the middle square beside his queen",
            };
            format!("A {} starts on rank {}, {place}.", colored(piece), home_rank(piece))
        }
        Reason::WhiteStarts => "Every game opens with a move by White.".into(),

        Reason::Legal(man, to) => sentence(format_args!("{man} may go to {to}")),
        Reason::OtherPiece(role) => format!("Only the {} moves in this exercise.", name(role)),
        Reason::LeaveTheKing => "That attacks the black king. Leave him in peace for now.".into(),
        Reason::TooSlow => "That is legal, but the moves that are left would not be enough.".into(),
        Reason::TakesNothing => "That move takes nothing.".into(),
        Reason::NotCastling(wing) => format!(
            "To castle {}, move the king to the {}-file. The rook follows.",
            wing_name(wing),
            wing.king_target(0).file_char()
        ),
        Reason::NotEnPassant => {
            "Move your pawn diagonally, to the square that the other pawn passed over.".into()
        }
        Reason::NotPromotion(role) => format!("That move makes no {}.", name(role)),

        Reason::NoCheck => "After that move nothing attacks the king.".into(),
        Reason::Way(way) => sentence(way_name(way)),
        Reason::SameWay(way) => format!("You have shown this way already: {}. Find another.", way_name(way)),
        Reason::Mate(side) => format!("{side} is in check and no move ends it: checkmate."),
        Reason::Stalemate(side) => format!("{side} is not in check but has no move: stalemate, a draw."),
        Reason::Escape(ref position, mv) => {
            format!(
                "{} is in check, but can answer it with {}.",
                position.turn(),
                written(position, mv, English)
            )
        }
        Reason::MayMove(ref position, mv) => {
            format!("{} is not in check, and can play {}.", position.turn(), written(position, mv, English))
        }
        Reason::Dead => "No series of legal moves leads to checkmate, so the game is drawn.".into(),
        Reason::MoveDeclines => "Making a move declines the offer.".into(),
        Reason::CountGoesOn => "That is neither a capture nor a pawn's move, so the count goes on.".into(),
        Reason::Free => "After that warning the touch binds to nothing.".into(),
        Reason::Unbound => Message::Unbound.text(English),

        Reason::ThatMove(ref position, mv) => format!("That move is {}.", written(position, mv, English)),
        Reason::NoMove => {
            "That is not a move. Write the piece's letter, if it is no pawn, and a square.".into()
        }
        Reason::BadMove(ref typed, reason) => Message::BadMove(typed.clone(), reason).text(English),
        Reason::NamesAnother(man, to) => format!("That is another move: {man} goes to {to}."),
        Reason::WrittenAs(ref right) => format!("That is the move, but here it is written {right}."),

        Reason::Hangs(man) => sentence(format_args!("{man} hangs: taking it wins material")),
        Reason::NotAttacked(man) => format!("Nothing can take {man}."),
        Reason::Guarded(man, guard) => sentence(format_args!("{man} is guarded: {guard} would take back")),
        Reason::CanBeTaken(taker) => format!("There {taker} would take your piece."),
        Reason::NoFork(None) => "From there it attacks no piece.".into(),
        Reason::NoFork(Some(man)) => format!("From there it attacks only one piece: {man}."),
        Reason::Forks(man, ref targets) => sentence(format_args!("{man} attacks {}", listed(targets, "and"))),
        Reason::NotPinned(man) => sentence(format_args!("{man} shields no king from an attack")),
        Reason::PinsNothing => "That pins nothing. Look for a piece on one line with its king.".into(),
        Reason::NotPlayed(champion) => {
            format!("That is legal, but {} chose another move.", surname(champion))
        }
        Reason::Comment(champion, ply) => comment(champion, ply, English),
    }
}

fn colored(piece: Piece) -> String {
    format!("{} {}", if piece.color() == Color::White { "white" } else { "black" }, name(piece.role()))
}

fn wing_name(wing: CastlingSide) -> &'static str {
    ["kingside", "queenside"][wing as usize]
}

fn way_name(way: Way) -> &'static str {
    ["the king steps away", "the attacker is taken", "a piece blocks the check"][way as usize]
}

fn surname(champion: Champion) -> &'static str {
    ["Karpov", "Kasparov"][champion as usize]
}
