// Package parallel spreads independent jobs over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls job for every item and returns when all are done. A panic in a
// job is raised again in the caller, who can then recover from it.
func Each[T any](items []T, job func(T)) {
	var (
		next    atomic.Int64
		workers sync.WaitGroup
		first   sync.Once
		raise   func()
	)
	for range min(runtime.GOMAXPROCS(0), len(items)) {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					first.Do(func() { raise = func() { panic(cause) } })
				}
			}()
			for i := next.Add(1) - 1; i < int64(len(items)); i = next.Add(1) - 1 {
				job(items[i])
			}
		})
	}
	workers.Wait()
	if raise != nil {
		raise()
	}
}
