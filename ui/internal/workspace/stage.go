package workspace

import (
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

const (
	// frameWait is how long the workspace waits for a scene, so that a quick one is
	// drawn in the same frame as the movement that caused it.
	frameWait = 8 * time.Millisecond
	// busyDelay is how long a computation may take before the window says so.
	busyDelay = 200 * time.Millisecond
)

// Stage has the scene on show, and computes the next. The last good one stays up meanwhile.
type Stage struct {
	tasks  *Tasks
	notify func(Change)
	worker *lab.Worker
	lang   i18n.Language

	// request is the latest, and pending says that result does not answer it yet.
	request lab.Request
	result  lab.Result
	pending bool
	// whenCurrent waits for that answer.
	whenCurrent func()
	// paused says that the player holds up the work in the background.
	paused bool

	busyTimer *time.Timer
	slow      bool
}

func newStage(tasks *Tasks, lang i18n.Language, notify func(Change), restarts int) *Stage {
	s := &Stage{tasks: tasks, lang: lang, notify: notify}
	s.worker = lab.NewWorker(func() { tasks.Later(s.take) }, restarts)
	return s
}

// Result returns the scene on show with what it answers. It is empty just after a change of experiment.
func (s *Stage) Result() lab.Result { return s.result }

// Scene returns the scene on show.
func (s *Stage) Scene() *lab.Scene { return &s.result.Scene }

// Pending reports whether the scene on show is out of date.
func (s *Stage) Pending() bool { return s.pending }

// Busy reports whether a newer or a fuller scene is to come.
func (s *Stage) Busy() bool { return s.pending || s.result.Scene.Unfinished && !s.paused }

// Slow reports whether it has been busy for long enough to say so.
func (s *Stage) Slow() bool { return s.slow }

// ShowEstimates says whether the scenes are to have their table of estimates.
func (s *Stage) ShowEstimates(wanted bool) {
	if s.request.Estimates == wanted {
		return
	}
	s.request.Estimates = wanted
	if s.request.Experiment != nil {
		s.ask(s.request.Experiment, s.request.State)
		s.take()
	}
}

// ask requests the scene of a state. [Stage.take] must follow.
func (s *Stage) ask(e *lab.Experiment, state lab.State) {
	if e != s.result.Experiment {
		s.result = lab.Result{}
	}
	if onlyStepped := s.result.State.AtStep(state.Step).Same(state); !onlyStepped {
		s.pause(false)
	}
	s.request.Experiment, s.request.State, s.request.Lang = e, state, s.lang
	s.pending, s.whenCurrent = true, nil
	s.worker.Ask(s.request, frameWait)
}

// take shows the newest scene, if there is one.
func (s *Stage) take() {
	defer s.watchBusy()
	result, ok := s.worker.Take()
	if !ok || result.Experiment != s.request.Experiment || result.Lang != s.lang {
		return
	}
	s.pending = !result.Current
	if result.Fault != nil {
		s.tasks.failed(result.Fault)
	} else {
		if result.Scene.Outdated && s.result.Scene.Figures != nil {
			result.Scene.KeepPicture(&s.result.Scene)
		}
		s.result = result
		s.notify(SceneChanged)
	}
	if waiting := s.whenCurrent; waiting != nil && !s.pending {
		s.whenCurrent = nil
		waiting()
	}
}

// pause holds the computation of further steps, or lets it go on.
func (s *Stage) pause(paused bool) {
	s.paused = paused
	s.worker.Pause(paused)
}

func (s *Stage) watchBusy() {
	switch {
	case s.Busy() && s.busyTimer == nil:
		s.busyTimer = time.AfterFunc(busyDelay, func() { s.tasks.Later(func() { s.setSlow(s.Busy()) }) })
	case !s.Busy() && s.busyTimer != nil:
		s.busyTimer.Stop()
		s.busyTimer = nil
		s.setSlow(false)
	}
}

func (s *Stage) setSlow(slow bool) {
	if s.slow != slow {
		s.slow = slow
		s.notify(MessagesChanged)
	}
}

func (s *Stage) close() {
	if s.busyTimer != nil {
		s.busyTimer.Stop()
	}
	s.worker.Close(closingTime)
}
