package disk

import (
	"crypto/rand"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// A file is written under a temporary name between these two.
const partPrefix, partSuffix = ".likelihoodlab-", ".part"

// ownPrefix starts the temporary names of this computer, which may share a folder with others.
var ownPrefix = sync.OnceValue(func() string {
	host, _ := os.Hostname() // without one, the locks still guard
	return fmt.Sprintf("%s%08x-", partPrefix, crc32.ChecksumIEEE([]byte(host)))
})

func temporaryName() string { return ownPrefix() + rand.Text()[:10] + partSuffix }

const (
	// A writer holds its file for all but a moment at either end.
	unheldMoment = 5 * time.Second
	// Another computer's hold may not be seen from here.
	abandonedAfter = time.Hour
)

// RemoveLeftovers deletes the temporary files of writes that were killed.
func RemoveLeftovers(folder string) {
	entries, _ := os.ReadDir(folder) // the write itself will say what is wrong with the folder
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, partPrefix) || !strings.HasSuffix(name, partSuffix) || !entry.Type().IsRegular() {
			continue
		}
		patience := abandonedAfter
		if strings.HasPrefix(name, ownPrefix()) {
			patience = unheldMoment
		}
		info, err := entry.Info()
		if err == nil && time.Since(info.ModTime()) > patience {
			removeUnlessHeld(filepath.Join(folder, name))
		}
	}
}
