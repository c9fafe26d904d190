//! The matrix product, where a model spends nine tenths of its time.
//!
//! It is shaped for AVX-512, where rten's own has a tile half as wide and loads that straddle cache lines.

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, Simd, SimdOp};

const PANEL_COLUMNS: usize = 64;
const TILE_ROWS: usize = 6;
/// Weights come from main memory, further ahead than the CPU fetches unasked.
const PREFETCH_ROWS: usize = 12;
/// How much of the left-hand side stays in the CPU's second cache while every panel passes over it.
const BLOCK_NUMBERS: usize = 100_000;

#[repr(align(64))]
struct PanelRow([f32; PANEL_COLUMNS]);

/// The right-hand side of a product, cut into panels of columns. A panel's first row is its bias.
pub(super) struct Packed {
    rows: Vec<PanelRow>,
    depth: usize,
    columns: usize,
}

/// A matrix, or some of its columns: row `n` starts at `numbers[n * stride]`.
pub(super) struct Rows<T> {
    pub numbers: T,
    pub stride: usize,
}

impl Packed {
    /// `bias` is added to each row of a product, and may be empty. `at` takes a row and a column.
    pub(super) fn new(depth: usize, columns: usize, bias: &[f32], at: impl Fn(usize, usize) -> f32) -> Self {
        let mut rows = Vec::with_capacity(columns.div_ceil(PANEL_COLUMNS) * (depth + 1));
        for first in (0..columns).step_by(PANEL_COLUMNS) {
            rows.push(PanelRow(std::array::from_fn(|column| bias.get(first + column).copied().unwrap_or(0.0))));
            for row in 0..depth {
                let mut numbers = [0.0; PANEL_COLUMNS];
                numbers.iter_mut().zip(first..columns).for_each(|(number, column)| *number = at(row, column));
                rows.push(PanelRow(numbers));
            }
        }
        Self { rows, depth, columns }
    }

    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    pub(super) fn columns(&self) -> usize {
        self.columns
    }

    /// Sets `product` to `left` times this, plus the bias.
    pub(super) fn multiply(&self, left: Rows<&[f32]>, product: Rows<&mut [f32]>) {
        Product { left, right: self, product }.dispatch();
    }
}

struct Product<'a> {
    left: Rows<&'a [f32]>,
    right: &'a Packed,
    product: Rows<&'a mut [f32]>,
}

// Everything is inlined into `eval`, since only there may the compiler use the instructions found at run time.
impl SimdOp for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        // A tile of 6 by 4 vectors needs the 32 registers of AVX-512.
        if isa.f32().len() == 16 && self.right.columns > 32 { self.tiles::<I, 4>(isa) } else { self.tiles::<I, 2>(isa) }
    }
}

impl Product<'_> {
    #[inline(always)]
    fn tiles<I: Isa, const VECTORS: usize>(mut self, isa: I) {
        let height = self.left.numbers.len().div_ceil(self.left.stride);
        let block_rows = BLOCK_NUMBERS.div_ceil(self.right.depth).next_multiple_of(TILE_ROWS);
        for block in (0..height).step_by(block_rows) {
            for column in (0..self.right.columns).step_by(VECTORS * isa.f32().len()) {
                for top in (block..height.min(block + block_rows)).step_by(TILE_ROWS) {
                    // The last tile repeats the last row, which is cheaper than a kernel for each height.
                    self.tile::<I, VECTORS>(isa, std::array::from_fn(|row| (top + row).min(height - 1)), column);
                }
            }
        }
    }

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "constant indices keep the sums in registers")]
    fn tile<I: Isa, const VECTORS: usize>(&mut self, isa: I, rows: [usize; TILE_ROWS], column: usize) {
        let ops = isa.f32();
        let Packed { depth, columns, .. } = *self.right;
        let (panel, offset) = (column / PANEL_COLUMNS, column % PANEL_COLUMNS);
        let (bias, panel) = self.right.rows[panel * (depth + 1)..].split_at(1);
        let panel = &panel[..depth];
        let mut left = [&self.left.numbers[..depth]; TILE_ROWS];
        for row in 0..TILE_ROWS {
            left[row] = &self.left.numbers[rows[row] * self.left.stride..][..depth];
        }

        let mut sums = [ops.load_many::<VECTORS>(&bias[0].0[offset..]); TILE_ROWS];
        for step in 0..depth {
            for vector in 0..VECTORS {
                ops.prefetch(
                    panel
                        .as_ptr()
                        .wrapping_add(step + PREFETCH_ROWS)
                        .cast::<f32>()
                        .wrapping_add(offset + vector * ops.len()),
                );
            }
            let right = ops.load_many::<VECTORS>(&panel[step].0[offset..]);
            for row in 0..TILE_ROWS {
                let factor = ops.splat(left[row][step]);
                for vector in 0..VECTORS {
                    sums[row][vector] = ops.mul_add(factor, right[vector], sums[row][vector]);
                }
            }
        }

        for row in 0..TILE_ROWS {
            let target = &mut self.product.numbers[rows[row] * self.product.stride..][column..columns];
            for vector in 0..VECTORS {
                let rest = target.get_mut(vector * ops.len()..).unwrap_or_default();
                if rest.len() >= ops.len() {
                    ops.store(sums[row][vector], rest);
                } else {
                    rest.copy_from_slice(&sums[row][vector].to_array().as_ref()[..rest.len()]);
                }
            }
        }
    }
}
