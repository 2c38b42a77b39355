package chunk

import "testing"

func TestEachVisitsEveryRowOnce(t *testing.T) {
	for _, n := range []int{0, 1, Size, Size + 1, 5*Size - 1} {
		visits := make([]int, n)
		Each(n, func(piece, lo, hi int) {
			for i := lo; i < hi; i++ {
				if i/Size == piece {
					visits[i]++
				}
			}
		})
		for i, count := range visits {
			if count != 1 {
				t.Fatalf("n = %d: row %d visited %d times", n, i, count)
			}
		}
	}
}

func TestPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if got := recover(); got != "fault" {
			t.Errorf("recovered %v", got)
		}
	}()
	Each(9*Size, func(int, int, int) { panic("fault") })
}
