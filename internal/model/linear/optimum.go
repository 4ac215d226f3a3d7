package linear

import (
	"cmp"
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"downhill/internal/descent"
	"downhill/internal/descent/loss"
	"downhill/internal/model"
)

// solve finds the exact minimiser without descent, or the rows that rule one out.
func (r *Regression) solve(ctx context.Context, x [][]float64) {
	if r.Loss.Solver == loss.Newton {
		var along []float64
		if along, r.separable, r.fit.Lowest = r.basis.round(ctx, r.Train, r.L2).minimiseByNewton(ctx, r.Loss); along != nil {
			r.setBest(r.coefficientsAt(along))
			r.spectrum = r.curvatureAt(ctx, r.best.Params)
		}
		return
	}
	coefficients := r.coefficientsAt(r.basis.leastSquares)
	// A large table is spared the polish unless it has digits to regain.
	if r.Rows()*r.Size() < 20_000 || r.basis.condition > 1e6 {
		r.polish(ctx, coefficients, x)
	}
	// An exact fit is the best under every loss.
	if r.setBest(coefficients); r.Loss.Solver == loss.InteriorPoint && r.best.Loss > 0 {
		r.setBest(r.coefficientsAt(r.basis.round(ctx, r.Train, r.L2).minimiseRobustLoss(ctx, r.basis.leastSquares, r.Loss, r.Unit)))
	}
}

func (r *Regression) coefficientsAt(along []float64) []float64 {
	return r.Coefficients(r.basis.nearest(r.basis.params(along), make([]float64, r.Size())))
}

// setBest clears what rounding leaves of an exact 0, which would be shown as 3×10⁻¹⁷ or as a loss of 7×10⁻³¹.
func (r *Regression) setBest(coefficients []float64) {
	terms := 0.0
	for j, value := range coefficients {
		term := math.Abs(value) * math.Hypot(r.ownMean(j), r.Deviations[j]*r.Spread[j])
		if terms += term; term < 1e-13*r.Unit {
			coefficients[j] = 0
		}
	}
	params := r.params(coefficients)
	r.best, r.bestCoefficients = &descent.Point{Params: params, Loss: r.Objective()(params, nil)}, coefficients
	rounding, _ := r.Loss.Row(1e-13*r.Unit+min(1e-15*terms, 1e-7*r.Unit), 0)
	if !r.Loss.Classifies() && r.best.Loss <= rounding {
		r.best.Loss = 0
	}
	r.fit.Lowest = r.best.Loss
}

// ownMean is the mean of a training column in the data's own units.
func (r *Regression) ownMean(j int) float64 { return r.Shift[j] + r.Spread[j]*r.Means[j] }

// BestCoefficients is Best in the data's own units, with more digits than Coefficients can recover. It may be nil.
func (r *Regression) BestCoefficients() []float64 { return r.bestCoefficients }

// curvature is the spectrum of weight·XᵀX/n plus the penalty.
func (r *Regression) curvature(columns [][]float64, weight float64) *model.Spectrum {
	weight = cmp.Or(weight, 1) // a corner has no curvature; the squared loss's still tells the valley's shape
	height := len(columns[0])
	root := mat.NewDense(height+r.Size(), r.Size(), nil)
	for j, column := range columns {
		for i, value := range column {
			root.Set(i, j, value*math.Sqrt(weight/float64(r.Rows())))
		}
		if j >= r.Intercepts() {
			root.Set(height+j, j, math.Sqrt(r.L2))
		}
	}
	return spectrumOfRoot(root, r.Size()-len(r.basis.idle))
}

// curvatureAt weighs each row by its own ∂²ℓ/∂z².
func (r *Regression) curvatureAt(ctx context.Context, params []float64) *model.Spectrum {
	weights := r.rowCurvatures(r.Train, params)
	for i, curvature := range weights {
		weights[i] = math.Sqrt(curvature)
	}
	weighted := compress(ctx, r.Train.Columns, func(part []float64, _, from int) { floats.Mul(part, weights[from:][:len(part)]) })
	return cmp.Or(r.curvature(weighted, 1), r.bound)
}

// spectrumOfRoot finds the spectrum of rootᵀ·root without forming it, which would lose half the digits.
func spectrumOfRoot(root mat.Matrix, rank int) *model.Spectrum {
	var svd mat.SVD
	if !svd.Factorize(root, mat.SVDThinV) {
		return nil
	}
	var v mat.Dense
	svd.VTo(&v)
	spectrum := &model.Spectrum{}
	for k, singular := range svd.Values(nil) {
		if k < rank && singular*singular > 0 {
			spectrum.Values = append(spectrum.Values, singular*singular)
			spectrum.Directions = append(spectrum.Directions, mat.Col(nil, k, &v))
		}
	}
	if len(spectrum.Values) == 0 {
		return nil
	}
	return spectrum
}
