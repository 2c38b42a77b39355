package table

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// open reads what the sheets of a workbook have in common.
func (w *workbook) open(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return w.damaged(err)
	}
	w.parts = map[string]*zip.File{}
	var unpacked uint64
	for _, part := range archive.File {
		unpacked += min(part.UncompressedSize64, maxUnpacked+1)
		if unpacked > maxUnpacked {
			return w.tooLargeUnpacked()
		}
		w.parts[partKey(part.Name)] = part
	}
	root, err := w.links("")
	if err != nil {
		return err
	}
	links, err := w.links(root["officeDocument"])
	if err != nil {
		return err
	}
	if err := w.readContents(root["officeDocument"], links); err != nil {
		return err
	}
	if err := w.readStyles(links["styles"]); err != nil {
		return err
	}
	return w.readSharedTexts(links["sharedStrings"])
}

func partKey(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

// element is an XML element that has just been opened.
type element struct {
	xml.StartElement
	decoder *xml.Decoder
}

func (e element) attribute(name string) string {
	for _, attribute := range e.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

func (e element) isSet(name string) bool {
	value := e.attribute(name)
	return value == "1" || value == "true"
}

// content is the text inside a cell or a shared string.
type content struct {
	text    string
	formula bool
}

// read reads to the element's end. The text is that of <v>, or of the runs <t>
// without their guides to pronunciation.
func (e element) read() (content, error) {
	var c content
	var text []byte
	inText := false
	for depth := 1; depth > 0; {
		token, err := e.decoder.Token()
		if err != nil {
			return c, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			name := token.Name.Local
			inText, c.formula = name == "v" || name == "t", c.formula || name == "f"
			if name != "rPh" {
				depth++
			} else if err := e.decoder.Skip(); err != nil {
				return c, err
			}
		case xml.EndElement:
			inText, depth = false, depth-1
		case xml.CharData:
			if inText {
				text = append(text, token...)
			}
		}
	}
	c.text = unescapeXLSX(string(text))
	return c, nil
}

var xlsxEscape = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// unescapeXLSX reads the characters that a workbook writes like _x000D_.
func unescapeXLSX(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return lineEnds.Replace(xlsxEscape.ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16)
		return string(rune(code))
	}))
}

// walk calls visit for each element of a part, to its very end. Any fault in the
// XML or in the archive is reported as damage.
func (w *workbook) walk(name string, visit func(element) error) error {
	part := w.parts[partKey(name)]
	if part == nil {
		return w.damaged(fs.ErrNotExist)
	}
	file, err := part.Open()
	if err != nil {
		return w.damaged(err)
	}
	defer func() { _ = file.Close() }()
	decoder := xml.NewDecoder(file)
	decoder.CharsetReader = newDecodingReader
	for count := 1; ; count++ {
		if count%checkEvery == 0 && w.ctx.Err() != nil {
			return w.ctx.Err()
		}
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if start, ok := token.(xml.StartElement); ok {
			err = visit(element{start, decoder})
		}
		if _, explained := errors.AsType[*i18n.Error](err); explained {
			return err
		}
		if err != nil {
			return w.damaged(err)
		}
	}
}

// links returns the paths of the parts to which a part refers, by their ID and by their type.
func (w *workbook) links(name string) (map[string]string, error) {
	folder, base := path.Split(name)
	links := map[string]string{}
	err := w.walk(folder+"_rels/"+base+".rels", func(e element) error {
		target := strings.ReplaceAll(e.attribute("Target"), `\`, "/")
		if !path.IsAbs(target) {
			target = path.Join(folder, target)
		}
		if e.Name.Local == "Relationship" {
			links[e.attribute("Id")], links[path.Base(e.attribute("Type"))] = target, target
		}
		return nil
	})
	return links, err
}

func (w *workbook) readContents(name string, links map[string]string) error {
	const days1900To1904 = 1462
	w.epoch = SpreadsheetDays
	err := w.walk(name, func(e element) error {
		switch e.Name.Local {
		case "sheet":
			hidden := strings.HasSuffix(strings.ToLower(e.attribute("state")), "hidden")
			w.sheets = append(w.sheets, sheetEntry{partKey(links[e.attribute("id")]), hidden})
			w.names = append(w.names, e.attribute("name"))
		case "workbookPr":
			if e.isSet("date1904") {
				w.epoch = SpreadsheetDays - days1900To1904
			}
		case "calcPr":
			w.recalculate = e.isSet("fullCalcOnLoad")
		}
		return nil
	})
	if err == nil && len(w.sheets) == 0 {
		return w.damaged(nil)
	}
	return err
}

func (w *workbook) readStyles(name string) error {
	if w.parts[partKey(name)] == nil {
		return nil
	}
	isDate := map[string]bool{}
	// The built-in formats of dates, with the East Asian ones.
	for id := range strings.FieldsSeq("14 15 16 17 22 27 28 29 30 31 34 35 36 50 51 52 53 54 55 56 57 58") {
		isDate[id] = true
	}
	section := ""
	return w.walk(name, func(e element) error {
		switch name := e.Name.Local; {
		case name == "numFmts" || name == "cellStyleXfs" || name == "cellXfs" || name == "dxfs":
			section = name
		case name == "numFmt" && section == "numFmts":
			isDate[e.attribute("numFmtId")] = showsDate(e.attribute("formatCode"))
		case name == "xf" && section == "cellXfs":
			w.dateStyles = append(w.dateStyles, isDate[e.attribute("numFmtId")])
		}
		return nil
	})
}

// formatLiteral matches the parts of a number format that are shown as they are, or not at all.
var formatLiteral = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].|g/표준|general|standard`)

// showsDate reports whether a number format shows a year, a day or a month's name.
func showsDate(code string) bool {
	code = formatLiteral.ReplaceAllString(strings.ToLower(code), "")
	return strings.ContainsAny(code, "yd") || strings.Contains(code, "mmm")
}

func (w *workbook) readSharedTexts(name string) error {
	if w.parts[partKey(name)] == nil {
		return nil
	}
	return w.walk(name, func(e element) error {
		if e.Name.Local != "si" {
			return nil
		}
		c, err := e.read()
		w.sharedTexts = append(w.sharedTexts, c.text)
		return err
	})
}
