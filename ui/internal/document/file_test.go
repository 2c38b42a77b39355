package document

import (
	"bytes"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

func decode(name string, contents []byte) (Document, error) {
	return Read(name, bytes.NewReader(contents))
}

func pixels(scene lab.Scene) []byte {
	view := render.Viewport{Width: 560, Height: 380, Scale: 1}
	return new(render.Screen).DrawBoard(scene.Figures, view, render.Overlay{}).Pix
}

func TestSavingAndOpeningGivesTheSameScene(t *testing.T) {
	for _, e := range catalog.All() {
		t.Run(e.ID, func(t *testing.T) {
			t.Parallel()
			random, s, cache := rand.New(rand.NewPCG(7, 8)), e.Opening(), &lab.Cache{Restarts: labtest.Restarts}
			for action := range 48 {
				// The scene before saving comes through a cache in use, as the window's does.
				scene, err := e.Scene(t.Context(), s, i18n.English, cache)
				if err != nil {
					t.Fatal(err)
				}
				if action%4 == 0 {
					encoded, err := New().Showing(e).With(s).Encode()
					if err != nil {
						t.Fatal(err)
					}
					opened, err := decode("saved", encoded)
					if err != nil {
						t.Fatal(err)
					}
					again := labtest.Scene(t, opened.Current, opened.State())
					sameNumbers := again.Summary() == scene.Summary() && reflect.DeepEqual(again.Facts, scene.Facts)
					if !sameNumbers || !bytes.Equal(pixels(again), pixels(scene)) {
						t.Fatalf("after %d actions, %v opens as\n%s and not as\n%s",
							action, s.Values, again.Summary(), scene.Summary())
					}
				}
				s = labtest.RandomChange(e, s, scene, random)
			}
		})
	}
}

func file(experiments string) string {
	return `{"format":"likelihoodlab","version":1,"current":"coin/likelihood","experiments":{` + experiments + `}}`
}

func squares(data string) string { return file(`"regression/squares":{"data":` + data + `}`) }

func version2(state, tables string) string {
	return `{"format":"likelihoodlab","version":2,"current":"coin/likelihood",` +
		`"experiments":{"regression/squares":` + state + `},"tables":[` + tables + `]}`
}

const oneColumn = `{"values":[1],"high":2}`

var badFiles = []struct{ contents, cause string }{
	{``, "cut short"},
	{`{"format":"likelihoodlab","ver`, "byte 30"},
	{`[1]`, "wrong kind"},
	{`{"version":1}`, "not a file saved by"},
	{`{"format":"likelihoodlab","version":3}`, "newer"},
	{`{"format":"likelihoodlab","version":3,"experiments":7}`, "newer"},
	{file(`"coin/dice":{}`), "coin/dice"},
	{file(`"coin/likelihood":{"values":{"p":1.5}}`), `"p"`},
	{file(`"coin/likelihood":{"values":{"n":2.5}}`), `"n"`},
	{file(`"coin/likelihood":{"values":{"n":5,"k":6}}`), `"k"`},
	{file(`"coin/likelihood":{"values":{"log":"yes"}}`), `"log"`},
	{file(`"coin/likelihood":{"values":{"colour":1}}`), `"colour"`},
	{file(`"coin/likelihood":{"step":-1}`), `"step"`},
	{file(`"coin/likelihood":{"seed":-1}`), "seed"},
	{squares(`null`), "columns"},
	{squares(`{"columns":[` + oneColumn + `,{"values":[1,2],"high":2}]}`), "columns"},
	{squares(`{"columns":[{"name":"dose","values":[1e99],"high":2},` + oneColumn + `]}`), "dose"},
	{squares(`{"columns":[` + oneColumn + `,` + oneColumn + `],"classes":["a"],"labels":[3]}`), "columns"},
	{version2(`{"data":{"table":0}}`, ``), "table"},
	{version2(`{"data":{"source":"moon"}}`, ``), "columns"},
	{version2(`{}`, `{}`), "cells"},
	{"\x00\x01", "not text"},
	{squares(`{"columns":[{"values":[` + strings.Repeat("1,", table.MaxRows) + `1]}]}`), "1,000,000 rows"},
}

func TestBadFilesNameTheCause(t *testing.T) {
	for _, bad := range badFiles {
		_, err := decode("class.likelihood", []byte(bad.contents))
		if err == nil || !strings.Contains(err.Error(), bad.cause) ||
			!strings.Contains(err.Error(), "class.likelihood") {
			t.Errorf("%.200s: got %v, want a message with %s", bad.contents, err, bad.cause)
		}
	}
}

// endless is a stream with no size and no end, like a device.
type endless struct {
	pattern string
	read    int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.pattern[(e.read+i)%len(e.pattern)]
	}
	e.read += len(p)
	return len(p), nil
}

func TestAnEndlessListIsRefusedAsSoonAsItIsTooLong(t *testing.T) {
	stream := &endless{pattern: "1,"}
	_, err := Read("pipe", stream)
	if err == nil || stream.read > 3*table.MaxRows {
		t.Errorf("after %d bytes: %v", stream.read, err)
	}
}

func TestANewDocumentHoldsNoExperiment(t *testing.T) {
	d := New()
	for _, e := range catalog.All() {
		d = d.Showing(e).With(e.Opening())
	}
	encoded, err := d.Encode()
	if err != nil || !bytes.Contains(encoded, []byte(`"experiments":{}`)) {
		t.Errorf("%s, %v", encoded, err)
	}
}

func TestAFileFromAnEditorOpens(t *testing.T) {
	d, err := decode("edited", []byte("\ufeff"+file("\r\n"+`"coin/likelihood":{"values":{"p":0.7}}`)))
	if err != nil {
		t.Fatal(err)
	}
	// 120 × 0.7⁷ × 0.3³
	labtest.Check(t, labtest.Scene(t, d.Current, d.State()), 1e-6, labtest.Facts{"likelihood": 0.266828})
}

// Whatever opens must also compute and draw.
func FuzzDecode(f *testing.F) {
	for _, bad := range badFiles {
		f.Add([]byte(bad.contents[:min(len(bad.contents), 1000)]))
	}
	for _, e := range catalog.All() {
		state := labtest.State(f, e, e.Presets[0].Set)
		encoded, _ := New().Showing(e).With(state).Encode()
		f.Add(encoded)
	}
	fixture, _ := os.ReadFile(version2Fixture)
	f.Add(fixture)
	f.Fuzz(func(t *testing.T, contents []byte) {
		d, err := decode("fuzzed", contents)
		if err != nil {
			if i18n.Korean.Explain(err) == "" {
				t.Error("a refusal without a message")
			}
			return
		}
		pixels(labtest.Scene(t, d.Current, d.State()))
	})
}
