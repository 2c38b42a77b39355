package table

import (
	"errors"
	"math"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// FuzzParse holds that any bytes give either a message or a table in which every
// row is used or reported as skipped, and every number is finite.
func FuzzParse(f *testing.F) {
	for i, seed := range []string{
		"x,y\n1,2\n3,NA\n", "Title\n\nx;y\nkg;(m)\n1,5;1.200\nTotal;3\n", "\"\",\"x\"\n\"1\",3.6\n", "  x   y\n1  2.5 a\n2 (3) b\n",
		"sep=|\n\"a\nb\"|１\r\n", "\xff\xfeH\x00\n\x00T\x00", "a\t2019\t2020\nb\t5%\t$1\n\n# note\n",
		string(makeWorkbook(f, sheet{"a", [][]any{{"x"}, {1.5}}})),
	} {
		f.Add([]byte(seed), uint8(0))
		f.Add([]byte(seed), uint8(37*i))
	}
	f.Fuzz(func(t *testing.T, data []byte, choice uint8) {
		explained := func(err error) bool {
			if _, ok := errors.AsType[*i18n.Error](err); err != nil && (!ok || i18n.Korean.Explain(err) == "") {
				t.Fatalf("not a message: %v", err)
			}
			return err != nil
		}
		table, err := Parse(t.Context(), "data", data, Options{
			Separator: append([]rune{0}, Separators...)[choice%6],
			Decimal:   []rune{0, '.', ','}[choice/6%3],
			HeaderRow: []int{0, NoHeader, 1, 2}[choice/18%4],
		}, nil)
		if explained(err) {
			return
		}
		for column := range min(len(table.Columns), 4) {
			_, err := table.Find(table.Cell(0, column))
			explained(err)
			if s, err := table.Select(nil, column); !explained(err) && len(s.Labels)+len(s.Skipped) != table.Rows() {
				t.Fatal("rows of labels were lost")
			}
			s, err := table.Select([]int{column}, NoLabel)
			if explained(err) {
				continue
			}
			if len(s.Numbers[0])+len(s.Skipped) != table.Rows() {
				t.Fatal("rows of numbers were lost")
			}
			for _, x := range s.Numbers[0] {
				if math.IsNaN(x) || math.IsInf(x, 0) {
					t.Fatalf("read %v", x)
				}
			}
		}
	})
}
