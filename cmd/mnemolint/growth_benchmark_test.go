//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
)

// BenchmarkGrowth runs commands on 1,000 and on 10,000 notes, and reports the time and the peak memory of each.
// Ten times the notes should cost at most fifteen times of either.
func BenchmarkGrowth(b *testing.B) {
	workloads := []struct {
		name string
		// prepare gets the folder ready, and returns the command to measure.
		prepare func(f benchFolder, notes int) string
	}{
		{"review", func(f benchFolder, notes int) string {
			f.run("review", "--accept", "memory")
			for i := range notes {
				f.writeNote(i, "glazed")
			}
			return "review memory"
		}},
		{"set", func(f benchFolder, notes int) string {
			return f.planForEach(notes, "{set: n%[1]d, description: Pot %[1]d, hook: shelf %[1]d}")
		}},
		{"retire", func(f benchFolder, notes int) string { return f.planForEach(notes, "retire: n%d") }},
		{"retire-from-hubs", func(f benchFolder, notes int) string {
			f.run("hub", "--fit", "memory")
			return f.planForEach(notes, "retire: n%d")
		}},
		{"undo-import", func(f benchFolder, _ int) string {
			write(f, f.root+"/copy/MEMORY.md", "")
			f.run("import", "memory", "--into", "copy")
			return "undo copy"
		}},
	}
	for _, workload := range workloads {
		for _, notes := range []int{1000, 10000} {
			b.Run(fmt.Sprintf("%s/%d", workload.name, notes), func(b *testing.B) {
				for b.Loop() {
					b.StopTimer()
					f := newBenchFolder(b, notes)
					command := workload.prepare(f, notes)
					resetPeakMemory(b)
					b.StartTimer()
					reportPeakMemory(b, f.run(strings.Fields(command)...))
				}
			})
		}
	}
}

// planForEach writes a plan with one step for each note, and returns the command that applies it.
func (f benchFolder) planForEach(notes int, step string) string {
	var plan strings.Builder
	plan.WriteString("version: 1\nsteps:\n")
	for i := range notes {
		fmt.Fprintf(&plan, "  - "+step+"\n", i)
	}
	write(f, f.root+"/plan.yaml", plan.String())
	return "apply plan.yaml memory"
}

// BenchmarkOversizedPlan refuses a plan of almost 16 MB that has too many steps.
func BenchmarkOversizedPlan(b *testing.B) {
	f := newBenchFolder(b, 1)
	write(b, f.root+"/plan.yaml", "version: 1\nsteps:\n"+strings.Repeat("- rm: n0\n", 1_700_000))
	resetPeakMemory(b)
	for b.Loop() {
		command := exec.Command("mnemolint", "apply", f.root+"/plan.yaml", f.root+"/memory")
		out, _ := command.CombinedOutput()
		if !strings.Contains(string(out), "steps") {
			b.Fatal(string(out))
		}
		reportPeakMemory(b, command.ProcessState)
	}
}

func reportPeakMemory(b *testing.B, process *os.ProcessState) {
	kilobytes := process.SysUsage().(*syscall.Rusage).Maxrss
	b.ReportMetric(float64(kilobytes)/1024, "peak-MB")
}

// resetPeakMemory lowers this process's own peak, which Linux would otherwise report for each child too.
func resetPeakMemory(b *testing.B) {
	debug.FreeOSMemory()
	err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
	if err != nil {
		b.Fatal(err)
	}
}
