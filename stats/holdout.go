package stats

import "math/rand/v2"

// HoldOutAtRandom marks one row in each block of consecutive rows, to be kept out of a
// fit and test it. Adding a row leaves the other marks as they were. It marks no row if
// block is below 2 or above the number of rows.
func HoldOutAtRandom(rows, block int, src rand.Source) []bool {
	heldOut := make([]bool, rows)
	if block < 2 || block > rows {
		return heldOut
	}
	random := rand.New(src)
	for first := 0; first < rows; first += block {
		if row := first + random.IntN(block); row < rows {
			heldOut[row] = true
		}
	}
	return heldOut
}

// HoldOutByClass marks a percentage of the rows of each class, evenly spaced. Below 100
// it never marks the first row of a class, so every class can be learnt. Adding a row
// leaves the other marks as they were.
func HoldOutByClass(classes []int, percent int) []bool {
	heldOut := make([]bool, len(classes))
	seen := map[int]int{}
	for row, class := range classes {
		before := seen[class]
		heldOut[row] = (before+1)*percent/100 > before*percent/100
		seen[class]++
	}
	return heldOut
}

// Split divides a column into the values whose rows are not marked, and those whose
// rows are. It panics unless there is one mark for each value.
func Split[T any](values []T, heldOut []bool) (training, test []T) {
	if len(values) != len(heldOut) {
		panic(ErrShape)
	}
	for row, value := range values {
		if heldOut[row] {
			test = append(test, value)
		} else {
			training = append(training, value)
		}
	}
	return training, test
}
