// Package network is a small neural network, and softmax regression, which is one with no hidden layer.
// Start reading at trace.go, which is backpropagation for one row. Block.go does the same for many rows at once.
package network

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"downhill/internal/model/linear"
)

// The limits of a network, besides model.MaxParams.
const (
	MaxLayers = 6 // hidden ones
	MaxUnits  = 16
)

// Plan is what a network adds to a linear model.
type Plan struct {
	// Hidden counts the units of each hidden layer.
	Hidden     []int
	Activation *Activation
	// Classes counts the scores of a softmax. With 0 there is one output, which the model's Loss judges.
	Classes int
}

// Layout is that of the network on so many inputs.
func (p Plan) Layout(inputs, biases int) Layout {
	return Layout{Sizes: slices.Concat([]int{inputs}, p.Hidden, []int{max(1, p.Classes)}), Biases: biases}
}

// Network is a Plan on a table.
type Network struct {
	*linear.Design
	Layout
	Activation *Activation
	Classes    int

	known known
}

// New prepares a table, given as one slice per feature. For a softmax, y is 0 … Classes − 1.
func New(ctx context.Context, x [][]float64, y []float64, m linear.Model, p Plan) (*Network, error) {
	design, err := linear.NewDesign(ctx, x, y, m)
	if err != nil {
		return nil, err
	}
	return On(design, p), nil
}

// On makes a network that shares rows already prepared.
func On(design *linear.Design, p Plan) *Network {
	n := &Network{Design: new(*design), Layout: p.Layout(len(design.Train.Inputs()), design.Intercepts()), Activation: p.Activation, Classes: p.Classes}
	fit := n.Fit()
	fit.Straight = n.Degree == 1 && !n.IsDeep()
	if n.Classes > 0 {
		n.Baseline = math.Log(float64(n.Classes))
		fit.Guess, fit.BestValidation = stat.Entropy(n.classShares()), n.Baseline
	}
	return n
}

// NeedsScaling implements model.Fitted. An activation bends at about 1, even where there is no intercept to compare a column with.
func (n *Network) NeedsScaling() bool {
	isOffScale := func(size float64) bool { return size > 10 || size > 0 && size < 0.1 }
	return n.Design.NeedsScaling() || n.IsDeep() && !n.Fit().Scaled && slices.ContainsFunc(n.Deviations, isOffScale)
}

// Resized is another network on the same rows.
func (n *Network) Resized(hidden []int, a *Activation) *Network {
	return On(n.Design, Plan{hidden, a, n.Classes})
}

func (n *Network) classShares() []float64 {
	shares := make([]float64, n.Classes)
	for _, class := range n.Train.Y {
		shares[int(class)]++
	}
	floats.Scale(1/float64(n.Rows()), shares)
	return shares
}
