package recovery

import (
	"crypto/rand"
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/disk"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// cellFiles is a [document.CellStore] with a file for each version of a table, so that
// a table is written once, and not again with every move of a slider.
type cellFiles struct {
	folder string
	// written names the file of each table on disk, and used those that the work now needs.
	written, used map[*table.Table]string
}

func (c *cellFiles) begin() {
	c.used = map[*table.Table]string{}
	if c.written == nil {
		c.written = map[*table.Table]string{}
	}
}

func (c *cellFiles) Put(cells *table.Table) (json.RawMessage, error) {
	name, known := c.written[cells]
	if !known {
		name = "table-" + rand.Text()[:12] + ".json"
		encoded, err := cells.MarshalJSON()
		if err != nil {
			return nil, err
		}
		if err := disk.WriteBytes(filepath.Join(c.folder, name), encoded); err != nil {
			return nil, err
		}
		c.written[cells] = name
	}
	c.used[cells] = name
	return json.Marshal(name)
}

func (c *cellFiles) Get(stored json.RawMessage) (*table.Table, error) {
	var name string
	if err := json.Unmarshal(stored, &name); err != nil {
		return nil, err
	}
	encoded, err := os.ReadFile(filepath.Join(c.folder, filepath.Base(name)))
	if err != nil {
		return nil, err
	}
	cells := &table.Table{}
	if err := cells.UnmarshalJSON(encoded); err != nil {
		return nil, err
	}
	c.written[cells] = name
	return cells, nil
}

// removeUnused deletes all that the work just written does not need.
func (c *cellFiles) removeUnused() {
	needed := map[string]bool{lockName: true, workName: true}
	for _, name := range c.used {
		needed[name] = true
	}
	c.written = c.used
	entries, _ := os.ReadDir(c.folder) // what stays is tried again after the next write
	for _, entry := range entries {
		if !needed[entry.Name()] {
			_ = os.Remove(filepath.Join(c.folder, entry.Name()))
		}
	}
}
