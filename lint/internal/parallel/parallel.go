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

// Times calls job with each number below count. If a job panics, the panic is raised again in the caller.
func Times(count int, job func(int)) {
	var (
		next       atomic.Int64
		workers    sync.WaitGroup
		once       sync.Once
		raisePanic func()
	)
	work := func() {
		defer func() {
			cause := recover()
			if cause != nil {
				once.Do(func() { raisePanic = func() { panic(cause) } })
			}
		}()
		for {
			i := int(next.Add(1)) - 1
			if i >= count {
				return
			}
			job(i)
		}
	}
	// The caller works too, so a single job starts no goroutine.
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
	if raisePanic != nil {
		raisePanic()
	}
}
