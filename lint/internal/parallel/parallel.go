// Package parallel spreads independent jobs over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls job for every item and returns when all are done.
func Each[T any](items []T, job func(T)) {
	Times(len(items), func(i int) { job(items[i]) })
}

// Map returns what job gives for each item.
func Map[T, R any](items []T, job func(T) R) []R {
	results := make([]R, len(items))
	Times(len(items), func(i int) { results[i] = job(items[i]) })
	return results
}

// Times calls job with each number below count. A panic in a job is raised
// again in the caller, who can then recover from it.
func Times(count int, job func(int)) {
	var (
		next    atomic.Int64
		workers sync.WaitGroup
		first   sync.Once
		raise   func()
	)
	for range min(runtime.GOMAXPROCS(0), count) {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					first.Do(func() { raise = func() { panic(cause) } })
				}
			}()
			for i := next.Add(1) - 1; i < int64(count); i = next.Add(1) - 1 {
				job(int(i))
			}
		})
	}
	workers.Wait()
	if raise != nil {
		raise()
	}
}
