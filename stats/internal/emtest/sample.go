package emtest

import (
	"encoding/csv"
	"io/fs"
	"slices"
	"strconv"
	"strings"
)

// Columns reads the named columns of a CSV file, without the rows that miss a value.
func Columns(files fs.FS, path string, names ...string) [][]float64 {
	records := Must(csv.NewReader(strings.NewReader(string(Must(fs.ReadFile(files, path))))).ReadAll())
	columns := make([][]float64, len(names))
	for _, record := range records[1:] {
		var values []float64
		for _, name := range names {
			if v, err := strconv.ParseFloat(record[slices.Index(records[0], name)], 64); err == nil {
				values = append(values, v)
			}
		}
		if len(values) == len(names) {
			for j, v := range values {
				columns[j] = append(columns[j], v)
			}
		}
	}
	return columns
}
