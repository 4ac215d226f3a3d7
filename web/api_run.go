package web

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"downhill/internal/chart"
	"downhill/internal/descent"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/model"
	"downhill/internal/number"
	"downhill/internal/random"
	"downhill/internal/tune"
)

// The reply has every step of a run of up to wholePathSteps. A network's run goes by steps × parameters instead.
const wholePathSteps, wholePathNumbers = 2000, 400_000

// bodies spares the garbage collector 100 KB a call.
var bodies = sync.Pool{New: func() any { return new([]byte) }}

const largestReused = 512 << 10

type runReply struct {
	Rows           int                `json:"rows"`
	Steps          int                `json:"steps"`
	Stopped        descent.Reason     `json:"stopped"`
	Verdict        diagnose.Verdict   `json:"verdict"`
	Findings       []diagnose.Finding `json:"findings"`
	ConvergedAt    *int               `json:"converged_at"`
	Coefficients   []float64          `json:"coefficients"`
	Optimum        *optimumReply      `json:"optimum"`
	AlphaLimit     *float64           `json:"alpha_limit"`
	AlphaLimitKind model.LimitKind    `json:"alpha_limit_kind,omitempty"`
	BestValidation *int               `json:"best_validation_step,omitempty"`
	TestLoss       *float64           `json:"test_loss,omitempty"`
	Accuracy       *float64           `json:"accuracy,omitempty"`
	Sharpness      json.RawMessage    `json:"sharpness,omitempty"`
	Fix            experiment.Changes `json:"fix"`
	At             json.RawMessage    `json:"at"`
}

type optimumReply struct {
	Coefficients []float64 `json:"coefficients"`
	Loss         float64   `json:"loss"`
}

func (s *server) apiRun(w http.ResponseWriter, r *http.Request) error {
	wish, err := experiment.ReadReplyOptions(r.URL.RawQuery)
	if err != nil {
		return err
	}
	o, err := s.run(r)
	if err != nil {
		return err
	}
	reply := describeRun(o)
	reply.Findings = o.Findings(r.Context())
	if wish.Fix {
		if reply.Fix, err = tune.FindFix(r.Context(), o); err != nil {
			return err
		}
	}
	if wish.Sharpness {
		if reply.Sharpness, err = sharpnessReply(r.Context(), o); err != nil {
			return err
		}
	}
	if err := r.Context().Err(); err != nil { // a finding may be missing
		return err
	}
	head, err := json.Marshal(reply)
	if err != nil {
		return err
	}
	// The path is nearly all of the reply, and encoding/json would take three times as long over it.
	const numberBytes, stepBytes = 25, 100
	steps := pathSteps(o, wish.EndsOnly)
	size := len(head) + len(steps)*(stepBytes+numberBytes*o.Problem.Size())
	if err := s.lab.Budget.Hold(r.Context(), "steps", int64(size)); err != nil {
		return err
	}
	reused := new([]byte)
	if size <= largestReused {
		reused, _ = bodies.Get().(*[]byte)
		defer bodies.Put(reused)
	}
	body := append(append(slices.Grow((*reused)[:0], size), head[:len(head)-1]...), `,"path":[`...)
	for _, step := range steps {
		body = append(appendStep(body, o.Run, step), ',')
	}
	body = append(body[:len(body)-1], "]}"...)
	writeEncoded(w, http.StatusOK, body)
	*reused = body
	return nil
}

func describeRun(o *experiment.Outcome) runReply {
	reply := runReply{Steps: o.Run.Steps(), Stopped: o.Run.Stopped, Verdict: o.Verdict, At: appendStep(nil, o.Run, o.At())}
	if o.Network == nil {
		reply.Coefficients = number.Clamped(o.Coefficients(o.Run.Last()))
	}
	if o.Source != nil {
		reply.Rows = len(o.Source.Y)
	}
	if o.Verdict == diagnose.Converged {
		reply.ConvergedAt = &o.Arrived
	}
	if best := o.Best(); best != nil {
		reply.Optimum = &optimumReply{best.Params, best.Loss}
		if o.Regression != nil {
			reply.Optimum.Coefficients = o.Regression.BestCoefficients()
		}
	}
	if o.Limit != nil {
		reply.AlphaLimit, reply.AlphaLimitKind = &o.Limit.Alpha, o.Limit.Kind
	}
	if o.Run.Validation != nil {
		reply.BestValidation = new(o.Run.BestValidation())
	}
	if o.Classifies() {
		reply.Accuracy = new(o.Fitted.Accuracy(o.Run.Params(o.At())))
	}
	if loss, shown := o.TestLoss(o.At()); shown {
		reply.TestLoss = &loss
	}
	return reply
}

// sharpnessReply is null where the Hessian is not finite.
func sharpnessReply(ctx context.Context, o *experiment.Outcome) (json.RawMessage, error) {
	value, err := o.Sharpness(ctx, o.At())
	if err != nil || !number.Finite(value) {
		return json.RawMessage("null"), err
	}
	return json.Marshal(value)
}

func pathSteps(o *experiment.Outcome, endsOnly bool) []int {
	switch steps := o.Run.Steps(); {
	case endsOnly:
		return slices.Compact([]int{0, steps})
	case o.Network == nil && steps > wholePathSteps, o.Network != nil && steps*o.Problem.Size() > wholePathNumbers:
		return chart.Thin(o.Run, 250, o.Display.Axes...)
	}
	return random.Sequence(o.Run.Steps() + 1)
}

func appendStep(body []byte, run *descent.Run, step int) []byte {
	body = strconv.AppendInt(append(body, `{"step":`...), int64(step), 10)
	body = append(body, `,"params":[`...)
	for _, value := range run.Params(step) {
		body = append(strconv.AppendFloat(body, value, 'g', -1, 64), ',')
	}
	body = strconv.AppendFloat(append(body[:len(body)-1], `],"loss":`...), run.Losses[step], 'g', -1, 64)
	if run.Validation != nil {
		body = strconv.AppendFloat(append(body, `,"validation_loss":`...), run.Validation[step], 'g', -1, 64)
	}
	return append(body, '}')
}
