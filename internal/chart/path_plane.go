package chart

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"downhill/internal/descent"
	"downhill/internal/experiment"
)

// PathPlane is the plane that holds most of some paths: through their mean, along their first two principal components.
type PathPlane struct {
	// Plane has the two distances along the plane as its parameters.
	*Plane
	// Share is the part of the steps' variance that lies in the plane.
	Share float64
	// IsCut tells that the steps of a run after its loss grew by BlownUp do not count. They would dwarf all others.
	IsCut bool

	origin     []float64
	directions [2][]float64
}

// BlownUp is a factor of the starting loss.
const BlownUp = 100

// PlaneLosses is about how many losses the picture of a PathPlane takes.
const PlaneLosses = 2 * planeGrid * planeGrid

const planeGrid, planeSamples = 45, 64

// NewPathPlane gives nil unless the runs, which descend the experiment's surface, have moved.
func NewPathPlane(e *experiment.Experiment, runs []*descent.Run) *PathPlane {
	p, ends := &PathPlane{}, make([]int, len(runs))
	var samples, weights []float64
	for i, run := range runs {
		ends[i] = run.Steps()
		if blown := slices.IndexFunc(run.Losses, func(loss float64) bool { return loss > BlownUp*run.Losses[0] }); blown > 0 {
			ends[i], p.IsCut = blown, true
		}
		steps := SampleSteps(run, ends[i], planeSamples/len(runs)+2)
		for k, step := range steps { // each stands for the steps that are nearest to it
			samples = append(samples, run.Params(step)...)
			weights = append(weights, max(1, float64(steps[min(k+1, len(steps)-1)]-steps[max(k-1, 0)])/2))
		}
	}
	if len(weights) < 2 || !p.orient(mat.NewDense(len(weights), e.Problem.Size(), samples), weights) {
		return nil
	}
	p.Plane = &Plane{Axes: []int{0, 1}, Anchor: []float64{0, 0}, Equal: true, problem: e.Problem, grid: planeGrid}
	if p.measure(runs, ends); !(p.Share > 0) {
		return nil
	}
	p.widen(1, 0.5*p.span(0))
	for k := range p.Window {
		p.widen(k, 1.4*p.span(k))
	}
	loss, sampled := e.Fitted.Sketch(p.origin)
	p.Sampled = sampled
	params := make([]float64, len(p.origin))
	p.loss = func(at []float64) float64 {
		floats.AddScaledTo(params, p.origin, at[0], p.directions[0])
		floats.AddScaled(params, at[1], p.directions[1])
		return loss(params)
	}
	return p
}

// orient puts the first sample at the top left, so that the picture does not flip from one rate to the next.
func (p *PathPlane) orient(samples *mat.Dense, weights []float64) (ok bool) {
	var components stat.PC
	var vectors mat.Dense
	count, size := samples.Dims()
	moves := mat.NewDense(count, size, nil) // from the start, so that a run that stays there has no rounding to spread
	moves.Apply(func(_, j int, value float64) float64 { return value - samples.At(0, j) }, samples)
	if reach := mat.Norm(moves, math.Inf(1)); size < 2 || !(reach > 0 && reach < 1e100) || !components.PrincipalComponents(moves, weights) {
		return false
	}
	components.VectorsTo(&vectors)
	for j := range size {
		p.origin = append(p.origin, samples.At(0, j)+stat.Mean(mat.Col(nil, j, moves), weights))
	}
	p.directions = [2][]float64{mat.Col(nil, 0, &vectors), mat.Col(nil, 1, &vectors)}
	across, up := p.project(samples.RawRowView(0))
	floats.Scale(math.Copysign(1, -across), p.directions[0])
	floats.Scale(math.Copysign(1, up), p.directions[1])
	return true
}

// measure finds the share and the window on every step that the runs have kept.
func (p *PathPlane) measure(runs []*descent.Run, ends []int) {
	var within, whole float64
	for i, run := range runs {
		for step := 0; step <= ends[i]; {
			across, up := p.project(run.Params(step))
			next, distance := run.NextKept(step+1), floats.Distance(run.Params(step), p.origin, 2)
			within += float64(next-step) * (across*across + up*up)
			whole += float64(next-step) * distance * distance
			p.include([]float64{across, up}, 0)
			step = next
		}
	}
	p.Share = min(1, within/whole)
}

func (p *PathPlane) project(params []float64) (across, up float64) {
	for j, value := range params {
		across += (value - p.origin[j]) * p.directions[0][j]
		up += (value - p.origin[j]) * p.directions[1][j]
	}
	return across, up
}

// Shadow is a run's path as it falls on the plane, with the run's own losses.
func (p *PathPlane) Shadow(run *descent.Run) Path {
	path := Path{Steps: drawnSteps(run, 500, nil)}
	for _, step := range path.Steps {
		across, up := p.project(run.Params(step))
		path.X, path.Y, path.Loss = append(path.X, across), append(path.Y, up), append(path.Loss, run.Losses[step])
	}
	return path
}
