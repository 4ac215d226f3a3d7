package tune

import (
	"context"
	"fmt"
	"maps"
	"math"
	"strconv"

	"downhill/internal/descent/optim"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/model/linear"
	"downhill/internal/model/network"
	"downhill/internal/number"
	"downhill/internal/ration"
)

// This file holds what is particular to the fix of a network.

// fixNetwork offers nothing that leaves the user with a worse model than they have.
func (s *fixSearch) fixNetwork(ctx context.Context, o *experiment.Outcome) (Fix, error) {
	if o.Training.Overfits {
		return s.fixOverfitting(ctx, o)
	}
	fix, err := s.cureNetwork(ctx, o)
	if fix == nil || err != nil {
		return nil, err
	}
	after, err := endOf(ctx, o.Experiment, fix)
	validation := lastOf(o.Run.Validation)
	switch {
	case err != nil || after.loss > lossToBeat(o):
		return nil, i18n.UnlessRefused(err)
	case !after.overfits || after.validation <= validation:
		return fix, nil
	}
	return s.penalise(ctx, o.Experiment, fix, validation, validation)
}

func lastOf(losses []float64) float64 {
	if len(losses) == 0 {
		return 0
	}
	return losses[len(losses)-1]
}

// lossToBeat is the run's last loss and a little more. One that is thrown about may have ended in a lucky dip.
func lossToBeat(o *experiment.Outcome) float64 {
	if o.Verdict == diagnose.Oscillating || o.Verdict == diagnose.Diverged {
		return math.Inf(1)
	}
	return lastOf(o.Run.Losses) + o.Training.Band/2
}

// ending is how a run ends. Its validation loss is 0 without such rows.
type ending struct {
	cured, overfits  bool
	loss, validation float64
}

// endOf makes the whole run, since a search's quick ones leave out the validation rows.
func endOf(ctx context.Context, e *experiment.Experiment, fix Fix) (ending, error) {
	ctx, end := ration.Scope(ctx)
	defer end()
	e, err := e.With(ctx, fix)
	if err != nil {
		return ending{}, err
	}
	o, err := e.Run(ctx)
	if err != nil {
		return ending{}, err
	}
	return ending{o.Verdict.Cured(), o.Training.Overfits, lastOf(o.Run.Losses), lastOf(o.Run.Validation)}, nil
}

// cureNetwork first undoes the causes that were found, and then looks for the rest as for any run.
func (s *fixSearch) cureNetwork(ctx context.Context, o *experiment.Outcome) (Fix, error) {
	t, cause := o.Training, undoing(o)
	if t.Roomier != nil {
		return s.enlarge(ctx, o, cause)
	}
	if t.HasLearnt && o.Verdict != diagnose.Oscillating { // any other run is above every cure already
		s.below = lossToBeat(o)
	}
	if len(cause) > 0 {
		return s.after(ctx, cause)
	}
	if o.Verdict == diagnose.Trapped && t.Dead == nil && t.Fading == 0 { // nothing is wrong but luck
		for _, seed := range otherSeeds(o.Experiment, 5) {
			if tried, err := s.try(ctx, seed); err != nil || tried.cured {
				return seed, err
			}
		}
	}
	return s.find(ctx, o)
}

// undoing is the changes that remove what the findings blame, other than the network's size.
func undoing(o *experiment.Outcome) Fix {
	t, cause := o.Training, Fix{}
	switch {
	case t.Unpenalised != nil:
		cause["l2"] = "0"
	case t.Fading > 0 && t.Flat == nil && o.Activation == network.Sigmoid && len(o.Hidden) > 1:
		cause["activation"] = network.Tanh.Name
	case t.Fading > 0, t.Dead != nil && t.Dead.DeadAtStart == t.Dead.Dead:
		cause = usualStart(o.Experiment)
	}
	if t.Twins != nil {
		cause = cause.And(usualStart(o.Experiment))
	}
	if o.Fitted.NeedsScaling() {
		cause = cause.And(usualStart(o.Experiment).And(Fix{"scale": linear.Standard.Name}))
	}
	return cause
}

// enlarge tries the larger network that the finding names, and then one with room to spare, which is easier to train.
func (s *fixSearch) enlarge(ctx context.Context, o *experiment.Outcome, cause Fix) (Fix, error) {
	roomier, budget := o.Training.Roomier, s.budget
	s.below = (o.Training.Record + roomier.Loss) / 2
	spare := []int{network.MaxUnits, network.MaxUnits}
	if len(roomier.Hidden) == 1 {
		spare = []int{roomier.Hidden[0], roomier.Hidden[0]}
	}
	for i, hidden := range [][]int{roomier.Hidden, spare} {
		s.from, s.tried, s.budget = o.Experiment, nil, budget*float64(1+i)/2
		if fix, err := s.after(ctx, cause.And(withHidden(o.Experiment, hidden))); fix != nil || err != nil {
			return fix, err
		}
	}
	return nil, nil
}

// after finds a fix that includes the change.
func (s *fixSearch) after(ctx context.Context, change Fix) (Fix, error) {
	changed, err := s.from.With(ctx, change)
	if err != nil {
		return nil, i18n.UnlessRefused(err)
	}
	s.from, s.further = changed, lastResort(changed)
	if tried, err := s.run(ctx, changed); err != nil || tried.cured {
		return change, err
	}
	rest, err := s.widenOnce(ctx)
	if rest == nil {
		return nil, err
	}
	return change.And(differing(changed, maps.Clone(rest))), err
}

// fixGuessing gives a hidden layer to a model that can do no better than guess. A few quick runs must do,
// since most such tables hold nothing to learn.
func (s *fixSearch) fixGuessing(ctx context.Context, o *experiment.Outcome) (Fix, error) {
	const units, budget = 4, 2e8
	s.below, s.budget = o.Fitted.Fit().Guess/10, budget
	return s.after(ctx, withHidden(o.Experiment, []int{units}))
}

// fixOverfitting looks for a penalty under which the validation loss ends about as low as it has ever been.
// Otherwise it stops where that was lowest.
func (s *fixSearch) fixOverfitting(ctx context.Context, o *experiment.Outcome) (Fix, error) {
	best := o.Run.BestValidation()
	lowest := o.Run.Validation[best]
	wanted := min(1.5*lowest, (lowest+lastOf(o.Run.Validation))/2)
	if fix, err := s.penalise(ctx, o.Experiment, nil, 1.1*lowest, wanted); fix != nil || err != nil || best == 0 {
		return fix, err
	}
	fix := Fix{"steps": strconv.Itoa(best)}
	if after, err := endOf(ctx, o.Experiment, fix); err != nil || after.overfits || after.validation > wanted { // a cosine schedule changes with the steps
		return nil, i18n.UnlessRefused(err)
	}
	return fix, nil
}

// penalise adds to the change the mildest penalty that cures the run with a good validation loss, or else the best with a bearable one.
func (s *fixSearch) penalise(ctx context.Context, e *experiment.Experiment, change Fix, good, bearable float64) (best Fix, _ error) {
	for _, penalty := range []float64{0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3} {
		if penalty <= e.Model.L2 || s.spent+e.JudgedCost() > s.budget {
			continue
		}
		s.spent += e.JudgedCost()
		fix := change.And(Fix{"l2": number.Exact(penalty)})
		after, err := endOf(ctx, e, fix)
		if err != nil {
			return best, i18n.UnlessRefused(err)
		}
		if after.cured && !after.overfits && after.validation <= bearable {
			if best, bearable = fix, after.validation; bearable <= good {
				break
			}
		}
	}
	return best, nil
}

// otherSeeds are none under a split, where another seed would deal the rows anew.
func otherSeeds(e *experiment.Experiment, count uint32) (seeds []Fix) {
	for other := range count {
		if e.IsDeep() && e.Model.Split == linear.AllTraining {
			seeds = append(seeds, Fix{"seed": fmt.Sprint(e.Method.Seed + 1 + other)})
		}
	}
	return seeds
}

func withHidden(e *experiment.Experiment, hidden []int) Fix {
	fix := Fix{"hidden": number.Join(hidden, ","), "init_scale": ""}
	for _, name := range experiment.FindSetting("hidden").Resets {
		fix[name] = ""
	}
	return differing(e, fix)
}

func usualStart(e *experiment.Experiment) Fix {
	if !e.IsDeep() {
		return differing(e, Fix{"start": ""})
	}
	return differing(e, Fix{"start": "random", "init_scale": "1"})
}

// networkRemedies is remedies for a network. Where the budget allows only a few runs, it begins with all that usually helps.
func networkRemedies(e *experiment.Experiment, budget float64) []Fix {
	const fewRuns, usualSteps = 60, 1000
	m := &e.Method
	remedies := []Fix{{}, withoutStops(e).And(Fix{"alpha_until": ""})}
	if fit := e.Fitted.Fit(); e.Fitted.NeedsScaling() || fit.Condition > 1.5*fit.Standardised {
		remedies = append(remedies, Fix{"scale": linear.Standard.Name})
	}
	calm := Fix{"schedule": optim.Constant.Name, "clip": "", "warmup": ""}
	if m.Optimizer.Uses("weight_decay") {
		calm["weight_decay"] = "0"
	}
	adam := Fix{"optimizer": optim.Adam.Name, "beta": "", "beta2": ""}
	remedies = append(remedies, usualStart(e), calm)
	if m.Steps < usualSteps {
		remedies = append(remedies, Fix{"steps": strconv.Itoa(usualSteps)})
	}
	remedies = append(remedies, adam, Fix{"schedule": optim.Cosine.Name})
	if fewRuns*e.Cost() > budget {
		all := Fix{}
		for _, remedy := range remedies {
			all = all.And(remedy)
		}
		if float64(usualSteps)*e.Problem.StepCost(m) > budget/4 {
			delete(all, "steps")
		}
		remedies = []Fix{all}
	}
	remedies = append(remedies, Fix{"batch": "all"})
	remedies = append(remedies, otherSeeds(e, 3)...)
	return append(remedies, Fix{"steps": strconv.Itoa(min(experiment.MaxSteps, 3*max(usualSteps, m.Steps)))})
}

// otherNetworks are the last resort, since they change the model.
func otherNetworks(e *experiment.Experiment) (remedies []Fix) {
	for _, activation := range []*network.Activation{network.Tanh, network.ReLU} {
		if e.IsDeep() && activation != e.Activation {
			remedies = append(remedies, Fix{"activation": activation.Name})
		}
	}
	return append(remedies, Fix{"l2": "0"})
}

// networkShares are the shares of the typical rate to try. Steps of a set length must be longer to reach a large target.
func networkShares(e *experiment.Experiment) []float64 {
	if e.Method.IsProportional() || e.Method.Optimizer.NeedsAllRows() {
		return []float64{0.4, 1.3, 0.13, 0.04, 4}
	}
	if e.Network.TargetSize() > diagnose.LargeTargetSize {
		return []float64{1, 3, 0.3, 10, 30}
	}
	return []float64{0.1, 0.03, 0.3, 0.01}
}
