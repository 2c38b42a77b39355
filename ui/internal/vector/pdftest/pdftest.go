// Package pdftest reads PDFs in tests with Poppler, which shares no code with the app.
package pdftest

import (
	"bytes"
	"image"
	"image/png"
	"os/exec"
	"strings"
	"testing"
)

func poppler(t testing.TB, pdf []byte, program string, args ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skip("this test needs Poppler's " + program)
	}
	var complaints bytes.Buffer
	command := exec.Command(program, args...)
	command.Stdin, command.Stderr = bytes.NewReader(pdf), &complaints
	output, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v %s", program, err, &complaints)
	}
	return output
}

// Pages returns the text of each page, with one space for each stretch of white space.
func Pages(t testing.TB, pdf []byte) []string {
	t.Helper()
	pages := strings.Split(strings.TrimSuffix(string(poppler(t, pdf, "pdftotext", "-layout", "-", "-")), "\f"), "\f")
	for i, page := range pages {
		pages[i] = strings.Join(strings.Fields(page), " ")
	}
	return pages
}

// Fonts returns pdffonts' line for each font.
func Fonts(t testing.TB, pdf []byte) []string {
	t.Helper()
	const headerLines = 2
	return strings.Split(strings.TrimSpace(string(poppler(t, pdf, "pdffonts", "-"))), "\n")[headerLines:]
}

// Picture returns the first page, so many pixels wide.
func Picture(t testing.TB, pdf []byte, width string) image.Image {
	t.Helper()
	file := poppler(t, pdf, "pdftoppm", "-png", "-singlefile", "-scale-to-x", width, "-scale-to-y", "-1", "-")
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}
