package git

import (
	"sync/atomic"
	"time"
)

// deadline bounds the time for which a run waits for git.
type deadline struct {
	patience time.Duration
	// waited adds up the waits so far, in nanoseconds.
	waited atomic.Int64
	passed atomic.Bool
}

// watch starts timing a wait for git, and calls stop if the time limit is reached. Call the
// returned function when the wait ends.
func (d *deadline) watch(stop func()) (done func()) {
	if d == nil || d.patience == 0 {
		return func() {}
	}
	start := time.Now()
	timer := time.AfterFunc(d.patience-time.Duration(d.waited.Load()), func() {
		d.passed.Store(true)
		stop()
	})
	return func() {
		timer.Stop()
		d.waited.Add(int64(time.Since(start)))
	}
}

// WasStopped reports whether git was killed for exceeding Patience.
func (g *Git) WasStopped() bool { return g.deadline.passed.Load() }
