package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// tuneCollector lets a small folder finish with no collection at all, and
// keeps the heap of a large one close to what is in use.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	// Go starts at a goal of 4 MB, so the first collection comes at 64 MB.
	const untilFirstCollection, afterwards = 1600, 60
	debug.SetGCPercent(untilFirstCollection)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, afterwards)
}
