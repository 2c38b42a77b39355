package table

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Encodings lists the encodings to offer when text is not valid, the one that
// Korean Excel writes first. [Options.Encoding] also takes every name in the
// WHATWG Encoding Standard.
var Encodings = []string{"CP949", "UTF-8", "UTF-16LE", "Windows-1252", "Shift_JIS", "GB18030", "Big5"}

// codePages gives the standard's names for the Windows code pages that it lacks.
var codePages = map[string]string{"cp949": "euc-kr", "cp932": "shift_jis", "cp936": "gbk", "cp950": "big5"}

// Load returns the contents of a table's file, and refuses one above [MaxBytes]
// without reading it.
func Load(path string) ([]byte, error) { return load(path, MaxBytes) }

// LoadText is [Load] for plain text, with the limit [MaxTextBytes].
func LoadText(path string) ([]byte, error) { return load(path, MaxTextBytes) }

func load(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, unreadable(path, err)
	case info.IsDir():
		return nil, i18n.NewError("table.folder", "file", path)
	case info.Size() > int64(limit):
		return nil, tooLarge(displayName(path), limit)
	}
	return readAll(path, file, int(info.Size()), limit)
}

// ReadAll is [Load] or [LoadText] for a stream, such as standard input, with the limit in bytes.
func ReadAll(name string, stream io.Reader, limit int) ([]byte, error) {
	return readAll(name, stream, 0, limit)
}

// readAll holds the limit while reading, since a pipe has no size.
func readAll(path string, stream io.Reader, size, limit int) ([]byte, error) {
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(stream, int64(limit)+1)); err != nil {
		return nil, unreadable(path, err)
	}
	if data.Len() > limit {
		return nil, tooLarge(displayName(path), limit)
	}
	return data.Bytes(), nil
}

func unreadable(path string, err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return i18n.NewError("table.no_file", "file", path, "cause", err)
	case errors.Is(err, fs.ErrPermission):
		return i18n.NewError("table.no_permission", "file", path, "cause", err)
	}
	return i18n.NewError("table.unreadable", "file", path, "cause", err)
}

func tooLarge(file string, limit int) error {
	return i18n.NewError("table.too_large", "file", file, "limit", limit/megabyte)
}

// DecodeText returns plain text in composed form (NFC) with "\n" line ends. It
// refuses more than [MaxTextBytes]. The name is only for messages.
func DecodeText(name string, data []byte, encoding string) (string, error) {
	name = displayName(name)
	if len(data) > MaxTextBytes {
		return "", tooLarge(name, MaxTextBytes)
	}
	text, err := decode(name, data, encoding)
	return norm.NFC.String(text), err
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decode turns bytes into text with "\n" line ends. A byte-order mark decides,
// else the given encoding, else UTF-8.
func decode(file string, data []byte, encoding string) (string, error) {
	if encoding == "" {
		encoding = "UTF-8"
	}
	label := strings.ToLower(encoding)
	if standard, ok := codePages[label]; ok {
		label = standard
	}
	chosen, err := htmlindex.Get(label)
	if err != nil {
		return "", i18n.NewError("table.bad_encoding", "value", clip(encoding),
			"encodings", strings.Join(Encodings, ", "))
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(chosen.NewDecoder()), data)
	text := string(decoded)
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	at := firstInvalid(text, data)
	if err != nil || at >= 0 {
		line := 1 + strings.Count(text[:max(at, 0)], "\n")
		return "", i18n.NewError("table.invalid_text", "file", file, "encoding", strings.ToUpper(encoding),
			"row", strconv.Itoa(line), "cause", ErrEncoding)
	}
	return text, nil
}

// newDecodingReader serves XML that declares an encoding other than UTF-8.
func newDecodingReader(encoding string, input io.Reader) (io.Reader, error) {
	chosen, err := htmlindex.Get(encoding)
	if err != nil {
		return nil, err
	}
	return chosen.NewDecoder().Reader(input), nil
}

// firstInvalid returns where decoded text stops being text, or -1. Decoders write
// U+FFFD for what they cannot read, but valid UTF-8 may hold that character too.
func firstInvalid(text string, data []byte) int {
	if strings.Count(text, "\x00") > len(text)/4 {
		return strings.IndexByte(text, 0)
	}
	if utf8.Valid(data) && (bytes.Contains(data, []byte("\ufffd")) || !strings.Contains(text, "\ufffd")) {
		return -1
	}
	return strings.IndexRune(text, utf8.RuneError)
}
