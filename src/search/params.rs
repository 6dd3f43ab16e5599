//! The search's tunable numbers: `name = value, least, most;`. The feature `tune` makes each a UCI option.
//!
//! Margins are in the units of `score`. Reductions are in 1024ths of a ply, and log-odds in 1024ths of a logit.
//! A number that "scales with time" has another best value in long games, so do not tune it in short ones.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering};

#[cfg(feature = "tune")]
pub(crate) struct Tunable {
    pub(crate) name: &'static str,
    pub(crate) default: i32,
    pub(crate) range: std::ops::RangeInclusive<i32>,
    value: AtomicI32,
}

#[cfg(feature = "tune")]
impl Tunable {
    pub(crate) fn set(&self, value: i32) {
        self.value.store(value, Ordering::Relaxed);
    }
}

macro_rules! tunables {
    ($($name:ident = $value:expr, $least:expr, $most:expr;)+) => {
        #[cfg(feature = "tune")]
        #[allow(non_camel_case_types)]
        enum Index { $($name),+ }

        #[cfg(feature = "tune")]
        pub(crate) static TUNABLES: [Tunable; [$(stringify!($name)),+].len()] = [$(
            Tunable { name: stringify!($name), default: $value, range: $least..=$most, value: AtomicI32::new($value) }
        ),+];

        $(
            #[inline(always)]
            pub(super) fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return TUNABLES[Index::$name as usize].value.load(Ordering::Relaxed);
                #[cfg(not(feature = "tune"))]
                return $value;
            }
        )+
    };
}

tunables! {
    // Static evaluation and correction history
    material_base = 950, 770, 1130; // The scale of the network's output with no material, in 1024ths.
    material_weight = 13, 0, 24; // What each pawn's worth of material adds to it, in 4096ths.
    correction_pawns = 109, 20, 140; // The weight of the correction by pawn structure.
    correction_non_pawns = 90, 30, 150; // That of the corrections by each side's other pieces.
    correction_moves = 102, 30, 150; // That of the continuation corrections.
    correction_threats = 30, 0, 100; // That of the correction by attacked men.
    correction_rate = 187, 50, 290; // The share of an error that is learnt, in 1024ths.
    correction_most = 293, 80, 520; // The largest update.

    // Aspiration windows
    aspiration_window = 19, 5, 39; // The first half-width.
    aspiration_share = 12, 0, 40; // The share of the score that is added to it, in 256ths.
    aspiration_growth = 38, 10, 100; // Its growth after each failure, in percent.

    // The features' weights in the log-odds that a node fails high
    cutoff_base = -100, -600, 400; // The constant.
    cutoff_parent = -170, -600, 120; // The log-odds of the parent's move.
    cutoff_lead = 1642, 500, 2900; // The static evaluation's lead over beta.
    cutoff_first_lead = 3539, 700, 6300; // The first 150 of that lead.
    cutoff_improving = 262, 0, 1100; // The node is improving.
    cutoff_last_loss = 642, 0, 1800; // The evaluation that the opponent's move lost.
    cutoff_correction = -366, -2100, 1500; // The size of the correction.
    cutoff_table_side = 1283, 100, 2500; // The side of beta that the table's bound is on.
    cutoff_table_lead = 1917, 100, 3700; // The lead of the table's score.
    cutoff_table_capture = 1868, 0, 3900; // The table move is noisy.

    // In the log-odds that a quiet move raises alpha
    quiet_base = -1859, -3400, 0; // The constant.
    quiet_move_count = -1311, -2200, 0; // The logarithm of the move number.
    quiet_order_score = 460, 60, 860; // The ordering score.
    quiet_lead = 2191, 600, 3600; // The static evaluation's lead over alpha, discounted by depth.
    quiet_near_lead = 900, 0, 3100; // The part of that lead near alpha.
    quiet_improving = 879, 0, 1300; // The node is improving.
    quiet_correction = 1181, 0, 4900; // The size of the correction.
    quiet_no_table_move = 325, 0, 1200; // There is no table move.
    quiet_table_capture = -1139, -2200, 200; // The table move is noisy.
    quiet_check = 1250, 0, 2700; // The move gives check.
    quiet_check_lead = -893, -1800, 0; // The discounted lead, for a check.
    quiet_attack = 1070, 0, 2100; // The move attacks a loose or more valuable piece.
    quiet_far_pawn = 997, 0, 2400; // A pawn reaches the sixth rank or beyond.
    quiet_leaves_hanging = -1361, -2800, 400; // Another piece is left hanging.
    quiet_loses_pawn = -1178, -2600, 200; // The move loses material by SEE.
    quiet_loses_more = -2318, -4300, -300; // It loses more than a pawn.

    // In the log-odds that a capture or promotion does
    noisy_base = -1102, -2400, 400; // The constant.
    noisy_history = 508, 0, 1100; // The capture history.
    noisy_lead = 740, 0, 1700; // The static evaluation's lead over alpha, discounted by depth.
    noisy_gain = 93, -300, 500; // The material taken or promoted to.
    noisy_table_move = -360, -1600, 800; // There is a table move.
    noisy_check = 537, 0, 1000; // The move gives check.
    noisy_leaves_hanging = -250, -500, 300; // Another piece is left hanging.
    noisy_loses_pawn = -1035, -2400, 400; // The move loses material by SEE.
    noisy_loses_more = -2520, -4300, -700; // It loses more than a pawn.

    // The same in the quiescence search
    capture_base = -1591, -3200, 0; // The constant.
    capture_lead = 630, 0, 1200; // The static evaluation's lead over alpha.
    capture_move_count = -1144, -2500, 300; // The logarithm of the move number.
    capture_history = 525, 0, 1000; // The capture history.
    capture_check = 869, 0, 1800; // The move gives check.
    capture_exchange = 880, 0, 1800; // The material won by SEE.

    // Pruning a node
    reverse_futility_base = 1027, 0, 2500; // The log-odds that reverse futility pruning needs.
    reverse_futility_depth = 954, 500, 1300; // More for each ply of depth.
    reverse_futility_late_depth = 103, 0, 560; // More again for each ply past the fourth.
    reverse_futility_former_pv = 3513, 0, 7300; // More on a former principal variation.
    reverse_futility_blend = 62, 10, 100; // How far its score is drawn to beta, in percent.
    fail_high_blend = 34, 0, 63; // The same for a searched fail high.
    razoring_base = 171, 0, 430; // The margin below alpha for razoring.
    razoring_depth = 239, 40, 400; // More for each ply of depth.
    null_move_base = 3532, 2200, 5800; // The log-odds that a null move needs.
    null_move_depth = 718, 0, 1800; // Less by the logarithm of the depth.
    null_move_all_node = 583, 0, 3000; // More at an expected all-node.
    null_move_reduction = 4066, 3700, 8100; // The null move's reduction.
    null_move_reduction_depth = 322, 30, 550; // More for each ply of depth.
    null_move_reduction_odds = 357, 0, 800; // More for each logit.
    probcut_margin = 194, 30, 270; // ProbCut's margin over beta.

    // Pruning a move
    move_pruning_base = -2638, -3500, -1900; // The log-odds below which a move is pruned.
    move_pruning_depth = 721, 400, 1000; // Lower for each ply of depth.
    move_pruning_former_pv = 1045, 0, 2500; // Lower on a former principal variation. Scales with time.
    quiescence_pruning = -4067, -5000, -2600; // The same threshold in the quiescence search.
    quiescence_see_limit = 128, 0, 370; // The most that a capture there may lose by SEE.
    futility_bound = 63, 0, 150; // What a pruned quiet move may gain, for each ply of depth.
    quiescence_branching_plies = 6, 3, 8; // The plies after which only one capture is followed.
    stand_pat_blend = 46, 0, 100; // How far a stand pat is drawn to beta, in percent.
    quiescence_blend = 33, 0, 90; // The same for a capture that fails high.

    // Looking for the mate in a decided game
    decided_pruning_depth = 4, 1, 14; // The depth from which reverse futility pruning is off.
    decided_check = 1024, 0, 3000; // Less reduction for a check.
    decided_lmr = 400, 0, 1000; // More reduction in an ending, by the logarithms of depth and move number.
    decided_lmr_mate = 500, 0, 1200; // More again once a mate is in hand.
    decided_growth = 100, 0, 300; // More growth of the aspiration window, in percent.
    decided_lead = 1000, 600, 3000; // The score from which a game is decided.
    decided_slope = 3, 1, 16; // The share of a further lead that counts, in 16ths.
    decided_flight = 240, 0, 400; // The bonus for each flight square taken from the losing king.

    // Singular extensions
    singular_margin = 88, 40, 150; // The margin below the table's score, in 64ths for each ply of depth.
    singular_depth = 5, 3, 7; // The least depth; a ply more on a present or former principal variation.
    singular_staleness = 3, 1, 4; // By how many plies the table's entry may be shallower.
    singular_share = 14, 9, 21; // The depth of the search of the other moves, in 32nds.
    singular_ratio = 42, 16, 130; // The lead for a double extension, in 16ths of the margin. Scales with time.
    singular_pv_lead = 156, 0, 440; // That lead at a PV node. Scales with time.
    singular_wide_lead = 60, 0, 200; // The lead for a triple extension. Scales with time.
    negative_extension = 2, 0, 4; // The plies taken from a table move that is not singular.
    shallow_singular_deficit = 37, 0, 100; // How far below alpha a shallow node must stand to be extended.

    // Reductions
    lmr_base = -960, -2100, -200; // The constant of late move reductions.
    lmr_odds = 473, 400, 920; // Less for each logit that the move raises alpha.
    lmr_depth = 680, 0, 1200; // More by the logarithm of the depth. Scales with time.
    lmr_noisy = 1065, 0, 2400; // Less for a noisy move.
    lmr_order_score = 709, 0, 1300; // Less for a quiet move's ordering score.
    lmr_root = 718, 0, 2300; // Less at the root.
    lmr_pv = 1373, 200, 3200; // Less at a PV node.
    lmr_former_pv = 1463, 0, 2500; // Less on a present or former principal variation. Scales with time.
    lmr_deep_entry = 780, 0, 2000; // Less again if its entry is as deep as the node. Scales with time.
    lmr_failed_entry = 482, 0, 2100; // More if that entry failed low.
    lmr_alpha_raised = 542, 0, 1900; // More once alpha is raised.
    lmr_cut_node = 1537, 0, 2900; // More at an expected cut-node.
    lmr_no_table_move = 729, 0, 1800; // More again if it has no table move.
    lmr_cutoff_count = 1787, 100, 3500; // More after three cutoffs at the next ply. Scales with time.
    lmr_all_node = 21, 0, 40; // The share more at an expected all-node, in 16ths, divided by the depth.
    lmr_overshoot = 2051, 0, 7000; // The excess of reduction over depth that leaves only the quiescence search.
    hindsight_depth = 8, 3, 16; // The depth below which hindsight applies.
    hindsight_base = 584, 0, 2900; // The sum of the parent's and the node's log-odds that is no surprise.
    hindsight_odds = 653, 0, 1100; // The change of depth for each logit of surprise.
    research_step = 31, 8, 59; // The lead over the best score that earns a re-search a ply.
    alpha_raise_depth = 11, 0, 19; // The depth below which raising alpha costs later moves a ply.
    iir_depth = 4, 2, 8; // The least depth for IIR. Scales with time.

    // Move ordering; the histories' weights are in 16ths
    order_butterfly = 37, 13, 69; // The butterfly history.
    order_gain = 82, 10, 190; // The move's mean gain in static evaluation.
    order_piece_to = 10, 0, 32; // The piece-to history.
    order_pawns = 25, 1, 57; // The pawn history.
    order_countermove = 19, 3, 43; // The continuation history of one ply back.
    order_follow_up = 17, 2, 38; // That of two plies back.
    order_older = 9, 0, 20; // Those of four and six plies back.
    order_check = 26116, 4100, 48100; // The bonus for a check from a square that is not attacked.
    order_risky_check = 15500, 0, 37500; // The bonus for any other check.
    order_threat = 5515, 0, 28600; // The bonus for attacking a loose or more valuable piece from a safe square.
    order_killer = 9751, 0, 27900; // The bonus for the killer move.
    order_saved = 21, 0, 40; // The factor on the material that a move takes out of danger.
    order_risked = 24, 0, 40; // The factor on the material that a move puts at risk.
    order_victim = 12, 4, 20; // The factor on a noisy move's material.
    order_bad_capture = 47, 0, 110; // The share of its score that a good capture may lose by SEE, in 1024ths.

    // History updates
    bonus_depth = 183, 80, 380; // The best move's bonus for each ply of depth.
    bonus_most = 2311, 700, 3100; // Its limit.
    penalty_depth = 644, 120, 1040; // The other moves' penalty for each ply of depth.
    penalty_most = 1900, 400, 2400; // Its limit.
    bonus_table_move = 437, 0, 1000; // More bonus for the table move.
    bonus_surplus = 220, 0, 800; // More for a cutoff by a wide margin.
    bonus_behind = 181, -200, 400; // More where the static evaluation was below alpha.
    penalty_late = 14, 0, 54; // Less penalty for each move searched.
    pawn_share = 10, 2, 22; // The pawn history's share of an update, in 16ths.
    piece_to_share = 6, 0, 14; // The piece-to history's share.
    gain_rate = 17, 3, 31; // The learning rate of a move's mean gain, in 64ths.
    tempo = 51, 0, 120; // What having the move is worth, in that gain.
    prior_move_base = 97, 0, 280; // The prior move's share of the bonus after a fail low, in 128ths.
    prior_move_odds = 35, 0, 90; // More for each logit that the node would fail high.
    prior_move_late = 12, 0, 30; // More for each place that the move had in the order.
    prior_move_overrated = 200, 0, 400; // The most that is added for a score below the static evaluation.
    refuted_penalty = 965, 0, 2700; // The continuation penalty for an early move that the table refutes.
    refuted_move_count = 2, 1, 6; // The last place in the order that is early.
    research_bonus = 1343, 0, 2700; // The continuation bonus for a re-search that fails high.

    // Time management, in thousandths
    time_share = 23, 15, 50; // The share of the clock for one move.
    time_share_late = 32, 5, 50; // More by move 40, if there is an increment.
    time_increment = 600, 300, 900; // The share of the increment.
    time_node_base = 2076, 1600, 2800; // The factor on the soft limit if the best move took no nodes.
    time_node_weight = 1554, 900, 1590; // Less by its share of the nodes.
    time_unstable = 1190, 1000, 1800; // The factor just after the best move has changed.
    time_stable_step = 46, 10, 100; // Less for each depth that it has held.
    time_change = 48, 0, 500; // More for each recent change.
    time_falling = 6, 0, 15; // More for each point that the score has fallen.
}
