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

// watch is called before a wait, and its result after it. If the time runs out in between, it calls stop.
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

// WasStopped reports whether git has taken longer than its Patience.
func (g *Git) WasStopped() bool { return g.deadline.passed.Load() }
