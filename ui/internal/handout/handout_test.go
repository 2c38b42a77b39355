package handout

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/vector/pdftest"
)

// With 3 heads in 8 tosses the estimate is 3/8 = 0.375, by hand.
const sample = `
title.en = "Week 1"
title.ko = "첫째 주"
experiment = "coin/likelihood"

[[step]]
id = "peak"
title.en = "Find the peak"
title.ko = "봉우리 찾기"
text.en = "A coin fell heads {k} times in {n}."
text.ko = "{n}번 중 앞면이 {k}번 나왔습니다."
set = { n = 8, k = 3, p = 0.9 }
show = ["figure.likelihood", "layer.curve", "control.n"]
reveal = ["layer.best"]
try.en = "What is the estimate?"
try.ko = "추정값은 얼마일까요?"
answer = "k/n"
within = 0.01
why.en = "Divide the heads by the tosses."
why.ko = "앞면 횟수를 던진 횟수로 나눕니다."

[[step]]
id = "more"
keep = true
title.en = "More tosses"
show = ["figure.likelihood", "control.k"]
try.en = "Is it above a half?"
options = [{ en = "Above", when = "k/n > 0.5" }, { en = "Below", when = "k/n < 0.5" }]

[[step]]
id = "own"
draw = [{ key = "n", from = "100", to = "9000" }]
title.en = "Your own coin"
text.en = "You have {n} tosses."
show = []
lines = [{ tex = 'n = \num{n}', en = "Count them" }]
`

func sampleLesson(t *testing.T) *lesson.Lesson {
	l, err := lesson.Parse("own", sample)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func read(t *testing.T, l *lesson.Lesson, options Options) []string {
	var file bytes.Buffer
	if err := Write(t.Context(), &file, l, options); err != nil {
		t.Fatal(err)
	}
	return pdftest.Pages(t, file.Bytes())
}

func TestOnlyTheTeachersCopyHasTheAnswers(t *testing.T) {
	for lang, words := range map[i18n.Language]struct{ both, answers []string }{
		i18n.English: {
			both: []string{
				"1. Find the peak", "A coin fell heads 3 times in 8.", "Tosses n: 8", "What is the estimate?",
				"Heads k: 3", "① Above ② Below", "Count them",
			},
			answers: []string{"The answer 0.375", "p̂ = 0.375", "Divide the heads", "The answer ② Below"},
		},
		i18n.Korean: {
			both:    []string{"첫째 주", "1. 봉우리 찾기", "8번 중 앞면이 3번 나왔습니다.", "추정값은 얼마일까요?"},
			answers: []string{"0.375", "앞면 횟수를 던진 횟수로 나눕니다."},
		},
	} {
		students := strings.Join(read(t, sampleLesson(t), Options{Lang: lang}), " ")
		teachers := strings.Join(read(t, sampleLesson(t), Options{Lang: lang, Answers: true}), " ")
		for _, want := range words.both {
			if !strings.Contains(students, want) || !strings.Contains(teachers, want) {
				t.Errorf("%q is not in both\n%s\n%s", want, students, teachers)
			}
		}
		for _, answer := range words.answers {
			if strings.Contains(students, answer) || !strings.Contains(teachers, answer) {
				t.Errorf("%q is not in the second alone\n%s\n%s", answer, students, teachers)
			}
		}
		if strings.Contains(students, "0.9") || strings.Contains(students, "0.375") {
			t.Errorf("a hidden value is in %s", students)
		}
	}
}

func TestTheSeedGivesTheNumbersThatTheWindowHas(t *testing.T) {
	l := sampleLesson(t)
	step, seen := l.Steps[2], map[string]bool{}
	for seed := range uint64(3) {
		start := &lesson.Reading{State: step.Start(step.Experiment.Opening(), i18n.English, seed)}
		want := step.Text.Fill(i18n.English, start)
		seen[want] = true
		text := strings.Join(read(t, l, Options{Lang: i18n.English, Seed: seed}), " ")
		if !strings.Contains(text, want) {
			t.Errorf("seed %d: %q is not in %s", seed, want, text)
		}
	}
	if len(seen) != 3 {
		t.Errorf("the seeds gave %v", seen)
	}
}

func TestLongTextFlowsOverPagesUnderAHeadingThatStaysText(t *testing.T) {
	const heading, count = `../*x* =1+1 (홍길동\`, 2500
	l := sampleLesson(t)
	var words []string
	for i := range count {
		words = append(words, fmt.Sprintf("w%dw", i))
	}
	l.Steps[0].Text.En = strings.Join(words, " ")
	pages := read(t, l, Options{Lang: i18n.English, Heading: heading})
	for i, page := range pages {
		if !strings.HasPrefix(page, heading) || !strings.HasSuffix(page, fmt.Sprintf("%d of %d", i+1, len(pages))) {
			t.Errorf("page %d is %q", i+1, page)
		}
	}
	rest := strings.Join(pages, " ")
	for _, word := range words {
		var found bool
		if _, rest, found = strings.Cut(rest, word); !found {
			t.Fatalf("%s is lost", word)
		}
	}
}

func TestRefusalAndCancellation(t *testing.T) {
	l := sampleLesson(t)
	err := Write(t.Context(), io.Discard, l, Options{Lang: i18n.English, Heading: strings.Repeat("가", 61)})
	if err == nil || !strings.Contains(i18n.English.Explain(err), "at most 60") {
		t.Errorf("a long heading: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	err = Write(ctx, io.Discard, l, Options{Lang: i18n.English, Progress: func(float64) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestEveryLessonFitsItsPages(t *testing.T) {
	for i, id := range lesson.IDs() {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			l, err := lesson.Find(id)
			if err != nil {
				t.Fatal(err)
			}
			options := Options{Lang: i18n.Languages[i%2], Answers: true, Seed: 1}
			pages, err := compose(t.Context(), l, options)
			if err != nil {
				t.Fatal(err)
			}
			for number, page := range pages {
				room := textHeight
				for _, b := range page {
					room -= b.gap + b.height
				}
				if room < 0 || len(page) == 0 {
					t.Errorf("page %d has %d blocks, and %.0f points to spare", number+1, len(page), room)
				}
			}
			if _, clipped := draw(pages, l, options); len(clipped) > 0 {
				t.Errorf("cut short: %q", clipped)
			}
		})
	}
}
