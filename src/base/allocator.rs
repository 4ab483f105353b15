//! The allocator. It counts each thread's bytes, and can keep small blocks for use again.
//!
//! Rhai's own size limits walk a whole array after each change to it, which makes a loop of
//! pushes quadratic, and they do not bound the sum of many values. Counting allocations does.

// An allocator cannot be written without `unsafe`, and no crate counts by thread.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::marker::PhantomData;
use std::ptr::null_mut;

/// Added to the size of each block, so that many tiny blocks count for what they cost.
const BLOCK_OVERHEAD: usize = 48;
/// Small blocks come in sizes of 8, 24, 40 and so on, which the C library serves with no waste.
const SIZES: usize = 16;
const ALIGNMENT: usize = 8;
const SPARES_OF_A_SIZE: usize = 2_048;

/// Spare blocks of one size. Each starts with the address of the next.
struct Shelf {
    first: Cell<*mut u8>,
    room: Cell<usize>,
}

struct Ledger {
    allocated: Cell<usize>,
    freed: Cell<usize>,
    shelves: [Shelf; SIZES],
}

thread_local!(static LEDGER: Ledger = const {
    let shelves = [const { Shelf { first: Cell::new(null_mut()), room: Cell::new(0) } }; SIZES];
    Ledger { allocated: Cell::new(0), freed: Cell::new(0), shelves }
});

/// `LocalKey::with` would not be inlined.
#[inline(always)]
fn ledger() -> &'static Ledger {
    // SAFETY: it has no destructor, so it lasts as long as its thread, which a reference to it cannot leave.
    unsafe { &*LEDGER.try_with(std::ptr::from_ref).unwrap_or_else(|_| std::process::abort()) }
}

#[inline(always)]
fn add(count: &Cell<usize>, bytes: usize) {
    count.set(count.get().wrapping_add(bytes));
}

/// Bytes allocated by this thread so far. It wraps, so only differences mean anything.
#[inline(always)]
pub fn allocated() -> usize {
    ledger().allocated.get()
}

/// Bytes freed by this thread so far. It wraps too.
#[inline(always)]
pub fn freed() -> usize {
    ledger().freed.get()
}

/// Counts bytes as freed, because their new owner has a budget for them and may be another thread.
pub fn hand_over(bytes: usize) {
    add(&ledger().freed, bytes);
}

/// The shelf for a small block.
#[inline(always)]
fn shelf_of(size: usize, alignment: usize) -> Option<usize> {
    Some((size + 7) / 16).filter(|&shelf| shelf < SIZES && alignment <= ALIGNMENT)
}

#[inline(always)]
fn layout_of(shelf: usize) -> Layout {
    // SAFETY: the alignment is a power of two, and the size is small.
    unsafe { Layout::from_size_align_unchecked(16 * shelf + 8, ALIGNMENT) }
}

impl Shelf {
    #[inline(always)]
    fn take(&self) -> Option<*mut u8> {
        let block = Some(self.first.get()).filter(|block| !block.is_null())?;
        // SAFETY: `dealloc` wrote an address there, and nothing has owned the block since.
        self.first.set(unsafe { block.cast::<*mut u8>().read() });
        self.room.set(self.room.get() + 1);
        Some(block)
    }
}

/// While this lives, its thread keeps the small blocks that it frees. Scripts make and drop many.
pub struct Spares(PhantomData<*const ()>);

impl Spares {
    pub fn keep() -> Self {
        ledger().shelves.iter().for_each(|shelf| shelf.room.set(SPARES_OF_A_SIZE));
        Self(PhantomData)
    }
}

impl Drop for Spares {
    fn drop(&mut self) {
        for (index, shelf) in ledger().shelves.iter().enumerate() {
            while let Some(block) = shelf.take() {
                // SAFETY: every block of a shelf came from `System` with its layout.
                unsafe { System.dealloc(block, layout_of(index)) }
            }
            shelf.room.set(0);
        }
    }
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every block comes from `System`: a small one with its shelf's layout, which is at least
// as large and as aligned as what was asked for and has room for an address, and any other with
// its own. So any thread can free or keep it. Nothing here allocates or unwinds.
unsafe impl GlobalAlloc for Counting {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let ledger = ledger();
        add(&ledger.allocated, layout.size() + BLOCK_OVERHEAD);
        match shelf_of(layout.size(), layout.align()) {
            Some(shelf) => {
                ledger.shelves[shelf].take().unwrap_or_else(|| unsafe { System.alloc(layout_of(shelf)) })
            }
            None => unsafe { System.alloc(layout) },
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let ledger = ledger();
        add(&ledger.freed, layout.size() + BLOCK_OVERHEAD);
        let Some(index) = shelf_of(layout.size(), layout.align()) else {
            return unsafe { System.dealloc(block, layout) };
        };
        let shelf = &ledger.shelves[index];
        let Some(room) = shelf.room.get().checked_sub(1) else {
            return unsafe { System.dealloc(block, layout_of(index)) };
        };
        shelf.room.set(room);
        unsafe { block.cast::<*mut u8>().write(shelf.first.replace(block)) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // Rhai's text asks for the size that it already has each time something is added to it.
        if size == layout.size() {
            return block;
        }
        let is_small = shelf_of(layout.size().min(size), layout.align()).is_some();
        if !is_small {
            add(&ledger().allocated, size);
            add(&ledger().freed, layout.size());
            return unsafe { System.realloc(block, layout, size) };
        }
        let moved = unsafe { self.alloc(Layout::from_size_align_unchecked(size, layout.align())) };
        if !moved.is_null() {
            unsafe { moved.copy_from_nonoverlapping(block, layout.size().min(size)) };
            unsafe { self.dealloc(block, layout) };
            // It is still one block, so its overhead is not counted again.
            add(&ledger().allocated, BLOCK_OVERHEAD.wrapping_neg());
            add(&ledger().freed, BLOCK_OVERHEAD.wrapping_neg());
        }
        moved
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_keep_their_bytes_and_their_count_through_any_change_of_size() {
        let (mut lists, mut seed) = (vec![Vec::<u8>::new(); 3 * SPARES_OF_A_SIZE], 1usize);
        let (before, spares) = (allocated().wrapping_sub(freed()), Spares::keep());
        for _ in 0..40_000 {
            seed = seed * 48_271 % 2_147_483_647;
            let (index, length) = (seed % lists.len(), seed / 7 % 300);
            assert!(lists[index].iter().all(|&byte| byte == index as u8));
            lists[index].resize(length, index as u8);
            lists[index].shrink_to_fit();
        }
        let held: usize =
            lists.iter().filter(|list| !list.is_empty()).map(|list| list.len() + BLOCK_OVERHEAD).sum();
        assert_eq!(allocated().wrapping_sub(freed()).wrapping_sub(before), held);
        lists.fill_with(Vec::new);
        assert_eq!(allocated().wrapping_sub(freed()), before);
        drop(spares);
        assert!(ledger().shelves.iter().all(|shelf| shelf.first.get().is_null()));
    }

    #[test]
    fn a_shelf_takes_blocks_up_to_its_room_and_gives_the_last_one_back_first() {
        let blocks: Vec<Box<[u8; 100]>> = (0..=SPARES_OF_A_SIZE).map(|_| Box::new([0; 100])).collect();
        let last_kept = std::ptr::from_ref(&*blocks[SPARES_OF_A_SIZE - 1]).addr();
        let _spares = Spares::keep();
        drop(std::hint::black_box(blocks));
        assert_eq!(std::ptr::from_ref(&*std::hint::black_box(Box::new([1u8; 90]))).addr(), last_kept);
    }
}
