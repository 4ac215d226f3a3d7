//go:build !amd64

package kernel

// Other processors take the plain forms, so none of these is called.
var isWide, isWider = false, false

func wideProduct(Matrix, Weights, Matrix)                  {}
func wideAddDots([]float64, Matrix, Matrix)                {}
func squash([]float64, float64, float64, float64, float64) {}
func rectify([]float64)                                    {}
func timesHump([]float64, []float64, float64)              {}
func timesStep([]float64, []float64)                       {}
