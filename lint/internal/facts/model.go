package facts

import "math"

// regression is a logistic regression: its bias, then a weight for each signal.
type regression []float64

func (m regression) chance(signals []float64) float64 {
	score := m[0]
	for i, signal := range signals {
		// The conversion forbids a fused multiply-add, which would differ between processors.
		score += float64(m[i+1] * signal)
	}
	return 1 / (1 + math.Exp(-score))
}

// model holds the parameters fitted to labelled notes.
type model struct {
	// turn says whether a note changes its subject at a passage, note whether it holds
	// several facts, and cut whether one of them starts at a passage.
	turn, note, cut regression
	// These are probability thresholds. A note is reported from doubtful on, or from turning on for a change of
	// subject. From sure on, verdicts were rarely wrong in training.
	turning, doubtful, sure float64
}

func (m *model) judge(r *reading) Verdict {
	if r.first >= len(r.passages) {
		return Verdict{}
	}
	verdict := r.plainSign().Verdict
	if !r.divides() {
		return verdict
	}
	at, turning := m.sharpestTurn(r)
	signals := r.signals(turning)
	chance := m.note.chance(signals[:])
	switch {
	// A procedure or an incident report is one fact, although its parts share few words.
	case signals[supporting] > mostlySupport && signals[containerName] == 0:
	case chance >= max(m.doubtful, verdict.Confidence) && r.length >= shortestWeighed:
		return Verdict{chance, r.evidence(&signals, at, turning >= m.turning)}
	case verdict.Confidence == 0 && turning >= m.turning:
		return Verdict{m.doubtful, r.turnEvidence(at)}
	}
	return verdict
}

const (
	// shortestWeighed is the length below which a note has too few words for statistics.
	shortestWeighed = 400
	mostlySupport   = 0.85
)

// divides reports whether there is any place at which a second fact could start.
func (r *reading) divides() bool {
	for i := r.first + 1; i < len(r.passages); i++ {
		if r.mayCutAt(i) {
			return true
		}
	}
	return false
}

func is(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func logOf(count int) float64 { return math.Log(float64(1 + count)) }
