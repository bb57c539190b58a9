//! Arithmetic on a number for each lane, which the compiler puts in one vector.

use std::marker::PhantomData;
use std::ops::{Add, Div, Mul, Sub};

use crate::engine::{Lanes, MOST_LANES};

#[derive(Clone, Copy)]
pub(in crate::search) struct Reals<W>(pub(in crate::search) [f32; MOST_LANES], PhantomData<W>);

impl<W: Lanes> Reals<W> {
    /// Not a loop: an evaluation has hundreds of these, and unrolling them is slow to compile.
    #[inline(always)]
    fn from_fn(of_lane: impl Fn(usize) -> f32) -> Self {
        let mut reals = [0.0; MOST_LANES];
        macro_rules! each_lane {
            ($($lane:literal)*) => {$(
                if const { $lane < W::COUNT } {
                    reals[$lane % MOST_LANES] = of_lane($lane);
                }
            )*};
        }
        each_lane!(0 1 2 3 4 5 6 7);
        Reals(reals, PhantomData)
    }

    /// The low half of each word, with its sign.
    #[inline(always)]
    pub(super) fn of(counts: W) -> Self {
        Self::from_fn(inline!(|lane| counts.words()[lane] as i32 as f32))
    }

    #[inline(always)]
    pub(super) fn same(real: f32) -> Self {
        Self::from_fn(inline!(|_| real))
    }

    #[inline(always)]
    pub(super) fn root(self) -> Self {
        Self::from_fn(inline!(|lane| self.0[lane].sqrt()))
    }

    #[inline(always)]
    pub(super) fn or_zero_if_less(self) -> Self {
        Self::from_fn(inline!(|lane| if self.0[lane] > 0.0 { self.0[lane] } else { 0.0 }))
    }
}

macro_rules! lanewise {
    ($($operator:ident::$method:ident),*) => {$(
        impl<W: Lanes> $operator for Reals<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_fn(inline!(|lane| self.0[lane].$method(other.0[lane])))
            }
        }

        impl<W: Lanes> $operator<f32> for Reals<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                self.$method(Self::same(other))
            }
        }
    )*};
}

lanewise!(Add::add, Sub::sub, Mul::mul, Div::div);
