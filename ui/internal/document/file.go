package document

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/disk"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Extension is that of a saved document.
const Extension = ".likelihood"

const (
	megabyte = 1_000_000
	maxBytes = 500 * megabyte
)

// IsSaved reports whether the path is that of a saved document, by its extension.
func IsSaved(path string) bool { return strings.EqualFold(filepath.Ext(path), Extension) }

// Open reads a saved document, and returns it with the stamp of its file.
func Open(path string) (Document, disk.Stamp, error) {
	name := filepath.Base(path)
	file, err := os.Open(path)
	if err != nil {
		return Document{}, "", unreadable(name, err)
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err == nil && info.Size() > maxBytes {
		return Document{}, "", unreadable(name, errTooLarge)
	}
	stamper := disk.NewStamper()
	d, err := Read(name, io.TeeReader(file, stamper))
	return d, stamper.Stamp(), err
}

// Read checks and reads a file's contents. The name is only for messages.
func Read(name string, contents io.Reader) (Document, error) {
	// An editor may have added a byte-order mark.
	text := transform.NewReader(contents, unicode.BOMOverride(transform.Nop))
	var encoded limitedBuffer
	if _, err := io.Copy(&encoded, text); err != nil {
		return Document{}, unreadable(name, err)
	}
	return DecodeWith(name, encoded.buffer.Bytes(), inline{})
}

func unreadable(name string, cause error) error {
	return i18n.NewError("document.unreadable", "file", name, "cause", disk.Explain(cause))
}

// Save writes the document to a file, all of it or none, and returns the file's stamp.
func (d Document) Save(path string) (disk.Stamp, error) {
	encoded, err := d.Encode()
	if err != nil {
		return "", err
	}
	if len(encoded) > maxBytes {
		return "", i18n.NewError("document.too_much", "limit", maxBytes/megabyte)
	}
	stamper := disk.NewStamper()
	_, _ = stamper.Write(encoded) // a hash takes anything
	return stamper.Stamp(), disk.WriteBytes(path, encoded)
}

var (
	errTooLarge    = i18n.NewError("document.too_large", "limit", maxBytes/megabyte)
	errTooManyRows = i18n.NewError("document.too_many_rows", "limit", table.MaxRows)
	errNotText     = i18n.NewError("document.not_text")
)

// limitedBuffer gathers JSON, and refuses it as soon as it is past a limit. That is long before a
// decoder would, and holds for a pipe, which has no size.
type limitedBuffer struct {
	buffer            bytes.Buffer
	inString, escaped bool
	// commas counts those since a list last began or ended.
	commas int
}

func (b *limitedBuffer) Write(p []byte) (int, error) {
	if b.buffer.Len()+len(p) > maxBytes {
		return 0, errTooLarge
	}
	for _, c := range p {
		switch {
		case c == 0:
			return 0, errNotText
		case b.escaped:
			b.escaped = false
		case c == '"':
			b.inString = !b.inString
		case b.inString:
			b.escaped = c == '\\'
		case c == '[' || c == ']':
			b.commas = 0
		case c == ',':
			b.commas++
			if b.commas >= table.MaxRows {
				return 0, errTooManyRows
			}
		}
	}
	return b.buffer.Write(p)
}
