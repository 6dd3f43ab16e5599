//! Run-time choice of instruction set.
//!
//! A token such as [`Avx2`] can only be made on a processor that has those instructions. Code generic over
//! [`Cpu`] is compiled once per token, and whatever is inlined into [`Cpu::run`] gets the token's
//! instructions: vectors, but also POPCNT and BMI.
#![allow(unsafe_code)]

#[cfg(windows)]
mod processor_groups;

use once_cell::sync::Lazy;
#[cfg(windows)]
pub(crate) use processor_groups::choose_processor_group;

/// Other systems spread threads over all processors by themselves.
#[cfg(not(windows))]
pub(crate) fn choose_processor_group(_thread: usize) {}

/// Proof that the processor has an instruction set.
pub(crate) trait Cpu: Copy + Send + Sync + 'static {
    /// Runs `work` compiled for this instruction set. Mark the closure `#[inline(always)]`.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// What the compiler's target guarantees, and no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scalar;

impl Cpu for Scalar {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! token {
    ($(#[$doc:meta])* $name:ident, $detected:ident, $($feature:tt),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct $name(());

        impl $name {
            #[inline]
            pub(crate) fn detect() -> Option<Self> {
                ($(std::arch::$detected!($feature))&&+).then_some(Self(()))
            }
        }

        impl Cpu for $name {
            #[inline(always)]
            fn run<R>(self, work: impl FnOnce() -> R) -> R {
                #[inline]
                $(#[target_feature(enable = $feature)])+
                fn enabled<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: only `detect` makes the token, and it has seen every one of these features.
                unsafe { enabled(work) }
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
token!(
    /// Haswell, Zen and later.
    Avx2, is_x86_feature_detected, "avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt"
);

#[cfg(target_arch = "x86_64")]
token!(
    /// Alder Lake, Zen 5 and later.
    AvxVnni, is_x86_feature_detected, "avxvnni", "avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt"
);

#[cfg(target_arch = "x86_64")]
token!(
    /// Cascade Lake, Zen 4 and later.
    Avx512, is_x86_feature_detected,
    "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vnni", "fma", "bmi1", "bmi2", "lzcnt", "popcnt"
);

#[cfg(target_arch = "aarch64")]
token!(
    /// Every 64-bit ARM.
    Neon, is_aarch64_feature_detected, "neon"
);

#[cfg(target_arch = "aarch64")]
token!(
    /// Most since ARMv8.2, Apple's among them.
    NeonDot, is_aarch64_feature_detected, "neon", "dotprod"
);

/// The token that the search is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Backend {
    Scalar(Scalar),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

impl Backend {
    /// The back ends that this processor can run, fastest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(Self::Neon),
            Some(Self::Scalar(Scalar)),
        ]
        .into_iter()
        .flatten()
    }

    /// The fastest back end, unless the environment variable `FERZ_BACKEND` names another.
    pub(crate) fn best() -> Self {
        static BEST: Lazy<Backend> = Lazy::new(|| {
            let fastest = Backend::available().next().unwrap_or(Backend::Scalar(Scalar));
            let Ok(wanted) = std::env::var("FERZ_BACKEND") else { return fastest };
            Backend::available().find(|backend| backend.name() == wanted).unwrap_or_else(|| {
                log::error!("FERZ_BACKEND: this processor has no {wanted:?}; using {}", fastest.name());
                fastest
            })
        });
        *BEST
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Scalar(_) => "scalar",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
        }
    }
}

/// Evaluates the body with `$cpu` bound to the token inside a [`Backend`].
macro_rules! dispatch {
    ($backend:expr, |$cpu:ident| $body:expr) => {
        match $backend {
            $crate::cpu::Backend::Scalar($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Backend::Avx2($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Backend::Avx512($cpu) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::cpu::Backend::Neon($cpu) => $body,
        }
    };
}
pub(crate) use dispatch;

/// Compiles the expression, and all that is inlined into it, for the token's instruction set.
macro_rules! compiled_for {
    ($cpu:expr, $body:expr) => {
        $crate::cpu::Cpu::run(
            $cpu,
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use compiled_for;

/// Like `compiled_for`, but never inlined. The search outgrows the processor's cache of instructions, so a large step
/// that many places take is faster as one copy.
macro_rules! out_of_line {
    ($cpu:expr, $body:expr) => {
        $crate::cpu::call(
            $cpu,
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use out_of_line;

/// For `out_of_line`. It lacks the token's instructions, so `work` cannot be inlined into it either.
#[inline(never)]
pub(crate) fn call<R>(cpu: impl Cpu, work: impl FnOnce() -> R) -> R {
    cpu.run(work)
}

/// A closure that is always inlined, and so has its caller's instruction set. Rust allows the attribute only on a
/// closure that is an argument.
macro_rules! inlined {
    ($closure:expr) => {
        std::convert::identity(
            #[inline(always)]
            $closure,
        )
    };
}
pub(crate) use inlined;

/// Asks for the cache line that holds `value`.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch changes nothing, and SSE is part of x86-64.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
