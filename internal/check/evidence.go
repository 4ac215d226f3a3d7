package check

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Learners write many more programs than have a name here. So a guess that fits is not yet believed:
// the digits must also be enough to tell it from the programs around it.

// The margins say by how many times the rounding another program must miss the lines to be ruled out.
const (
	margin      = 10
	smallMargin = 3
)

// nearMisses lists the programs that lack a bug of the guess, and come within the margin of its lines.
// Correct code of an unnamed kind, such as one that shuffles its rows, may lie that near to them.
func (s *search) nearMisses(accused *guess) (misses []*guess) {
	if accused.bugs == 0 {
		return nil
	}
	needed := s.noiseNeeded(*accused)
	bare := guess{trace: accused.blurred(margin), noise: max(accused.likelyNoise(), margin*needed)}
	// An unknown start gives each bug many more chances to fit, and the search may stop short of a sound program's own.
	if accused.free && accused.shows == Losses {
		bare.trace = bare.blurred(smallMargin)
	}
	asAccused := func(g guess) []guess {
		if g.pacing, g.origin, g.measure = accused.pacing, accused.origin, accused.measure; g.afterRows && (!g.has(PerRow) || g.remembers()) || !g.isStepwise() && g.start == nil {
			return nil
		}
		g.nearby = g.free && g.bugs > 0 // the search has tried its other starts
		return []guess{g}
	}
	try := func(p *program, proposers ...proposer) {
		bare.program = p
		for _, propose := range proposers {
			if g := s.firstFitting(bare, propose); g != nil {
				misses = append(misses, g)
				return
			}
		}
	}
	for p := range s.programs(0) {
		proposers, isCommon := []proposer{s.asNumbered, asAccused}, p.length <= max(2, accused.length) && !p.isUnstated()
		if p.isUnstated() && p.length > accused.length+1 {
			continue
		}
		if isCommon && (accused.free || !accused.points[0].hasSixDigits()) { // no other start hits so many digits by chance
			proposers = append(proposers, s.fromAnyStart)
		}
		if isCommon && !p.has(PerRow) { // a line for n passes looks much like a sum over n rows
			proposers = append(proposers, s.atAnySpacing, s.spacedFromAnyStart)
		}
		try(p, proposers...)
	}
	// Between two bugs the code is at fault either way, and a narrower margin will do.
	bare.trace, bare.noise = accused.blurred(smallMargin), max(accused.likelyNoise(), smallMargin*needed)
	for p := range s.programs(accused.bugs + 1) {
		if p.length > accused.length {
			break
		}
		if p.bugs > 0 && !agree(accused.differences, p.differences) {
			try(p, s.asNumbered, asAccused)
		}
	}
	return misses
}

// untriedBugs lists the faulty programs that print the lines at the spacing deduced for a sound one.
// The search leaves them out, as such lines are too little to name a bug, but one that fits forbids a pass.
func (s *search) untriedBugs(passed *guess) (fitting []*guess) {
	if passed.bugs > 0 || passed.every <= 1 {
		return nil
	}
	asSpaced := func(g guess) []guess {
		if g.pacing = passed.pacing; g.isStepwise() {
			return []guess{g}
		} else if passed.free {
			return append(s.fromLikelyStarts(g), s.freed(g)...)
		}
		return s.fromLikelyStarts(g)
	}
	for p := range s.programs(1) {
		if p.length > passed.length+1 {
			break
		}
		if p.bugs == 0 {
			continue
		}
		if g := s.firstFitting(guess{trace: passed.trace, program: p, noise: passed.noise}, asSpaced); g != nil {
			fitting = append(fitting, g)
		}
	}
	return fitting
}

// showsSteps tells whether the lines would look clearly different had the program's steps been a little longer or shorter.
// To pass a program, they must also rule out its lookalikes.
func (s *search) showsSteps(fitting *guess) bool {
	g, passing, deduced := *fitting, fitting.bugs == 0, fitting.every > 1
	if s.endsAstray(g) {
		return true
	}
	if s.isFarFetched(g) || len(g.points) > 1 && !moves(g.points) {
		return false
	}
	// Among so many spacings one may meet a likely start by chance, so the start is no evidence.
	g.free = g.free || deduced && !g.isPath() && g.spareNumbers(s.size) > 1 && s.size <= mostUnknowns
	if !deduced && !g.isPath() {
		g.noise = s.noiseSeen(g)
	}
	switch {
	case deduced:
		g.trace = g.blurred(margin)
	case !passing || g.isPath() || g.free || len(g.points) < fewPoints/2: // a long run from a given start has nothing to adjust, and needs no margin
		g.trace = g.blurred(smallMargin)
	}
	others := []*guess{g.faster(1 + g.resolution(s.size)), g.faster(1 - g.resolution(s.size))}
	// On a surface a coordinate may rightly stand still. An unknown start can put one at rest, and its factor then does not show.
	if passing && s.regression != nil || g.has(Uneven) && g.free && g.shows == Losses {
		others = append(others, s.lookalikes(g)...)
	}
	// Where the claim rests on the length of a step, one step must not look like two of half the length.
	// Momentum, small batches and passes that are not printed all hide in that likeness.
	if (passing && g.counts == nil || deduced || g.has(Sum)) && !g.afterRows && !g.remembers() {
		halved := g.faster(0.5)
		halved.twice = true
		others = append(others, halved)
	}
	if g.has(Penalty) || g.has(Decay) { // the value must show too
		others = append(others, g.changed(func(p *program) { p.l2, p.decay = 1.01*p.l2, math.Pow(p.decay, 1.01) }))
	}
	if g.kept == 1 { // momentum keeps most of the old gradient on purpose
		others = append(others, g.changed(func(p *program) { p.kept, p.keptInPass = 0.99, 0.99 }))
	} else if g.kept > 0 { // what is kept soon only makes every step a little longer
		if g.bugs > 0 && g.free && !g.isPath() && g.passes(1) > 1 { // and an unknown start hides the few passes before that
			return false
		}
		others = append(others, g.changed(func(p *program) { p.pace, p.kept = p.pace/(1-p.kept), 0 }))
	}
	// A straight path shows a single gradient, which tells uphill from downhill and no more, unless it ought to have bent.
	failsToBend := g.stale && len(g.points) > 2
	if len(g.points) > 1 && (len(g.points) > 2 || !fitting.last().hasSixDigits()) && g.straight() && !failsToBend && (g.footing == guessed || !slices.Equal(bugs(g.differences), []Difference{Sign})) {
		return false
	}
	// The allowance for arithmetic grows with the largest parameter, and beside a huge one it would hide a b that moves.
	if g.has(FrozenIntercept) && g.isPath() && slices.ContainsFunc(g.points, func(p Point) bool { return p.Values[0] != g.points[0].Values[0] }) {
		return false
	}
	return (!g.isStepwise() || s.foretells(fitting)) && !slices.ContainsFunc(others, s.fits)
}

// isFarFetched tells that the guess was picked from so many that one of them would fit these few digits by chance.
func (s *search) isFarFetched(g guess) bool {
	const tenthDigit = 1e-10
	count, first, last := g.untilRest(), g.points[0], g.last()
	switch {
	case count == 2 && g.isUnstated() && !g.isStepwise():
		return g.noise > tenthDigit || largest(last.radius) > tenthDigit*largest(last.Values)
	case g.every > 1 && !slices.Contains(s.usualGaps(), g.every) && (count == 2 && g.bugs > 0 || g.every > farthestLocated && g.every%10 != 0):
		return true // a spacing that nobody would choose makes up for steps of another length
	case !g.isPath() && !first.hasSixDigits() && (g.isUnstated() && count < fewPoints || count == 2 && len(g.points) > 2):
		return true // a second line that is at rest adds nothing, as most programs end there
	case count == 2 && g.bugs == mostBugs, g.has(Uneven) && g.every > 1 && g.free: // each is one of hundreds
		return true
	case g.has(FrozenIntercept) && g.free && g.shows == Losses && (g.every > 1 || g.footing != labelled && (g.grows() || count < fewPoints)):
		return true // a b stuck at an unknown value lifts the numbers by any amount, so it mimics every program without a b
	case g.bugs > 0 && g.free && g.shows == Losses && first.hasSixDigits() && s.beginsAtLikelyStart(g):
		return true // another start would have to give that very loss too
	}
	// Any run arrives in one line, if that line stands for many passes.
	return len(g.points) > 2 && g.counts == nil && g.shows == Losses && distance(g.points[1].Values, last.Values) < tenthDigit*distance(first.Values, last.Values)
}

// beginsAtLikelyStart tells that the first loss is that of a likely start, however it is measured.
func (s *search) beginsAtLikelyStart(g guess) bool {
	g.trace, g.free, g.lead = g.head(1), false, 0
	for _, g.start = range s.starts {
		for _, g.measure = range s.measuresOf(&g) {
			if s.fits(&g) {
				return true
			}
		}
	}
	return false
}

// noiseSeen is a few times the least error of arithmetic with which the guess fits. The allowance is for the worst that
// float32 can do, but how unlikely a fit is by chance depends on how close it is.
func (s *search) noiseSeen(g guess) float64 { return min(g.noise, smallMargin*s.noiseNeeded(g)) }

// noiseNeeded is about the least error of arithmetic with which the guess fits.
func (s *search) noiseNeeded(g guess) float64 {
	const leastShare = 100
	allowed, seen := g.noise, g.noise
	for g.noise /= 2; allowed == singleNoise && g.noise > allowed/leastShare && s.fits(&g); g.noise /= 2 {
		seen = g.noise
	}
	return seen
}

// endsAstray tells of a final answer that names a bug even if no step shows, as where the program has come to rest.
// No other program hits six digits by chance, unless they lie near a sound one's minimum, where all slow runs crowd.
func (s *search) endsAstray(g guess) bool {
	last := g.last()
	if len(g.points) > 1 || g.bugs == 0 || g.has(Sum) || g.remembers() || g.sharesItsRest() || g.shows != Parameters && !g.lacksIntercept || !last.hasSixDigits() {
		return false
	}
	if resting := s.atRest(g.trace); resting != nil && resting.bugs == 0 {
		return false
	}
	best, longer := s.problem.Best(), g
	if longer.twice = true; best == nil || s.fits(&longer) {
		return true
	}
	const share = 3e-4 // of the way to the minimum, which must show
	way := floats.SubTo(make([]float64, len(last.Values)), s.printed(&g, best.Params), last.Values)
	last.Values = floats.AddScaledTo(way, last.Values, share, way)
	nearer := *g.trace
	g.noise, nearer.points = s.noiseSeen(g), []Point{last}
	g.trace = nearer.blurred(margin)
	return !s.fits(&g)
}

// resolution is the share by which the lines must pin down the length of the steps.
// The less they show, and the more programs could be named, the likelier one of those is to fit by chance.
func (g *guess) resolution(size int) float64 {
	share := 0.03
	switch count := g.untilRest(); {
	case count == 1:
		share = 0.001
	case count == 2:
		share = 0.003
	case g.free && !g.isPath() && g.spareNumbers(size) < 2:
		return 1e-5
	case g.free && !g.isPath():
		share = 0.01
	}
	if (g.bugs > 0 || g.isUnstated()) && !g.isPath() {
		return share / 10
	}
	return share
}

// lookalikes are faulty programs near a sound one, each with one part of the gradient wrong.
func (s *search) lookalikes(g guess) (others []*guess) {
	const off = 0.1
	if s.size > 1 && !g.has(NoIntercept) {
		for _, factor := range []float64{1 + off, 1 - off} {
			others = append(others,
				g.changed(func(p *program) { p.stretch(0, 1, factor) }), g.changed(func(p *program) { p.stretch(1, s.size, factor) }))
		}
	}
	const nearZero = 1e-9
	if best := s.problem.Best(); best != nil && largest(best.Params) > nearZero && g.shows != Losses { // other targets, which a run that is far out does not feel
		s.slopeAt(g.program, make([]float64, s.size), s.wholeOf(g.program))
		pull := slices.Clone(s.gradient)
		others = append(others, g.changed(func(p *program) { p.alter = func(gradient []float64) { floats.AddScaled(gradient, off, pull) } }))
	}
	return others
}

// foretells tells whether the guess predicts one of the first points sharply. A chaotic program fits anything loosely.
func (s *search) foretells(g *guess) bool {
	const sharp = 50
	for i := 1; i < min(len(g.points), fewPoints); i++ {
		from := box{g.points[i-1].Values, g.points[i-1].radius}
		if sharp*largest(s.spread(g, i, from, s.predict(g, i, from.centre))) < distance(from.centre, g.points[i].Values) {
			return true
		}
	}
	return false
}
