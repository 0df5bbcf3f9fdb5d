package main

import (
	"os"
	"runtime/debug"
)

// ballast is never touched, so it takes no real memory. It counts towards the
// heap's goal, which lets a small folder finish with no collection at all.
var ballast []byte

// tuneCollector keeps the heap of a large folder close to what is in use.
func tuneCollector() {
	const headroomPercent, ballastSize = 60, 24 << 20
	if os.Getenv("GOGC") == "" && ballast == nil {
		ballast = make([]byte, ballastSize)
		debug.SetGCPercent(headroomPercent)
	}
}
