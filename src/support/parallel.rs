//! Sharing work between rayon's threads. Each use of a parallel iterator compiles rayon's
//! scheduler once more, which is slow, so all go through the one here.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// Does `work` for each item on whichever thread is free, and gives the results in the items' order.
pub(crate) fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let slots: Vec<Mutex<(Option<T>, Option<R>)>> =
        items.into_iter().map(|item| Mutex::new((Some(item), None))).collect();
    each_index(slots.len(), &|index| {
        let (item, result) = &mut *slots[index].lock().unwrap_or_else(PoisonError::into_inner);
        *result = item.take().map(&work);
    });
    slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect()
}

fn each_index(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(work);
}
