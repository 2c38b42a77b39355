package formula

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/typeface"
)

func mustTypeset(t *testing.T, lines ...string) Formula {
	t.Helper()
	f, err := Typeset(t.Context(), lines...)
	if err != nil {
		t.Fatalf("%.200q: %v", lines, err)
	}
	return f
}

func TestColoursNumbersBlocksAndAlignment(t *testing.T) {
	f := mustTypeset(t, `\guess{a \fit{b}} c`, "", `x &= \data{\num{n-k:2}}`, `\begin{cases} 1 & \& \end{cases}`)
	var got []figure.Role
	for _, m := range f[0][0].Marks {
		got = append(got, m.role())
	}
	if want := []figure.Role{figure.Guess, figure.Fit, figure.Ink}; !slices.Equal(got, want) {
		t.Errorf("roles %v, want %v", got, want)
	}
	// An italic x is 0.572 em wide in TeX's font.
	if len(f) != 2 || !slices.Equal(f.Slots(), []string{"n-k:2"}) || *f[1][0].Align != 572 || f[1][1].Align != nil {
		t.Errorf("%d blocks, slots %q, aligned at %v and %v", len(f), f.Slots(), *f[1][0].Align, f[1][1].Align)
	}
	if empty := mustTypeset(t, " "); empty != nil {
		t.Errorf("no TeX gives %v", empty)
	}
}

func TestTextIsDrawnWithTheAppsFont(t *testing.T) {
	for tex, font := range map[string]*typeface.Typeface{
		`\text{체중} x`: typeface.Regular, `체중 x`: typeface.Regular, `\textbf{체중} x`: typeface.Bold,
		`\mathbf{체중} x`: typeface.Bold, "\\text{\u110e\u1166\u110c\u116e\u11bc} x": typeface.Regular,
	} {
		marks := mustTypeset(t, tex)[0][0].Marks
		first, second := font.Glyph('체'), font.Glyph('중')
		if len(marks) != 3 || marks[0].outline != &first.Outline || marks[1].outline != &second.Outline {
			t.Fatalf("%s: %+v", tex, marks)
		}
		want := float64(first.Advance+second.Advance) * textSize * em
		if math.Abs(float64(marks[2].X)-want) > 2 {
			t.Errorf("%s: x stands at %v, want %v", tex, marks[2].X, want)
		}
	}
}

func TestStretchedAndFramedThingsStayInside(t *testing.T) {
	tall := `\frac{\frac{a}{\frac{b}{c}}}{\dfrac{d}{\dfrac{e}{f}}}`
	for _, tex := range []string{
		`\left(` + tall + `\right)`, `\left\|` + tall + `\right\}`, `\sqrt{` + tall + `}`, `\boxed{x^2}`,
		`\overline{xyz} \underbrace{a+b+c+d}_{n} \xrightarrow{\text{a long way}}`, `\boldsymbol{\theta} \mathbb{R}`,
		`\begin{array}{|c|c|} \hline 1 & 2 \\ \hline 3 & 4 \\ \hline \end{array}`,
		`\begin{pmatrix} 1 \\ 2 \\ 3 \\ 4 \end{pmatrix}`, `\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}`,
	} {
		checkInside(t, tex, mustTypeset(t, tex).LayOut(nil))
	}
}

func TestMistakesAreExplained(t *testing.T) {
	for tex, want := range map[string]string{
		`\thta`: `The command \thta is not`, `\frac{a}`: `\frac lacks an argument`, `{a`: "Every { needs",
		`a}`: "Every { needs", `\left( a`: `Every \left needs`, `\begin{cases} a`: `Every \begin needs`,
		`\begin{nothing}`: `"nothing" is not`, `x^`: "^ and _ need", `x^a^b`: "two superscripts",
		`a & b & c`: "& cannot stand", `a # b`: "# cannot stand", `\left x`: `\left needs a bracket`,
		`\hspace{a}`: `\hspace needs a length`, `\text{$a}`: "Every $ needs", `a \over b \over c`: "cannot be read",
		`\guess`: `\guess lacks an argument`, `\sqrt[3`: "Every [ needs",
		// These are not offered.
		`\pmb{a}`:        `\pmb is not`,
		`\def\a{\a\a}\a`: `\def is not`, `\newcommand{\a}{b}`: `\newcommand is not`,
		`\require{html}`: `\require is not`,
		`\href{a}{b}`:    `\href is not`, `\mmlToken{mi}[style="x"]{a}`: `\mmlToken is not`, `a \tag{1}`: `\tag is not`,
		`\DeclareMathOperator{\log}{x}`:           `\DeclareMathOperator is not`,
		`\begin{alignat}{999999999}\end{alignat}`: `"alignat" is not`,
	} {
		_, err := Typeset(t.Context(), tex)
		if err == nil || !strings.Contains(err.Error(), want) || i18n.Korean.Explain(err) == err.Error() {
			t.Errorf("%s: got %v, want %s", tex, err, want)
		}
	}
	_, err := Typeset(t.Context(), "a", "", `\thta`)
	if got := i18n.Korean.Explain(err); !strings.HasPrefix(got, `3번째 줄: \thta 명령`) {
		t.Errorf("got %s", got)
	}
}

func nested(opening, closing string, depth int) string {
	return strings.Repeat(opening, depth) + "x" + strings.Repeat(closing, depth)
}

var huge = map[string][]string{
	"characters": {strings.Repeat("x", maxLength+1)},
	"lines":      slices.Repeat([]string{"x"}, maxLines+1),
	"symbols":    {strings.Repeat("x", maxLength)},
	"macros":     {strings.Repeat(`\LaTeX`, 900)},
	"groups":     {nested("{", "}", 2000)},
	"roots":      {nested(`\sqrt{`, "}", 2000)},
	"rule":       {`\rule{99999em}{99999em}`},
	"bracket":    {`\left(\rule{1em}{99999em}\right)`},
	"space":      {`a\hspace{` + strings.Repeat("9", 400) + `em}b`},
}

func TestHugeTeXIsRefusedByItsSize(t *testing.T) {
	for name, lines := range huge {
		if _, err := Typeset(t.Context(), lines...); !errors.Is(err, errTooLarge) {
			t.Errorf("%s: %v", name, err)
		}
		if f := mustTypeset(t, `\text{`+name+`}`); len(f[0][0].Marks) != len(name) {
			t.Errorf("after %s the next formula has %d marks", name, len(f[0][0].Marks))
		}
	}
}

func TestTheTimeLimitStopsTheScriptAndIsNotRemembered(t *testing.T) {
	hurried, lines := newTypesetter(time.Nanosecond), []string{strings.Repeat("x+", 100) + "x"}
	if _, err := hurried.formula(t.Context(), lines); !errors.Is(err, errTooSlow) {
		t.Fatal(err)
	}
	hurried.limit = time.Hour
	if f, err := hurried.formula(t.Context(), lines); err != nil || len(f[0][0].Marks) != 201 {
		t.Fatal(err)
	}
}

func TestWaitingCanBeCancelledAndKnownLinesDoNotWait(t *testing.T) {
	known := mustTypeset(t, "k")
	script := <-shared.idle
	defer func() { shared.idle <- script }()
	if again := mustTypeset(t, "k"); !reflect.DeepEqual(again, known) {
		t.Error("a remembered line has changed")
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if _, err := Typeset(ctx, "never seen"); !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
}

func TestManyGoroutines(t *testing.T) {
	var group sync.WaitGroup
	for i := range 12 {
		group.Go(func() {
			digits := strings.Repeat("8", 1+i%4)
			ctx, cancel := context.WithTimeout(t.Context(), time.Duration(i)*time.Millisecond)
			defer cancel()
			_, _ = Typeset(ctx, digits+"9")
			if f, err := Typeset(t.Context(), digits); err != nil || len(f[0][0].Marks) != len(digits) {
				t.Errorf("%s: %v", digits, err)
			}
		})
	}
	group.Wait()
}

func BenchmarkTypeset(b *testing.B) {
	b.Run("start", func(b *testing.B) {
		for b.Loop() {
			_, _ = startMathJax()
		}
	})
	b.Run("model", func(b *testing.B) {
		timeTypesetting(b, `\data{\text{dist}} \sim \operatorname{normal}\left(a + b \cdot \data{x},\ \sigma\right)`)
	})
	for name, lines := range huge {
		b.Run("refuse "+name, func(b *testing.B) { timeTypesetting(b, lines...) })
	}
}

func timeTypesetting(b *testing.B, lines ...string) {
	_, _ = Typeset(b.Context(), "x")
	for b.Loop() {
		clear(shared.cache)
		_, _ = Typeset(b.Context(), lines...)
	}
}
