package homework

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/disk"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Extension is that of a hand-in.
const Extension = ".handin"

const (
	formatName = "likelihoodlab-handin"
	// version rises whenever an older release would misread what this one writes.
	version   = 1
	megabytes = 4
	maxBytes  = megabytes * 1_000_000
)

type savedWork struct {
	Format  string          `json:"format"`
	Version int             `json:"version"`
	Work    json.RawMessage `json:"work"`
	// Digest shows an edit made outside the app. It is no signature, since anyone can compute it.
	Digest string `json:"digest"`
}

func digest(work json.RawMessage) string {
	var compact bytes.Buffer
	_ = json.Compact(&compact, work) // it has been decoded or encoded as JSON
	sum := sha256.Sum256(compact.Bytes())
	return hex.EncodeToString(sum[:])
}

// IsHandIn reports whether the path is that of a hand-in, by its extension.
func IsHandIn(path string) bool { return strings.EqualFold(filepath.Ext(path), Extension) }

// FileName returns the name of the student's hand-in. It has only letters and digits of the ID, so that
// no ID can lead to another folder, and starts with a word, so that none names a device.
func (s Student) FileName() string {
	return "id-" + strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, s.ID) + Extension
}

// Save writes the work to a file, all of it or none.
func (w Work) Save(path string) error {
	work, err := json.Marshal(w)
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(savedWork{formatName, version, work, digest(work)})
	if err != nil {
		return err
	}
	if len(encoded) >= maxBytes {
		return i18n.NewError("homework.too_large", "limit", megabytes)
	}
	return disk.WriteBytes(path, append(encoded, '\n'))
}

// Open reads a hand-in, and reports whether it was edited outside the app. An error does not name the file.
func Open(path string) (w Work, edited bool, err error) {
	file, err := os.Open(path)
	if err != nil {
		return w, false, disk.Explain(err)
	}
	defer func() { _ = file.Close() }()
	return Read(file)
}

// Read is [Open] for a file's contents.
func Read(contents io.Reader) (w Work, edited bool, err error) {
	// An editor may have added a byte-order mark.
	text := transform.NewReader(contents, textunicode.BOMOverride(transform.Nop))
	encoded, err := io.ReadAll(io.LimitReader(text, maxBytes+1))
	switch {
	case err != nil:
		return w, false, disk.Explain(err)
	case len(encoded) > maxBytes:
		return w, false, i18n.NewError("homework.too_large", "limit", megabytes)
	case len(encoded) == 0:
		return w, false, i18n.NewError("homework.empty")
	}
	var file savedWork
	err = json.Unmarshal(encoded, &file)
	switch {
	case file.Format == formatName && file.Version > version:
		return w, false, i18n.NewError("homework.newer", "found", file.Version, "known", version)
	case file.Format == document.FormatName:
		return w, false, i18n.NewError("homework.is_document")
	case !bytes.Contains(encoded, []byte(formatName)) || err == nil && (file.Format != formatName || file.Version < 1):
		return w, false, i18n.NewError("homework.foreign")
	case err == nil:
		err = json.Unmarshal(file.Work, &w)
	}
	if err == nil {
		err = w.check()
	}
	if err != nil {
		return Work{}, false, i18n.NewError("homework.damaged", "cause", document.ExplainJSON(err))
	}
	return w, file.Digest != digest(file.Work), nil
}

func (w *Work) check() (err error) {
	for _, answer := range w.Answers {
		if utf8.RuneCountInString(answer.Typed) > MostTyped {
			return i18n.NewError("homework.long_answer", "most", MostTyped)
		}
	}
	const mostTitle = 200
	if title := []rune(w.Title); len(title) > mostTitle {
		w.Title = string(title[:mostTitle]) + "…"
	}
	w.Student, err = NewStudent(w.Student.Name, w.Student.ID)
	return err
}
