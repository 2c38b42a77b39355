package table

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"
)

const longSheetName = "A name of more than thirty-one characters"

// workbookParts returns the parts of a workbook with the given settings and sheet.
// Style 1 is a built-in date, 2 a Korean one, and 3 a number with the unit "days".
func workbookParts(settings, sheet string) map[string]string {
	link := func(kind, target string) string {
		return fmt.Sprintf(`<Relationship Id="id-%s" Type="relationships/%s" Target="%s"/>`, kind, kind, target)
	}
	return map[string]string{
		"_rels/.rels": "<Relationships>" + link("officeDocument", "xl/workbook.xml") + "</Relationships>",
		"xl/_rels/workbook.xml.rels": "<Relationships>" + link("worksheet", "/xl/Sheet.xml") +
			link("styles", "styles.xml") + link("sharedStrings", "texts.xml") + "</Relationships>",
		"xl/workbook.xml": `<workbook>` + settings +
			`<sheets><sheet name="` + longSheetName + `" r:id="id-worksheet"/></sheets></workbook>`,
		"xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="yyyy&quot;년&quot; m&quot;월&quot;"/>
			<numFmt numFmtId="165" formatCode="[Red]0.0 &quot;days&quot;"/></numFmts>
			<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
			<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs>
			</styleSheet>`,
		"xl/texts.xml": `<sst><si><t>x</t></si>
			<si><r><t>a_x0020_</t></r><r><t>b</t></r><rPh><t>sound</t></rPh></si></sst>`,
		"xl/sheet.xml": "<worksheet>" + sheet + "</worksheet>",
	}
}

func zipped(t testing.TB, parts map[string]string) []byte {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, text := range parts {
		part, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := part.Write([]byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

// sheetOf returns a sheet with the header x, y. Each row has one of the cells, and its own number.
func sheetOf(cells ...string) string {
	rows := `<row><c t="s"><v>0</v></c><c t="inlineStr"><is><t>y</t></is></c></row>`
	for i, cell := range cells {
		rows += fmt.Sprintf(`<row r="%d">%s<c r="B%d"><v>%d</v></c></row>`, i+2, cell, i+2, i+2)
	}
	return "<sheetData>" + rows + "</sheetData>"
}

func parseSheet(t *testing.T, settings, sheet string) *Table {
	t.Helper()
	return parse(t, string(zipped(t, workbookParts(settings, sheet))), Options{})
}

func TestWorkbookCells(t *testing.T) {
	const recalculate = `<calcPr fullCalcOnLoad="1"/>`
	// Excel's documentation: 39448 is 2008-01-01, and the 1904 system counts 1,462 days fewer.
	for _, c := range []struct{ settings, cell, want string }{
		{"", `<c t="b"><v>1</v></c>`, "TRUE"},
		{"", `<c t="b"><v>0</v></c>`, "FALSE"},
		{"", `<c t="s"><v>1</v></c>`, "a b"},
		{"", `<c t="e"><f>1/0</f><v>#DIV/0!</v></c>`, "#DIV/0!"},
		{"", `<c><v>1.1000000000000001</v></c>`, "1.1"},
		{"", `<c s="1"><v>39448</v></c>`, "2008-01-01"},
		{"", `<c s="2"><v>39448.333333333336</v></c>`, "2008-01-01 08:00:00"},
		{"", `<c s="3"><v>39448</v></c>`, "39448"},
		{"", `<c t="d"><v>2008-01-01T00:00:00Z</v></c>`, "2008-01-01"},
		{`<workbookPr date1904="1"/>`, `<c s="1"><v>37986</v></c>`, "2008-01-01"},
		{"", `<c><f>B2*0</f><v>0</v></c>`, "0"},
		{"", `<c t="str"><f>""</f><v></v></c>`, ""},
		{"", `<c><f>B2*5</f><v/></c>`, uncalculated},
		{recalculate, `<c><f>B2*5</f><v>0</v></c>`, uncalculated},
		{recalculate, `<c><f>B2*5</f><v>10</v></c>`, "10"},
	} {
		table := parseSheet(t, c.settings, sheetOf(c.cell, c.cell))
		if got := table.Cell(0, 0); got != c.want || table.Rows() != 2 || table.Options.Sheet != longSheetName {
			t.Errorf("%s: %q in %d rows, want %q", c.cell, got, table.Rows(), c.want)
		}
	}
}

func TestWorkbookFaults(t *testing.T) {
	const one = `<c><v>1</v></c>`
	_, err := parseSheet(t, "", sheetOf(one, `<c s="1"><v>39448</v></c>`, one)).Select([]int{0}, NoLabel)
	wantMessage(t, err, "3", "2008-01-01")

	formulas := parseSheet(t, "", sheetOf(one, `<c><f>B3</f></c>`, one))
	_, asNumbers := formulas.Select([]int{0}, NoLabel)
	_, asLabels := formulas.Select(nil, 0)
	for _, err := range []error{asNumbers, asLabels} {
		if err == nil || !strings.Contains(err.Error(), "row 3") || !strings.Contains(err.Error(), "formula") {
			t.Errorf("got %v", err)
		}
	}

	whole := "<worksheet>" + sheetOf(one, one, one) + "</worksheet>"
	for _, sheet := range []string{
		sheetOf(one, `<c t="str"><v>R&D</v></c>`, one), sheetOf(one, `<c t="s"><v>2</v></c>`),
		whole[:strings.LastIndex(whole, "<row")], "",
	} {
		parts := workbookParts("", "")
		parts["xl/sheet.xml"] = sheet
		_, err := Parse(t.Context(), "book", zipped(t, parts), Options{}, nil)
		wantMessage(t, err, "book", ".xlsx")
	}
}

func TestMergedCellsAndHiddenRows(t *testing.T) {
	sheet := sheetOf(`<c t="s"><v>1</v></c>`, "", "", "") + `<mergeCells><mergeCell ref="A2:A4"/></mergeCells>`
	table := parseSheet(t, "", strings.Replace(sheet, `<row r="5"`, `<row hidden="1" r="5"`, 1))
	if got := picture(table); got != "x|y\na b|2\na b|3\na b|4\n|5" {
		t.Errorf("read %q", got)
	}
	wantDecisions(t, table, "row 5", "rows 3, 4")
}

func TestChosenRowsOfASheet(t *testing.T) {
	const one = `<c><v>1</v></c>`
	data := zipped(t, workbookParts("", sheetOf(one, one, one, one)))
	if got := picture(parse(t, string(data), Options{FirstRow: 3, LastRow: 4})); got != "x|y\n1|3\n1|4" {
		t.Errorf("read %q", got)
	}
}
