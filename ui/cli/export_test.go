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

func TestOneFigureARunAndAHandout(t *testing.T) {
	folder := t.TempDir()
	write := func(name string, args ...string) (contents, message string) {
		var stderr bytes.Buffer
		Run(append(args, "-o", filepath.Join(folder, name)), &stderr, &stderr)
		file, _ := os.ReadFile(filepath.Join(folder, name))
		return string(file), stderr.String()
	}
	byName, _ := write("name.svg", "export", "coin/likelihood", "--figure", "likelihood")
	byNumber, _ := write("number.svg", "export", "coin/likelihood", "--figure", "2")
	alone := strings.Contains(byName, ">Likelihood: k") && !strings.Contains(byName, ">Probability: p")
	if byName != byNumber || !alone {
		t.Error("--figure did not draw the likelihood alone")
	}
	if film, message := write("run.gif", "export", "coin/prior", "--figure", "1"); !strings.HasPrefix(film, "GIF89a") {
		t.Errorf("no GIF: %s", message)
	}
	_, message := write("run.svg", "export", "coin/prior", "--frames")
	if _, err := os.Stat(filepath.Join(folder, "run-002.svg")); err != nil {
		t.Errorf("no frames: %s", message)
	}
	if pdf, message := write("a.pdf", "handout", "coin/prior", "--answers"); !strings.HasPrefix(pdf, "%PDF-") {
		t.Errorf("no handout: %s", message)
	}
	for cause, args := range map[string][]string{
		"1 distribution, 2 likelihood": {"b.png", "export", "coin/likelihood", "--figure", "3"},
		"has no player":                {"b.gif", "export", "coin/likelihood"},
		"needs no --frames":            {"b.gif", "export", "em/bound", "--frames"},
		"ends in .pdf":                 {"b.png", "handout", "coin/prior"},
		"coin/nothing":                 {"b.pdf", "handout", "coin/nothing"},
	} {
		if contents, message := write(args[0], args[1:]...); contents != "" || !strings.Contains(message, cause) {
			t.Errorf("%q: %s", args, message)
		}
	}
}
