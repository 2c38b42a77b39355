package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
)

func TestListAndExportEveryExperiment(t *testing.T) {
	var ids, stderr bytes.Buffer
	if Run([]string{"list"}, &ids, &stderr) != 0 || len(strings.Fields(ids.String())) != len(catalog.All()) {
		t.Fatalf("list: %s%s", &ids, &stderr)
	}
	signatures := [][2]string{{"png", "\x89PNG"}, {"svg", "<?xml"}, {"PDF", "%PDF-"}}
	for i, id := range strings.Fields(ids.String()) {
		kind := signatures[i%len(signatures)]
		path := filepath.Join(t.TempDir(), "그림."+kind[0])
		status := Run(
			[]string{"export", id, "-o", path, "--lang", "ko", "--size", "print", "--preset", "1", "--readouts"}, &ids,
			&stderr)
		picture, _ := os.ReadFile(path)
		if status != 0 || len(picture) < 10_000 || !bytes.HasPrefix(picture, []byte(kind[1])) {
			t.Errorf("%s as %s: status %d, %d bytes, %s", id, kind[0], status, len(picture), &stderr)
		}
	}
}

func TestExportOfASavedFile(t *testing.T) {
	folder := t.TempDir()
	saved := filepath.Join(folder, "work.likelihood")
	if _, err := document.New().Save(saved); err != nil {
		t.Fatal(err)
	}
	export := func(args ...string) (picture []byte, message string) {
		var stderr bytes.Buffer
		path := filepath.Join(t.TempDir(), "figure.svg")
		Run(append([]string{"export", "-o", path}, args...), &stderr, &stderr)
		picture, _ = os.ReadFile(path)
		return picture, stderr.String()
	}
	fromFile, message := export(saved, "--experiment", "em/bound")
	if fromID, _ := export("em/bound"); len(fromFile) == 0 || !bytes.Equal(fromFile, fromID) {
		t.Errorf("the saved file draws differently: %s", message)
	}
	for cause, args := range map[string][]string{
		"em/nothing": {"em/nothing"}, "absent.likelihood": {"absent.likelihood"},
		".pdf":   {"em/bound", "-o", filepath.Join(folder, "a.jpg")},
		"poster": {"em/bound", "--size", "poster"}, "examples 1 to": {"em/bound", "--preset", "9"},
		"does not exist": {"em/bound", "-o", filepath.Join(folder, "no", "a.png")},
	} {
		if picture, message := export(args...); picture != nil || !strings.Contains(message, cause) {
			t.Errorf("%q: %s", args, message)
		}
	}
}
