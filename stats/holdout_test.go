package stats

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestHoldOutAtRandom(t *testing.T) {
	marks := HoldOutAtRandom(30, 3, rand.NewPCG(1, 2))
	for block := range slices.Chunk(marks, 3) {
		if _, test := Split(block, block); len(test) != 1 {
			t.Errorf("a block is marked %v", block)
		}
	}
	if longer := HoldOutAtRandom(32, 3, rand.NewPCG(1, 2)); !slices.Equal(longer[:30], marks) {
		t.Error("adding rows changes the marks")
	}
	for _, block := range []int{0, 1, 31} {
		if slices.Contains(HoldOutAtRandom(30, block, rand.NewPCG(1, 2)), true) {
			t.Errorf("blocks of %d hold something out", block)
		}
	}
}

func TestHoldOutByClass(t *testing.T) {
	classes := []int{7, 7, 2, 7, 7, 2, 5}
	training, test := Split(classes, HoldOutByClass(classes, 50))
	if !slices.Equal(training, []int{7, 2, 7, 5}) || !slices.Equal(test, []int{7, 7, 2}) {
		t.Errorf("training %v, test %v", training, test)
	}
}
