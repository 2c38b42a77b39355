package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

func pixels(scene lab.Scene) []byte {
	return new(render.Screen).DrawBoard(scene.Figures, render.Viewport{Width: 560, Height: 380, Scale: 1}, render.Overlay{}).Pix
}

func TestSavingAndOpeningGivesTheSameScene(t *testing.T) {
	for _, e := range catalog.All() {
		t.Run(e.ID, func(t *testing.T) {
			t.Parallel()
			random, s, cache := rand.New(rand.NewPCG(7, 8)), e.Opening(), &lab.Cache{}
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
					opened, err := Decode("saved", encoded)
					if err != nil {
						t.Fatal(err)
					}
					again := labtest.Scene(t, opened.Current, opened.State())
					if again.Summary() != scene.Summary() || !reflect.DeepEqual(again.Facts, scene.Facts) || !bytes.Equal(pixels(again), pixels(scene)) {
						t.Fatalf("after %d actions, %v opens as\n%s and not as\n%s", action, s.Values, again.Summary(), scene.Summary())
					}
				}
				s = labtest.RandomChange(e, s, scene, random)
			}
		})
	}
}

const fixture = "testdata/version-1.likelihood"

// Every value and every number of the fixture must survive, whatever later releases add.
func TestVersion1OpensWhole(t *testing.T) {
	d, err := Open(fixture)
	if err != nil {
		t.Fatal(err)
	}
	// The line through (1, 1), (2, 2) and (3, 9) is −4 + 4x, by hand.
	labtest.Check(t, labtest.Scene(t, d.Current, d.State()), 1e-9, labtest.Facts{"best_intercept": -4, "best_slope": 4})
	stored, _ := os.ReadFile(fixture)
	written, _ := d.Encode()
	var was, is map[string]any
	if err := errors.Join(json.Unmarshal(stored, &was), json.Unmarshal(written, &is)); err != nil {
		t.Fatal(err)
	}
	var compare func(path string, was, is any)
	compare = func(path string, was, is any) {
		fields, nested := was.(map[string]any)
		kept, _ := is.(map[string]any)
		for key, value := range fields {
			compare(path+"/"+key, value, kept[key])
		}
		if !nested && !reflect.DeepEqual(was, is) {
			t.Errorf("%s was %.80v and is %.80v", path, was, is)
		}
	}
	compare("", was["experiments"], is["experiments"])
}

func file(experiments string) string {
	return `{"format":"likelihoodlab","version":1,"current":"coin/likelihood","experiments":{` + experiments + `}}`
}

func squares(data string) string { return file(`"regression/squares":{"data":` + data + `}`) }

var badFiles = map[string]string{
	``:                                       "cut short",
	`{"format":"likelihoodlab","ver`:         "byte 30",
	`[1]`:                                    "wrong kind",
	`{"version":1}`:                          "not a file saved by",
	`{"format":"likelihoodlab","version":2}`: "newer",
	`{"format":"likelihoodlab","version":2,"experiments":7}`: "newer",
	file(`"coin/dice":{}`):                                                                                "coin/dice",
	file(`"coin/likelihood":{"values":{"p":1.5}}`):                                                        `"p"`,
	file(`"coin/likelihood":{"values":{"n":2.5}}`):                                                        `"n"`,
	file(`"coin/likelihood":{"values":{"n":5,"k":6}}`):                                                    `"k"`,
	file(`"coin/likelihood":{"values":{"log":"yes"}}`):                                                    `"log"`,
	file(`"coin/likelihood":{"values":{"colour":1}}`):                                                     `"colour"`,
	file(`"coin/likelihood":{"step":-1}`):                                                                 `"step"`,
	file(`"coin/likelihood":{"seed":-1}`):                                                                 "seed",
	squares(`null`):                                                                                       "columns",
	squares(`{"columns":[{"values":[1],"high":2},{"values":[1,2],"high":2}]}`):                            "columns",
	squares(`{"columns":[{"name":"dose","values":[1e99],"high":2},{"values":[1],"high":2}]}`):             "dose",
	squares(`{"columns":[{"values":[1],"high":2},{"values":[1],"high":2}],"classes":["a"],"labels":[3]}`): "columns",
}

func TestBadFilesNameTheCause(t *testing.T) {
	for contents, cause := range badFiles {
		if _, err := Decode("class.likelihood", []byte(contents)); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), "class.likelihood") {
			t.Errorf("%s: got %v, want a message with %s", contents, err, cause)
		}
	}
}

func TestAFileFromAnEditorOpens(t *testing.T) {
	d, err := Decode("edited", []byte("\ufeff"+file("\r\n"+`"coin/likelihood":{"values":{"p":0.7}}`)))
	if err != nil {
		t.Fatal(err)
	}
	labtest.Check(t, labtest.Scene(t, d.Current, d.State()), 1e-6, labtest.Facts{"likelihood": 0.266828}) // 120 × 0.7⁷ × 0.3³
}

func TestAFailedWriteKeepsTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "work.likelihood")
	if err := New().Save(path); err != nil {
		t.Fatal(err)
	}
	err := WriteFile(path, func(w io.Writer) error {
		_, _ = w.Write([]byte("half"))
		return io.ErrShortWrite
	})
	left, _ := os.ReadDir(filepath.Dir(path))
	if _, reopened := Open(path); err == nil || reopened != nil || len(left) != 1 {
		t.Errorf("write: %v; open: %v; files: %v", err, reopened, left)
	}
}

// Whatever opens must also compute and draw.
func FuzzDecode(f *testing.F) {
	for contents := range badFiles {
		f.Add([]byte(contents))
	}
	for _, e := range catalog.All() {
		state, _ := json.Marshal(e.Opening())
		f.Add([]byte(strings.Replace(file(`"`+e.ID+`":`+string(state)), "coin/likelihood", e.ID, 1)))
	}
	f.Fuzz(func(t *testing.T, contents []byte) {
		d, err := Decode("fuzzed", contents)
		if err != nil {
			if i18n.Korean.Explain(err) == "" {
				t.Error("a refusal without a message")
			}
			return
		}
		pixels(labtest.Scene(t, d.Current, d.State()))
	})
}
