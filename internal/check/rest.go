package check

import (
	"math"
	"slices"

	"downhill/internal/model"
	"downhill/internal/model/linear"
)

// moveTheMinimum are the differences that make a program descend another loss, whose minimum can be found exactly.
var moveTheMinimum = []Difference{Centred, MinMax, Penalty, NoIntercept, Standardised, SampleDeviation, PenaltyOverN, DefaultPenalty, PenalisedIntercept, NoSigmoid, Broadcast}

// problemOf is the problem that the program descends, without b if it has none. It is nil where that would cost too much.
func (m *imitator) problemOf(p *program) model.Problem {
	if !slices.ContainsFunc(moveTheMinimum, p.has) {
		return m.problem
	}
	return m.restated(p)
}

// findLowestLoss gives a loss that no parameters go below, with or without a penalty.
func (m *imitator) findLowestLoss() float64 {
	r := m.regression
	if r.L2 > 0 {
		unpenalised := *m.plain
		unpenalised.l2 = 0
		if r, _ = m.restated(&unpenalised).(*linear.Regression); r == nil {
			return 0
		}
	}
	return r.Fit().Lowest
}

func (m *imitator) restated(p *program) model.Problem {
	const mostCells = 200_000
	rows := m.regression.Train
	cost := linear.PreparationCost(rows.Len(), m.size, p.loss)
	if rows.Len()*m.size > mostCells || cost > m.budget/4 || p.broadcast && p.loss.Classifies() {
		return nil
	}
	m.budget -= cost
	var columns [][]float64
	for j := p.spared; j < m.size; j++ { // a b that is penalised is one more weight
		column := slices.Clone(rows.Columns[j])
		for i := 0; j > 0 && i < len(column); i++ {
			shift, spread := p.scaleOf(j)
			column[i] = (column[i] - shift) / spread
		}
		columns = append(columns, column)
	}
	r, err := linear.New(m.ctx, columns, m.targets(p), linear.Model{
		Loss: p.loss, Degree: 1, L2: p.l2, Scaling: linear.Unscaled, NoIntercept: p.spared == 0 || p.has(NoIntercept), Split: linear.AllTraining,
	})
	if err != nil {
		return nil
	}
	return r
}

// atRest finds the program at whose minimum the trace ends, if any. How it got there is not known.
func (s *search) atRest(t *trace) *guess {
	// A sound program may stop a little short. A bug or an unstated method is named only to many digits, and a bug where no sound one is near.
	const near, exact, clearlyNearer = 0.01, 1e-4, 10
	var found *guess
	nearest := near * clearlyNearer
	for p := range s.programs(0) {
		if p.has(Penalty) { // with so many to choose from, one is near by chance
			continue
		}
		g := &guess{trace: t, program: p, pacing: t.usualPacing(), noise: doubleNoise}
		if miss := s.missOfMinimum(g); miss*clearlyNearer < nearest && (miss < exact || !p.isUnstated()) {
			found, nearest = g, miss
		}
	}
	for p := range s.programs(1) {
		if found != nil || p.length > 1 || t.shows != Parameters {
			break
		}
		if g := (&guess{trace: t, program: p, pacing: t.usualPacing(), noise: doubleNoise}); p.bugs == 1 && !p.sharesItsRest() && s.missOfMinimum(g) < exact {
			return g
		}
	}
	return found
}

// sharesItsRest tells that another bug ends at the same point. A penalty takes weights that get b's gradient to 0, as broadcasting does.
func (p *program) sharesItsRest() bool { return p.l2 > 0 && (p.broadcast || p.has(NoX)) }

// missOfMinimum is the most that a value of the last point may be off the program's minimum, as a share of that.
func (s *search) missOfMinimum(g *guess) float64 {
	miss := math.Inf(1)
	if !within(g.differences, moveTheMinimum...) || g.shows == Parameters && g.has(NoIntercept) && g.last().Values[0] != 0 {
		return miss
	}
	problem := s.problemOf(g.program)
	if problem == nil || problem.Best() == nil {
		return miss
	}
	best := append(make([]float64, s.size-problem.Size()), problem.Best().Params...)
	minima := [][]float64{best}
	if s.regression != nil && problem == s.problem { // the scaling may have been undone
		minima = append(minima, s.regression.Coefficients(best))
	}
	for _, minimum := range minima {
		values, last, worst := s.printed(g, minimum), g.last(), 0.0
		for j, value := range values {
			share := 0.01
			if g.bugs > 0 { // a weight of 0 is the very sign of some
				share = 1
			}
			worst = max(worst, (math.Abs(last.Values[j]-value)+last.radius[j])/max(math.Abs(value), share*largest(values), 1e-3))
		}
		miss = min(miss, worst)
	}
	return miss
}
