package formula

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

const (
	// maxLines and maxLength, in characters, bound a formula.
	maxLines  = 200
	maxLength = 30_000
	// maxDepth bounds the groups of a line that are inside one another. A typed model's limit is lower.
	maxDepth = 128
	// timeLimit is for all the lines of a formula together.
	timeLimit = 10 * time.Second
	// cacheLimit bounds the marks and the bytes of TeX that are kept. A full cache is emptied.
	cacheLimit = 200_000
)

var shared = newTypesetter(timeLimit)

// Typeset turns lines of TeX into a formula, as docs/lessons.md describes them. An empty line starts a
// new block, and no lines give nil. A mistake is an [i18n.Error].
//
// It is safe on any goroutine, but too slow for the window's: the first call starts MathJax.
// Lines are remembered, so that only those that have changed take time.
func Typeset(ctx context.Context, lines ...string) (Formula, error) {
	return shared.formula(ctx, lines)
}

type typesetter struct {
	limit time.Duration
	// idle holds the script while nobody uses it, or nil if it has to be started.
	idle chan *mathJax

	mu        sync.Mutex
	cache     map[string]result
	cacheSize int
}

type result struct {
	line line
	err  error
	// took is the time that the script needed, which is 0 for a remembered line.
	took time.Duration
}

func newTypesetter(limit time.Duration) *typesetter {
	t := &typesetter{limit: limit, idle: make(chan *mathJax, 1), cache: map[string]result{}}
	t.idle <- nil
	return t
}

func (t *typesetter) formula(ctx context.Context, lines []string) (Formula, error) {
	length := 0
	for _, tex := range lines {
		length += utf8.RuneCountInString(tex)
	}
	if len(lines) > maxLines || length > maxLength {
		return nil, errTooLarge
	}
	if slices.ContainsFunc(lines, plainlyTooLarge) {
		return nil, errTooLarge
	}
	var f Formula
	startsBlock, timeLeft := true, t.limit
	for i, tex := range lines {
		tex = strings.TrimSpace(tex)
		if tex == "" {
			startsBlock = true
			continue
		}
		set := t.line(ctx, tex, timeLeft)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case set.err != nil && len(lines) > 1:
			return nil, i18n.NewError("formula.on_line", "line", i+1, "cause", set.err)
		case set.err != nil:
			return nil, set.err
		case startsBlock:
			f = append(f, nil)
		}
		f[len(f)-1] = append(f[len(f)-1], set.line)
		startsBlock = false
		timeLeft -= set.took
	}
	return f, nil
}

// line typesets one line. If the caller stops waiting, the line is still finished and remembered:
// that costs less than stopping the script and starting it again.
func (t *typesetter) line(ctx context.Context, tex string, limit time.Duration) result {
	if known, found := t.recall(tex); found {
		return known
	}
	if ctx.Err() != nil {
		return result{err: ctx.Err()}
	}
	done := make(chan result, 1)
	select {
	case script := <-t.idle:
		go func() { done <- t.run(script, tex, limit) }()
	case <-ctx.Done():
		return result{err: ctx.Err()}
	}
	select {
	case set := <-done:
		return set
	case <-ctx.Done():
		return result{err: ctx.Err()}
	}
}

// run typesets a line with the script, and hands the script back if it is still sound.
func (t *typesetter) run(script *mathJax, tex string, limit time.Duration) (set result) {
	defer func() {
		// No caller could contain a panic on this goroutine.
		if recover() != nil {
			script, set = nil, result{err: errUndrawable}
		}
		t.idle <- script
	}()
	if known, found := t.recall(tex); found {
		return known
	}
	if script == nil {
		script, set.err = startMathJax()
		if set.err != nil {
			return set
		}
	}
	start := time.Now()
	said, err := script.ask(markAlignment(norm.NFC.String(tex)), limit)
	switch {
	case err != nil:
		script, set.err = nil, err
	case said.Mistake != "":
		set.err = mistake(said.Mistake, said.Message)
	default:
		set.line, set.err = readLine(said.SVG)
	}
	// The machine may only have been busy.
	if !errors.Is(set.err, errTooSlow) {
		t.remember(tex, set)
	}
	set.took = time.Since(start)
	return set
}

func (t *typesetter) recall(tex string) (result, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	known, found := t.cache[tex]
	return known, found
}

func (t *typesetter) remember(tex string, set result) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.cacheSize > cacheLimit {
		clear(t.cache)
		t.cacheSize = 0
	}
	t.cache[tex] = set
	t.cacheSize += len(tex) + len(set.line.Marks)
}

var token = regexp.MustCompile(`\\[a-zA-Z]+|\\.|\S`)

// nesting returns 1 for a token that opens a group, -1 for one that closes it, and otherwise 0.
func nesting(token string) int {
	switch token {
	case "{", `\begin`, `\left`:
		return 1
	case "}", `\end`, `\right`:
		return -1
	}
	return 0
}

// plainlyTooLarge finds at once what the script would need seconds to refuse.
func plainlyTooLarge(tex string) bool {
	depth, parts := 0, 0
	for _, text := range token.FindAllString(tex, -1) {
		depth += nesting(text)
		if nesting(text) == 0 {
			parts++
		}
		if depth > maxDepth || parts > maxParts {
			return true
		}
	}
	return false
}

// markAlignment replaces the first & that belongs to no group or environment.
func markAlignment(tex string) string {
	depth := 0
	for _, span := range token.FindAllStringIndex(tex, -1) {
		text := tex[span[0]:span[1]]
		depth += nesting(text)
		if text == "&" && depth == 0 {
			return tex[:span[0]] + `\` + alignCommand + `{\rule{0em}{0em}}` + tex[span[1]:]
		}
	}
	return tex
}
