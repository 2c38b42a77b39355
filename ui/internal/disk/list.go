package disk

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Entry is a file or a folder within a folder.
type Entry struct {
	// Name is as it is shown. A Mac stores Hangul letter by letter, and Path keeps that.
	Name, Path string
	IsFolder   bool
}

// List returns a folder's folders and then its files, by name, without hidden ones and Office's locks.
func List(folder string) ([]Entry, error) {
	found, err := os.ReadDir(folder)
	if err != nil {
		return nil, Explain(err)
	}
	var folders, files []Entry
	for _, f := range found {
		if strings.HasPrefix(f.Name(), ".") || strings.HasPrefix(f.Name(), "~$") {
			continue
		}
		entry := Entry{Name: norm.NFC.String(f.Name()), Path: filepath.Join(folder, f.Name()), IsFolder: f.IsDir()}
		if !f.IsDir() && !f.Type().IsRegular() { // a link, or what OneDrive keeps in the cloud
			target, err := os.Stat(entry.Path)
			entry.IsFolder = err == nil && target.IsDir()
		}
		if entry.IsFolder {
			folders = append(folders, entry)
		} else {
			files = append(files, entry)
		}
	}
	byName := func(a, b Entry) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) }
	slices.SortStableFunc(folders, byName)
	slices.SortStableFunc(files, byName)
	return append(folders, files...), nil
}
