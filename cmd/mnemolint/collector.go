package main

import (
	"os"
	"runtime/debug"
)

// ballast is never touched, so it takes no real memory. It counts towards the
// heap's goal, which lets a small folder finish with no collection at all.
var ballast []byte

const headroomPercent = 50

// tuneCollector keeps the heap of a large folder close to what is in use.
func tuneCollector() {
	const ballastSize = 24 << 20
	if os.Getenv("GOGC") == "" && ballast == nil {
		ballast = make([]byte, ballastSize)
		debug.SetGCPercent(headroomPercent)
	}
}

// loosenCollector lets parsing leave its garbage in memory that the rules will need anyway.
func loosenCollector() (restore func()) {
	if ballast == nil {
		return func() {}
	}
	debug.SetGCPercent(3 * headroomPercent)
	return func() { debug.SetGCPercent(headroomPercent) }
}
