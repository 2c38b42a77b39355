package i18n

import (
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/typeface"
)

func TestNumbers(t *testing.T) {
	for _, c := range [][2]string{
		{Count(0), "0"}, {Count(999), "999"}, {Count(-100_000), "−100,000"}, {Count(1_234_567), "1,234,567"},
		{Number(0.7), "0.7000"}, {Number(9.99996), "10.00"}, {Number(-11353.52), "−11354"},
		{Number(1.5e-7), "1.500 × 10⁻⁷"}, {Number(math.NaN()), Undefined}, {Number(math.Inf(-1)), "−∞"},
		{Fixed(-1e-9, 3), "0.000"}, {Fixed(3e40, 2), "3.000 × 10⁴⁰"},
		{Short(31), "31"}, {Short(100), "100"}, {Short(0.25), "0.25"},
		{Linear([]float64{15.0429, -0.232163}, "x"), "15.04 − 0.2322 × x"},
		// 0.7^7000 × 0.3^3000, by mpmath.
		{FromLog(7000*math.Log(0.7) + 3000*math.Log(0.3)), "1.122 × 10⁻²⁶⁵³"},
		{FromLog(-400*math.Ln10 - 1e-9), "1.000 × 10⁻⁴⁰⁰"}, {FromLog(math.Inf(-1)), "0"},
		{Compact(0.117188), "0.1172"}, {Compact(0.008708), "0.00871"}, {Compact(-0.0001377), "−1.38 × 10⁻⁴"},
		{Compact(0), "0"}, {Compact(math.NaN()), Undefined}, {CompactFromLog(-400 * math.Ln10), "1.000 × 10⁻⁴⁰⁰"},
		{LogLikelihood(-math.Ln2), "−0.693"}, {LogLikelihood(-2216.9876), "−2216.99"},
		{Plain("−1.122 × 10⁻²⁶⁵³ + 2 x² × 10"), "-1.122e-2653 + 2 x² × 10"},
		{English.Say("lab.rows", "count", 1), "1 row"}, {English.Say("lab.rows", "count", 2000), "2,000 rows"},
		{Korean.Say("lab.rows", "count", 1), "1행"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestNumbersCanBeDrawnAndReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sixDecimals := regexp.MustCompile(`\.\d{6}`)
	for range 2000 {
		x := random.NormFloat64() * math.Pow(10, 10*random.NormFloat64())
		for _, text := range []string{Number(x), Compact(x), Short(x)} {
			back, err := strconv.ParseFloat(Plain(text), 64)
			if err != nil || math.Abs(back/x-1) > 0.005 {
				t.Fatalf("%v is written %q and copied as %q", x, text, Plain(text))
			}
			for _, r := range text {
				if typeface.Regular.Glyph(r).Missing || typeface.Bold.Glyph(r).Missing {
					t.Fatalf("the font lacks %q", r)
				}
			}
		}
		if sixDecimals.MatchString(Compact(x) + " " + LogLikelihood(x)) {
			t.Fatalf("%v is read out as %s and %s", x, Compact(x), LogLikelihood(x))
		}
	}
}
