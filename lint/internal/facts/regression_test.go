package facts

import (
	"math"
	"testing"
)

// example is one case for a regression to learn from.
type example struct {
	signals []float64
	yes     bool
	weight  float64
}

// regress fits by Newton's method. The ridge applies to the signals scaled to a deviation of one.
func regress(examples []example, ridge float64) regression {
	size := len(examples[0].signals) + 1
	mean := make([]float64, size)
	square := make([]float64, size)
	total := 0.0
	for _, e := range examples {
		total += e.weight
		for j, signal := range e.signals {
			mean[j+1] += e.weight * signal
			square[j+1] += e.weight * signal * signal
		}
	}
	m := make(regression, size)
	for range 12 {
		// Each row is one of the Hessian, followed by the gradient.
		system := make([][]float64, size)
		for j := range system {
			penalty := ridge*(square[j]/total-mean[j]*mean[j]/total/total) + 1e-6
			system[j] = make([]float64, size+1)
			system[j][j], system[j][size] = penalty, penalty*m[j]
		}
		x := make([]float64, size)
		for _, e := range examples {
			x[0] = 1
			copy(x[1:], e.signals)
			chance := m.chance(e.signals)
			for j, row := range system {
				for k, curvature := 0, e.weight*chance*(1-chance)*x[j]; k < size; k++ {
					row[k] += curvature * x[k]
				}
				row[size] += e.weight * (chance - is(e.yes)) * x[j]
			}
		}
		for j, step := range solve(system) {
			m[j] -= step
		}
	}
	return m
}

// solve is Gauss-Jordan elimination. A Hessian needs no pivoting.
func solve(system [][]float64) []float64 {
	for j, pivot := range system {
		for i, row := range system {
			factor := row[j] / pivot[j]
			if i != j {
				for k := range row {
					row[k] -= factor * pivot[k]
				}
			}
		}
	}
	solution := make([]float64, len(system))
	for j, row := range system {
		solution[j] = row[len(system)] / row[j]
	}
	return solution
}

func TestRegressionRecoversItsWeights(t *testing.T) {
	truth := regression{-1, 2, -0.5}
	var examples []example
	for i := range 25 {
		signals := []float64{float64(i%5) - 2, float64(i / 5)}
		examples = append(examples, example{signals, true, truth.chance(signals)},
			example{signals, false, 1 - truth.chance(signals)})
	}
	for j, weight := range regress(examples, 0) {
		if math.Abs(weight-truth[j]) > 1e-3 {
			t.Errorf("weight %d is %g, want %g", j, weight, truth[j])
		}
	}
}
