package facts

import (
	"math"
	"os"
	"path"
	"strings"
	"testing"

	"mnemolint/lint/internal/document"
	"mnemolint/lint/memory"
)

type sample struct {
	owner, path string
	many        bool
	// plain is set if a plain sign decides; weighed, if the weights do.
	plain, weighed bool
	signals        signals
}

// TestLeavingOwnersOut scores each owner's notes with weights fitted on the
// other owners'. MNEMOLINT_LABELLED names a directory with folders/OWNER+NAME/
// and labels.tsv, whose lines are a path below folders/, a tab, and "one" or "many".
func TestLeavingOwnersOut(t *testing.T) {
	root := os.Getenv("MNEMOLINT_LABELLED")
	if root == "" {
		t.Skip("MNEMOLINT_LABELLED is not set")
	}
	samples := readSamples(t, root)
	models := map[string]model{}
	var found, falseAlarms, many int
	for _, s := range samples {
		if _, fitted := models[s.owner]; !fitted {
			models[s.owner] = fit(samples, s.owner)
		}
		flagged := s.plain || s.weighed && models[s.owner].score(s.signals) >= threshold
		switch {
		case s.many:
			if many++; flagged {
				found++
			}
		case flagged:
			falseAlarms++
			t.Logf("false alarm: %s", s.path)
		}
	}
	precision, recall := float64(found)/float64(found+falseAlarms), float64(found)/float64(many)
	t.Logf("%d owners, %d notes: precision %.3f (%d of %d), recall %.3f (%d of %d)",
		len(models), len(samples), precision, found, found+falseAlarms, recall, found, many)
	t.Logf("fitted on all: %.2f", fit(samples, ""))
	if precision < 0.9 || recall < 0.7 {
		t.Error("the signals do not carry over to other owners")
	}
}

func readSamples(t *testing.T, root string) []sample {
	labels, err := os.ReadFile(path.Join(root, "labels.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	var samples []sample
	for line := range strings.Lines(string(labels)) {
		name, label, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if label != "one" && label != "many" {
			continue
		}
		var r reading
		r.read(document.Read(memory.ReadFile(os.DirFS(root), path.Join("folders", name))))
		owner, _, _ := strings.Cut(name, "+")
		samples = append(samples, sample{owner, name, label == "many", r.plainSigns().Starts != nil, r.maySprawl(), r.signals()})
	}
	return samples
}

// fit is logistic regression by gradient descent on standardised signals, with a ridge of 1.
func fit(samples []sample, leftOut string) model {
	var training []sample
	var mean, deviation signals
	for _, s := range samples {
		if s.owner != leftOut {
			training = append(training, s)
		}
	}
	n := float64(len(training))
	for j := range mean {
		for _, s := range training {
			mean[j] += s.signals[j] / n
			deviation[j] += s.signals[j] * s.signals[j] / n
		}
		deviation[j] = math.Sqrt(deviation[j] - mean[j]*mean[j])
	}
	var m model
	for range 3000 {
		var step model
		for _, s := range training {
			miss := 1 / (1 + math.Exp(-m.score(s.signals)))
			if s.many {
				miss--
			}
			step.bias += miss
			for j := range mean {
				step.weights[j] += miss * (s.signals[j] - mean[j]) / deviation[j]
			}
		}
		m.bias -= step.bias / n
		for j := range mean {
			change := (step.weights[j] + m.weights[j]*deviation[j]) / n / deviation[j]
			m.weights[j] -= change
			m.bias += change * mean[j]
		}
	}
	return m
}
