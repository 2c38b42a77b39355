package i18n

import (
	"math"
	"testing"
)

func TestNumbers(t *testing.T) {
	for _, c := range [][2]string{
		{Count(0), "0"}, {Count(999), "999"}, {Count(-100_000), "−100,000"}, {Count(1_234_567), "1,234,567"},
		{Number(0.7), "0.7000"}, {Number(9.99996), "10.00"}, {Number(-11353.52), "−11354"}, {Number(1.5e-7), "1.500e−7"},
		{Number(math.NaN()), Undefined}, {Number(math.Inf(-1)), "−∞"}, {Fixed(-1e-9, 3), "0.000"}, {Fixed(3e40, 2), "3.000e40"},
		{Short(31), "31"}, {Short(100), "100"}, {Short(0.25), "0.25"},
		{Linear([]float64{15.0429, -0.232163}, "x"), "15.04 − 0.2322 x"},
		// 0.7^7000 × 0.3^3000, by mpmath.
		{FromLog(7000*math.Log(0.7) + 3000*math.Log(0.3)), "1.122e−2653"}, {FromLog(-400*math.Ln10 - 1e-9), "1.000e−400"}, {FromLog(math.Inf(-1)), "0"},
		{English.Say("lab.rows", "count", 1), "1 row"}, {English.Say("lab.rows", "count", 2000), "2,000 rows"}, {Korean.Say("lab.rows", "count", 1), "1행"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
