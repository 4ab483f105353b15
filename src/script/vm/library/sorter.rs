//! A stable merge sort that asks for one comparison at a time, and takes any answers.

/// Places in the array: a sorted run on each side of `middle`.
#[derive(Clone, Copy)]
struct Merge {
    start: usize,
    middle: usize,
    end: usize,
}

pub struct Sorter {
    order: Vec<u32>,
    /// Runs to sort, and whether their halves are sorted already.
    waiting: Vec<(usize, usize, bool)>,
    /// The earlier run of the merge that is under way, last first.
    earlier: Vec<u32>,
    /// `start` is where the next item goes, and `middle` the next of the later run.
    merge: Merge,
}

impl Sorter {
    pub fn new(length: usize) -> Self {
        let merge = Merge { start: 0, middle: 0, end: 0 };
        Self {
            order: (0..length as u32).collect(),
            waiting: vec![(0, length, false)],
            earlier: Vec::new(),
            merge,
        }
    }

    /// The next two items to compare: the later, and the earlier.
    #[inline(always)]
    pub fn question(&mut self) -> Option<(usize, usize)> {
        if self.earlier.is_empty() || self.merge.middle == self.merge.end {
            self.next_merge()?;
        }
        Some((self.order[self.merge.middle] as usize, *self.earlier.last()? as usize))
    }

    fn next_merge(&mut self) -> Option<()> {
        for (place, index) in (self.merge.start..).zip(self.earlier.drain(..).rev()) {
            self.order[place] = index;
        }
        loop {
            let (start, end, has_sorted_halves) = self.waiting.pop()?;
            let middle = start + (end - start) / 2;
            if has_sorted_halves || end - start == 2 {
                self.earlier.extend(self.order[start..middle].iter().rev());
                self.merge = Merge { start, middle, end };
                return Some(());
            } else if end - start > 2 {
                self.waiting.extend([(start, end, true), (middle, end, false), (start, middle, false)]);
            }
        }
    }

    #[inline(always)]
    pub fn answer(&mut self, later_goes_first: bool) {
        let (later, earlier) = (self.order[self.merge.middle], self.earlier[self.earlier.len() - 1]);
        self.order[self.merge.start] = if later_goes_first { later } else { earlier };
        self.merge.start += 1;
        self.merge.middle += usize::from(later_goes_first);
        self.earlier.truncate(self.earlier.len() - usize::from(!later_goes_first));
    }

    pub fn order(&self) -> impl Iterator<Item = usize> {
        self.order.iter().map(|&index| index as usize)
    }
}
