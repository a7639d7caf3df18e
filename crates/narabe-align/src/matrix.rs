//! A reusable table of numbers for one sentence pair.

/// Rows of equal length, in one buffer.
#[derive(Default)]
pub(crate) struct Matrix {
    cells: Vec<f32>,
    width: usize,
}

impl Matrix {
    /// Gives the matrix a new shape, with `value` in every cell.
    pub fn reset(&mut self, height: usize, width: usize, value: f32) {
        self.cells.clear();
        self.cells.resize(height * width, value);
        self.width = width;
    }

    pub fn row(&self, row: usize) -> &[f32] {
        &self.cells[row * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.cells[row * self.width..][..self.width]
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        self.cells.chunks_exact(self.width)
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.cells.chunks_exact_mut(self.width)
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// Becomes the transpose of `other`.
    pub fn transpose(&mut self, other: &Self) {
        self.reset(other.width, other.rows().len(), 0.0);
        for (column, row) in self.rows_mut().enumerate() {
            for (cell, theirs) in row.iter_mut().zip(other.rows()) {
                *cell = theirs[column];
            }
        }
    }
}
