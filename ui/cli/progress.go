package cli

import (
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/cheggaaa/pb/v3"
	"github.com/mattn/go-isatty"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// progressDelay is how long a fit may take before its progress is shown.
const progressDelay = 500 * time.Millisecond

const progressTemplate = `{{string . "text"}} {{if .Total}}{{bar . "[" "=" ">" " " "]"}} {{end}}{{etime .}}`

// progressLine is one line on a terminal that says how far a long fit has come. It is
// rubbed out when the fit ends. A nil progressLine shows nothing.
type progressLine struct {
	bar *pb.ProgressBar
	// delay starts the bar, and then closes shown.
	delay *time.Timer
	shown chan struct{}
}

// isTerminal reports whether w is a terminal on which a line can be redrawn.
func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return false
	}
	return isatty.IsTerminal(file.Fd()) || isatty.IsCygwinTerminal(file.Fd())
}

// startProgress shows the text and the time taken, once the delay has passed.
func startProgress(terminal io.Writer, text string, delay time.Duration) *progressLine {
	bar := pb.ProgressBarTemplate(progressTemplate).New(0)
	bar.Set(pb.Terminal, true).Set(pb.CleanOnFinish, true).Set(pb.TimeRound, time.Second).Set("text", text)
	bar.SetMaxWidth(78).SetWriter(terminal)
	line := &progressLine{bar: bar, shown: make(chan struct{})}
	line.delay = time.AfterFunc(delay, func() {
		bar.Start()
		close(line.shown)
	})
	return line
}

func (p *progressLine) stop() {
	if p == nil || p.delay.Stop() {
		return
	}
	<-p.shown
	p.bar.Finish()
}

// showWriting shows, on a terminal, the share of a file that is written. Stop must be called once.
func showWriting(stderr io.Writer, path string, lang i18n.Language) (progress func(share float64), stop func()) {
	if !isTerminal(stderr) {
		return func(float64) {}, func() {}
	}
	line := startProgress(stderr, printable(lang.Say("export.writing", "file", filepath.Base(path))), progressDelay)
	return func(share float64) { line.bar.SetTotal(100).SetCurrent(int64(100 * share)) }, line.stop
}

// timed starts the clock for --time and, on a terminal, the line of progress. It returns
// the function that stops both, which must be called once, before anything is printed.
func (j *job) timed() (stop func()) {
	start := time.Now()
	if j.onTerminal {
		j.line = startProgress(j.stderr, j.lang.Say("cli.progress.fitting"), progressDelay)
	}
	return func() {
		j.elapsed += time.Since(start)
		j.line.stop()
		j.line = nil
	}
}

// progress says how far the timed work has come, in the message with the given key and
// arguments. A total above 0 adds a bar. It may be called at every step, and from any
// goroutine: the message is written out only when the line is drawn.
func (j *job) progress(done, total int, key string, args ...any) {
	if j.line == nil {
		return
	}
	text := lazyText(func() string { return printable(j.lang.Say(key, args...)) })
	j.line.bar.SetTotal(int64(total)).SetCurrent(int64(done)).Set("text", text)
}

type lazyText func() string

func (text lazyText) String() string { return text() }
