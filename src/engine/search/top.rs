//! A top-k heap. All ordering in the engine goes through this, as each sort costs kilobytes of code.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub struct Top {
    kept: BinaryHeap<Reverse<u64>>,
    room: usize,
    /// Keys below this cannot get in. Zero never does.
    floor: u64,
}

impl Top {
    pub fn new(room: usize) -> Self {
        Self { kept: BinaryHeap::new(), room, floor: 1 }
    }

    #[inline(always)]
    pub fn offer(&mut self, key: u64) {
        if key >= self.floor {
            self.keep(key);
        }
    }

    #[inline(never)]
    fn keep(&mut self, key: u64) {
        self.kept.push(Reverse(key));
        if self.kept.len() > self.room {
            self.floor = self.kept.pop().map_or(0, |least| least.0);
        }
    }

    /// Greatest first.
    pub fn best(mut self) -> Vec<u64> {
        let mut keys = Vec::new();
        while let Some(Reverse(key)) = self.kept.pop() {
            keys.push(key);
        }
        keys.reverse();
        keys
    }
}
