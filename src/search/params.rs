//! The search's tunable numbers: `name = value, least, most;`. The feature `tune` makes each a UCI option.
//!
//! Margins are in the units of `score`. Reductions are in 1024ths of a ply, and odds in 1024ths of a logit.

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
    // Evaluation
    material_base = 950, 770, 1130;
    material_weight = 13, 0, 24;
    correction_pawns = 81, 20, 140;
    correction_non_pawns = 93, 30, 150;
    correction_moves = 88, 30, 150;
    correction_threats = 38, 0, 100;
    correction_rate = 166, 50, 290;
    correction_most = 312, 80, 520;

    // Aspiration
    window = 18, 5, 39;
    window_share = 12, 0, 40;
    window_growth = 44, 10, 100;

    // The odds that a node reaches beta
    hold_base = -100, -600, 400;
    hold_parent = -237, -600, 120;
    hold_lead = 1786, 500, 2900;
    hold_first_lead = 3539, 700, 6300;
    hold_improving = 258, 0, 1100;
    hold_last_loss = 642, 0, 1800;
    hold_correction = -318, -2100, 1500;
    hold_table_side = 1259, 100, 2500;
    hold_table_lead = 1917, 100, 3700;
    hold_table_capture = 1868, 0, 3900;

    // The odds that a quiet move raises alpha
    quiet_base = -1620, -3400, 0;
    quiet_lateness = -1440, -2200, 0;
    quiet_rank = 460, 60, 860;
    quiet_lead = 2191, 600, 3600;
    quiet_near_lead = 900, 0, 3100;
    quiet_improving = 544, 0, 1300;
    quiet_correction = 1917, 0, 4900;
    quiet_no_table_move = 265, 0, 1200;
    quiet_table_capture = -969, -2200, 200;
    quiet_check = 1305, 0, 2700;
    quiet_check_lead = -893, -1800, 0;
    quiet_attack = 908, 0, 2100;
    quiet_far_pawn = 997, 0, 2400;
    quiet_leaves_hanging = -1215, -2800, 400;
    quiet_loses_pawn = -1178, -2600, 200;
    quiet_loses_more = -2318, -4300, -300;

    // The odds that a capture or promotion does
    noisy_base = -1049, -2400, 400;
    noisy_history = 508, 0, 1100;
    noisy_lead = 740, 0, 1700;
    noisy_gain = 93, -300, 500;
    noisy_table_move = -360, -1600, 800;
    noisy_check = 537, 0, 1000;
    noisy_leaves_hanging = -250, -500, 300;
    noisy_loses_pawn = -1035, -2400, 400;
    noisy_loses_more = -2520, -4300, -700;

    // The same in the quiescence search
    capture_base = -1591, -3200, 0;
    capture_lead = 630, 0, 1200;
    capture_lateness = -1144, -2500, 300;
    capture_history = 525, 0, 1000;
    capture_check = 869, 0, 1800;
    capture_exchange = 880, 0, 1800;

    // Pruning a node
    sure_base = 950, 0, 2500;
    sure_depth = 898, 500, 1300;
    sure_late_depth = 40, 0, 560;
    sure_former_pv = 2646, 0, 7300;
    sure_blend = 62, 10, 100;
    cutoff_blend = 23, 0, 63;
    hopeless_base = 171, 0, 430;
    hopeless_depth = 222, 40, 400;
    null_odds = 3852, 2200, 5800;
    null_odds_depth = 786, 0, 1800;
    null_odds_all_node = 692, 0, 3000;
    null_reduction = 4700, 3700, 8100;
    null_reduction_depth = 310, 30, 550;
    null_reduction_odds = 357, 0, 800;
    windfall_margin = 170, 30, 270;

    // Pruning a move
    worthwhile_base = -2850, -4300, -2500;
    worthwhile_depth = 434, 170, 690;
    worthwhile_early_depth = 477, 0, 1200;
    worthwhile_former_pv = 1023, 0, 2500;
    worthwhile_capture = -3782, -5000, -2600;
    dearest_capture = 128, 0, 370;
    skipped_gain = 63, 0, 150;
    quiescence_branching_plies = 6, 3, 8;
    stand_pat_blend = 46, 0, 100;
    quiescence_blend = 33, 0, 90;

    // Looking for the mate in a decided game
    decided_pruning_depth = 4, 1, 14;
    decided_check = 1024, 0, 3000;
    decided_lead = 1000, 600, 3000;
    decided_slope = 3, 1, 16;
    decided_flight = 240, 0, 400;

    // Extensions
    singular_margin = 76, 40, 150;
    singular_depth = 5, 3, 7;
    singular_staleness = 3, 1, 4;
    singular_share = 15, 9, 21;
    singular_ratio = 40, 16, 130;
    singular_pv_lead = 170, 0, 440;
    singular_wide_lead = 75, 0, 200;
    rival_plies = 2, 0, 4;

    // Reductions
    reduction_base = -1640, -2100, -200;
    reduction_odds = 648, 400, 920;
    reduction_depth = 520, 0, 1200;
    reduction_noisy = 1045, 0, 2400;
    reduction_rank = 650, 0, 1300;
    reduction_root = 759, 0, 2300;
    reduction_pv = 1400, 200, 3200;
    reduction_former_pv = 1350, 0, 2500;
    reduction_deep_entry = 586, 0, 2000;
    reduction_failed_entry = 849, 0, 2100;
    reduction_raised = 411, 0, 1900;
    reduction_singular = 272, 0, 1500;
    reduction_cut = 1330, 0, 2900;
    reduction_cutoffs = 1750, 100, 3500;
    reduction_overshoot = 2051, 0, 7000;
    revision_depth = 8, 3, 16;
    revision_base = 584, 0, 2900;
    revision_odds = 543, 0, 1100;
    research_step = 27, 8, 59;
    settled_depth = 6, 0, 19;
    unordered_cut_depth = 3, 2, 5;
    unordered_cut_second_depth = 11, 3, 14;
    unordered_pv_depth = 4, 2, 8;

    // Ordering, with weights in 16ths
    order_plain = 41, 13, 69;
    order_gain = 97, 10, 190;
    order_anywhere = 10, 0, 32;
    order_pawns = 29, 1, 57;
    order_reply = 23, 3, 43;
    order_follow_up = 20, 2, 38;
    order_older = 8, 0, 20;
    order_check = 26116, 4100, 48100;
    order_risky_check = 15500, 0, 37500;
    order_attack = 10600, 0, 28600;
    order_killer = 9879, 0, 27900;
    order_escape = 13, 1, 25;
    order_victim = 12, 4, 20;
    order_losing = 47, 0, 110;

    // Histories
    bonus_depth = 227, 80, 380;
    bonus_most = 2235, 700, 3100;
    penalty_depth = 577, 120, 1040;
    penalty_most = 1630, 400, 2400;
    bonus_table_move = 437, 0, 1000;
    bonus_surplus = 220, 0, 800;
    bonus_behind = 181, -200, 400;
    penalty_late = 14, 0, 54;
    pawn_share = 10, 2, 22;
    anywhere_share = 6, 0, 14;
    gain_rate = 17, 3, 31;
    tempo = 51, 0, 120;
    refuter_base = 139, 0, 280;
    refuter_odds = 35, 0, 90;
    refuter_overrated = 200, 0, 400;
    research_bonus = 1343, 0, 2700;

    // Time, in thousandths
    time_share = 23, 15, 50;
    time_share_late = 32, 5, 50;
    time_increment = 600, 300, 900;
    time_node_base = 2076, 1600, 2800;
    time_node_weight = 1554, 900, 1590;
    time_unstable = 1190, 1000, 1800;
    time_stable_step = 46, 10, 100;
    time_change = 48, 0, 500;
    time_falling = 6, 0, 15;
}
