package table

import (
	"slices"
	"strings"
	"sync/atomic"
)

// blockRows is the usual number of rows in a block. An edit copies one block's
// part of a column and the list of blocks, and this size keeps both small.
const blockRows = 1024

// block is a run of rows. Tables share the blocks and chunks that an edit left alone.
type block struct {
	rows   []rowInfo
	chunks []*chunk // by column
}

// rowInfo is what a row has besides its cells.
type rowInfo struct {
	line    uint32 // the row's number in its file
	misfit  uint16 // the number of its cells in the file, if they did not match the columns
	leftOut bool
}

// chunk holds one column's cells in one block. The cells never change, so what
// they were read as is kept.
type chunk struct {
	text string
	ends []uint32 // where each cell ends in text

	numbers atomic.Pointer[chunkNumbers]
	labels  atomic.Pointer[chunkLabels]
}

func newChunk(cells []string) *chunk {
	c := &chunk{text: strings.Join(cells, ""), ends: make([]uint32, len(cells))}
	if len(cells) == 1 {
		c.text = strings.Clone(c.text) // Join would point into a whole file's text
	}
	end := 0
	for i, cell := range cells {
		end += len(cell)
		c.ends[i] = uint32(end)
	}
	return c
}

func (c *chunk) cell(i int) string {
	if i == 0 {
		return c.text[:c.ends[0]]
	}
	return c.text[c.ends[i-1]:c.ends[i]]
}

// cells returns a new list of the cells.
func (c *chunk) cells() []string {
	cells := make([]string, len(c.ends), len(c.ends)+1)
	for i := range cells {
		cells[i] = c.cell(i)
	}
	return cells
}

// pick returns a block of the given rows of b. The row -1 is a new, empty one.
func (b *block) pick(rows []int) *block {
	picked := &block{rows: make([]rowInfo, len(rows))}
	for i, row := range rows {
		if row >= 0 {
			picked.rows[i] = b.rows[row]
		}
	}
	cells := make([]string, len(rows))
	for _, c := range b.chunks {
		for i, row := range rows {
			if row >= 0 {
				cells[i] = c.cell(row)
			}
		}
		picked.chunks = append(picked.chunks, newChunk(cells))
	}
	return picked
}

// fill gives the table its rows, from functions that are called block by block.
func (t *Table) fill(rows int, info func(row int) rowInfo, cell func(row, column int) string) {
	var blocks []*block
	buffer := make([]string, min(rows, blockRows))
	for first := 0; first < rows; first += blockRows {
		cells := buffer[:min(blockRows, rows-first)]
		b := &block{rows: make([]rowInfo, len(cells)), chunks: make([]*chunk, len(t.Columns))}
		for i := range cells {
			b.rows[i] = info(first + i)
		}
		for column := range b.chunks {
			for i := range cells {
				cells[i] = cell(first+i, column)
			}
			b.chunks[column] = newChunk(cells)
		}
		blocks = append(blocks, b)
	}
	t.setBlocks(blocks)
}

func (t *Table) setBlocks(blocks []*block) {
	t.blocks, t.starts, t.rows = blocks, make([]int, len(blocks)), 0
	for k, b := range blocks {
		t.starts[k] = t.rows
		t.rows += len(b.rows)
	}
}

// locate returns the index of the block that holds a row, and the row's index in it.
func (t *Table) locate(row int) (k, i int) {
	k = row / blockRows // right until rows are inserted or deleted
	if k >= len(t.starts) || row < t.starts[k] || row >= t.starts[k]+len(t.blocks[k].rows) {
		next, _ := slices.BinarySearch(t.starts, row+1)
		k = next - 1
	}
	return k, row - t.starts[k]
}

func (t *Table) info(row int) rowInfo {
	k, i := t.locate(row)
	return t.blocks[k].rows[i]
}
