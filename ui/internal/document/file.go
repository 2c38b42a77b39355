package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
)

// Extension is that of a saved document. The format is described in docs/saved-files.md.
const Extension = ".likelihood"

const (
	formatName = "likelihoodlab"
	// version rises whenever an older release could not read what this one writes.
	version = 1
	// maxBytes leaves room for the largest data in every experiment at once.
	maxBytes = 500_000_000
)

type heading struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type contents struct {
	heading
	Current     string               `json:"current"`
	Experiments map[string]lab.State `json:"experiments"`
}

// IsSaved reports whether the path is that of a saved document, by its extension.
func IsSaved(path string) bool { return strings.EqualFold(filepath.Ext(path), Extension) }

// Encode returns the document as a file's contents. It holds every experiment, also
// those never shown, so that it looks the same whatever a later release opens with.
func (d Document) Encode() ([]byte, error) {
	file := contents{heading: heading{formatName, version}, Current: d.Current.ID, Experiments: map[string]lab.State{}}
	for _, e := range catalog.All() {
		file.Experiments[e.ID] = d.StateOf(e)
	}
	encoded, err := json.Marshal(file)
	return append(encoded, '\n'), err
}

// Decode reads and validates a file's contents. The name is only for messages.
func Decode(name string, encoded []byte) (Document, error) {
	damaged := func(cause error) (Document, error) {
		return Document{}, i18n.NewError("document.damaged", "file", name, "cause", cause)
	}
	// An editor may have added a byte-order mark.
	encoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), encoded)
	var head heading
	if err == nil {
		err = json.Unmarshal(encoded, &head)
	}
	switch {
	case err != nil:
		return damaged(explainJSON(err))
	case head.Format != formatName || head.Version < 1:
		return Document{}, i18n.NewError("document.foreign", "file", name)
	case head.Version > version:
		return Document{}, i18n.NewError("document.newer", "file", name, "found", head.Version, "known", version)
	}
	var file contents
	if err := json.Unmarshal(encoded, &file); err != nil {
		return damaged(explainJSON(err))
	}
	d := Document{states: map[*lab.Experiment]lab.State{}}
	for _, id := range slices.Sorted(maps.Keys(file.Experiments)) {
		e, err := catalog.Find(id)
		if err != nil {
			return damaged(i18n.NewError("document.unknown", "name", id))
		}
		if d.states[e], err = e.Restore(file.Experiments[id]); err != nil {
			return damaged(err)
		}
	}
	current, err := catalog.Find(file.Current)
	if err != nil {
		return damaged(i18n.NewError("document.unknown", "name", file.Current))
	}
	return d.Showing(current), nil
}

func explainJSON(err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return i18n.NewError("document.syntax", "offset", int(syntax.Offset))
	}
	if kind, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return i18n.NewError("document.type", "field", kind.Field)
	}
	return err
}

// Open reads a saved document.
func Open(path string) (Document, error) {
	name := filepath.Base(path)
	if info, err := os.Stat(path); err == nil && info.Size() > maxBytes {
		return Document{}, i18n.NewError("document.too_large", "file", name, "limit", maxBytes/1_000_000)
	}
	encoded, err := os.ReadFile(path)
	if err != nil {
		return Document{}, i18n.NewError("document.unreadable", "file", name, "cause", explainSystem(err))
	}
	return Decode(name, encoded)
}

// Save writes the document to a file, all of it or none.
func (d Document) Save(path string) error {
	return WriteFile(path, func(w io.Writer) error {
		encoded, err := d.Encode()
		if err == nil {
			_, err = w.Write(encoded)
		}
		return err
	})
}

// WriteFile replaces a file with what write produces. If anything fails, the old file stays.
func WriteFile(path string, write func(io.Writer) error) error {
	var buffer bytes.Buffer
	_, missing := os.Stat(path)
	err := write(&buffer)
	if err == nil {
		_, err = os.Stat(filepath.Dir(path))
	}
	if err == nil {
		err = atomic.WriteFile(path, &buffer)
	}
	if err != nil {
		return i18n.NewError("document.unwritable", "file", path, "cause", explainSystem(err))
	}
	if missing != nil {
		// A new file keeps the private mode of its temporary one. Not every file system has modes.
		_ = os.Chmod(path, 0o644)
	}
	return nil
}

func explainSystem(err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return i18n.NewError("document.missing")
	case errors.Is(err, fs.ErrPermission):
		return i18n.NewError("document.forbidden")
	}
	return err
}
