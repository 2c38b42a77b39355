package lesson

import (
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"math"
	"math/rand/v2"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// Hand-ins are marked by making a student's numbers again. So nothing in this file may change what a seed gives.

// Start returns the state in which the step begins, given the learner's. The seed chooses its fresh numbers.
func (s *Step) Start(current lab.State, lang i18n.Language, seed uint64) lab.State {
	start, _ := s.start(current, lang, seed) // Check tells of settings that cannot be made
	return start
}

func (s *Step) start(current lab.State, lang i18n.Language, seed uint64) (lab.State, error) {
	e, settings := s.Experiment, lab.Settings{}
	switch {
	case s.Screen != nil:
		current = *s.Screen
	case !s.Keep:
		current = e.Opening()
	}
	maps.Copy(settings, s.Set)
	if lang == i18n.Korean {
		maps.Copy(settings, s.SetKo)
	}
	if s.Reseed {
		settings["seed"] = float64(stream(seed, "seed").Uint32())
	}
	random := rand.New(rand.NewPCG(seed, 15))
	for _, draw := range s.Draw {
		sofar, err := e.Apply(current, settings)
		if err != nil {
			return current, err
		}
		if s.Screen != nil { // so that a student has the same n in every step that draws it alike
			random = stream(seed, draw.Key)
		}
		settings[draw.Key] = draw.value(&Reading{State: sofar}, random)
	}
	start, err := e.Apply(current, settings)
	if err != nil || s.Rows <= 0 || start.Data == nil {
		return start, err
	}
	if rows := start.Data.Rows(); rows < s.Rows {
		return start, i18n.NewError("lesson.fault.few_rows", "rows", rows, "wanted", s.Rows)
	}
	return e.Subsample(start, s.Rows, stream(seed, "rows")), nil
}

func (d Draw) value(r *Reading, random *rand.Rand) float64 {
	from, to, by := d.From.Value(r), d.To.Value(r), d.By
	if by <= 0 {
		by = 1
	}
	value := from + by*math.Floor(random.Float64()*(math.Floor((to-from)/by+tolerance)+1))
	return math.Round(value*1e9) / 1e9 // 0.3, and not 0.30000000000000004
}

func hash(text string) uint64 {
	sum := sha256.Sum256([]byte(text))
	return binary.BigEndian.Uint64(sum[:])
}

func stream(seed uint64, purpose string) *rand.Rand {
	return rand.New(rand.NewPCG(seed, hash(purpose)))
}

// FoldID returns a student's ID without what differs between two ways of typing it: case, width and spaces.
func FoldID(id string) string {
	return strings.Join(strings.Fields(cases.Fold().String(norm.NFKC.String(id))), "")
}

// SeedFor returns the seed of a student's numbers in the lesson.
func (l *Lesson) SeedFor(studentID string) uint64 { return hash(l.ID + "\n" + FoldID(studentID)) }
