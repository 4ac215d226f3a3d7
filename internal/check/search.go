package check

import (
	"slices"
)

// search looks for the guesses that account for every point.
type search struct {
	*imitator
	traces []*trace
	// starts are those that a program is likely to have had.
	starts [][]float64
	// followed is the most points of each trace that any guess accounted for.
	followed map[*trace]int
	// furthest is the first guess from a known start that accounted for the most points, and reached counts them.
	furthest *guess
	reached  int
	// chaotic tells that the traces were cut where arithmetic decides the digits.
	chaotic bool
	// leftOut tells that some rarer programs had no turn, and tired that this was so for the likelier ways of printing.
	leftOut, tired bool
	// thorough gives them theirs.
	thorough bool
	// tried is the most differences of any program that was tried before the work ran out.
	tried int
	// enough is the budget that is left once the rarer programs are given up.
	enough float64
}

// usualEffort is the estimated nanoseconds after which a search that has found nothing leaves out the rarer programs.
// Once one fits, its rivals are all tried.
const usualEffort = 5e7

// run tries the usual way of printing before the rarer ones. Its first guess has the fewest differences.
// It is decided unless the work ran out before the likeliest programs had their turn.
func (s *search) run() (guesses []*guess, decided bool) {
	if s.thorough {
		return s.runThoroughly(), true
	}
	guesses = s.printedBy(s.asNumbered, usualEffort)
	const telling = 3
	if guesses == nil && s.reached >= telling && s.isLostBy(s.furthest, s.reached) { // only the lines before can be checked
		s.traces, s.chaotic = []*trace{s.furthest.head(s.reached)}, true
		guesses = s.printedBy(s.asNumbered, usualEffort)
	}
	if s.spent() || guesses != nil {
		return guesses, !s.spent() || guesses == nil && s.tried > 1
	}
	effort := 2 * usualEffort
	if s.size > 2 || s.plain.l2 > 0 { // there are more starts to try, or more programs
		effort *= 2
	}
	guesses = s.printedBy(s.fromAnyStart, effort)
	if s.tired = s.leftOut; guesses == nil {
		guesses = s.printedBy(s.atAnySpacing, usualEffort/3)
	}
	if guesses == nil {
		guesses = s.printedBy(s.spacedFromAnyStart, usualEffort/4)
	}
	if guesses == nil {
		guesses = s.printedBy(s.withRunningLoss, usualEffort/10)
	}
	if s.spent() {
		return nil, true
	}
	return guesses, true
}

// runThoroughly is for lines that nothing usual explains, where the rarer programs are worth the wait.
func (s *search) runThoroughly() (guesses []*guess) {
	for _, propose := range []proposer{s.asNumbered, s.fromAnyStart} {
		s.budget = 2 * budget
		if guesses = s.printedBy(propose, budget); guesses != nil && !s.spent() {
			return guesses
		}
	}
	return nil
}

// printedBy gives the guesses for the most promising readings that have any.
func (s *search) printedBy(propose proposer, effort float64) (guesses []*guess) {
	s.enough = s.budget - effort
	for rest := s.traces; len(rest) > 0 && guesses == nil; {
		count := 1
		for count < len(rest) && rest[count].promise() == rest[0].promise() {
			count++
		}
		guesses = s.among(rest[:count], propose, singleNoise)
		// Float32's rounding is allowed for only where no program does without it.
		if sharp := s.sharpened(guesses); sharp != nil && sharp[0].length > guesses[0].length {
			s.enough = 0
			guesses = s.among(rest[:count], propose, doubleNoise)
		} else if sharp != nil {
			guesses = sharp
		}
		rest = rest[count:]
	}
	return s.fromRoundStart(guesses)
}

// among gives the guesses with the fewest differences, and those with one more.
func (s *search) among(traces []*trace, propose proposer, mostNoise float64) (guesses []*guess) {
	noises, bugs := make([]float64, len(traces)), 1
	for i, t := range traces {
		if noises[i] = min(t.likelyNoise(), mostNoise); t.isPath() {
			bugs = mostBugs
		}
	}
	for p := range s.programs(bugs) {
		isTired := guesses == nil && s.isTiredOf(p)
		if s.leftOut = s.leftOut || isTired; s.spent() || isTired || guesses != nil && p.isTooRareBeside(guesses[0]) {
			break
		}
		// Near misses take care of another method that a bug may be mistaken for.
		if s.tried = p.length; guesses != nil && (p.bugs > guesses[0].bugs+1 || p.isUnstated() && p.length > guesses[0].length) {
			continue
		}
		bare := guess{program: p}
		if guesses != nil && guesses[0].free { // a rival most likely fits from much the same start
			bare.start, bare.measure, bare.nearby = guesses[0].start, guesses[0].measure, s.budget < s.enough
		}
		for i, t := range traces {
			bare.trace, bare.noise = t, noises[i]
			if g := s.firstFitting(bare, propose); g != nil {
				if guesses == nil { // a fit is worth the work of trying its rivals
					s.budget, s.enough = s.budget+budget, s.enough+budget
				}
				guesses = append(guesses, g)
			}
		}
	}
	return guesses
}

// isTooRareBeside tells that a program has more than one part beyond the best guess's.
// Where a pass rests on an unknown start, a convention that half of all learners follow is not counted.
func (p *program) isTooRareBeside(best *guess) bool {
	if best.bugs == 0 && best.free && p.length == best.length+2 {
		return p.rarity > best.rarity+2
	}
	return p.length > best.length+1
}

// isTiredOf tells that the search has gone on too long for a program this rare. One with a single difference is always tried.
func (s *search) isTiredOf(p *program) bool { return p.length > 1 && s.budget < s.enough }

func (s *search) firstFitting(bare guess, propose proposer) *guess {
	if !bare.isWorthTrying() {
		return nil
	}
	proposals := propose(bare)
	for i := range proposals {
		g := &proposals[i]
		count := s.accounted(g)
		if count > s.reached && !g.free {
			s.furthest, s.reached = g, count
		}
		if s.followed[g.trace] = max(s.followed[g.trace], count); count == len(g.points) {
			return g
		}
	}
	return nil
}

// isWorthTrying matches a program to a reading. Lines that hide part of the state are too little to tell two bugs from chance.
func (g *guess) isWorthTrying() bool {
	switch {
	case g.shows == Parameters && g.has(NoIntercept), g.shows == Weights && g.has(FrozenIntercept):
		return false // one is the other, with b printed or without
	case g.shows == Weights && g.footing == guessed && g.bugs > 0 && !g.lacksIntercept:
		return false // the column may be b's, which some faulty program would give a weight
	case g.shows == Weights && g.stale && !g.lacksIntercept:
		return false // with b unknown, it would print any straight line
	case g.isStepwise():
		return true
	case g.isUnstated() && !g.isPath() && g.length > 3 && len(g.points) == 1:
		return false // with so many values to choose from, one would fit by chance
	}
	return g.bugs <= 1 || g.isPath() && g.bugs == 2 && g.has(Sum) && !g.stale
}

// sharpened keeps the guesses that also fit in float64.
func (s *search) sharpened(guesses []*guess) (sharp []*guess) {
	for _, g := range guesses {
		exact := *g
		if exact.noise = doubleNoise; g.noise == doubleNoise || s.fits(&exact) {
			sharp = append(sharp, &exact)
		}
	}
	return sharp
}

// fromRoundStart keeps the guesses that print a path when run all the way from a likely start, if any do.
// The others would need a start that differs from it only beyond the printed digits.
func (s *search) fromRoundStart(guesses []*guess) []*guess {
	needsOtherStart := func(g *guess) bool {
		return !slices.ContainsFunc(s.fromLikelyStarts(*g), func(run guess) bool { run.free = false; return s.shoot(&run) == len(run.points) })
	}
	if len(guesses) < 2 || slices.ContainsFunc(guesses, func(g *guess) bool { return !g.isPath() || g.pacing != g.usualPacing() }) {
		return guesses
	}
	if exact := slices.DeleteFunc(slices.Clone(guesses), needsOtherStart); len(exact) > 0 {
		return exact
	}
	return guesses
}

// isRead tells that the reading's numbers are what it takes them for, by their place in the output or by their steps.
func (s *search) isRead(t *trace, r *Result) bool {
	if t.footing != guessed || r.Explained() || r.Rivals != nil || r.OtherAlpha > 0 {
		return true
	}
	const telling = 4
	return (t.isPath() || r.MayBeRight) && s.followed[t] >= telling && !t.head(s.followed[t]).straight()
}

// likeliest is the reading to show when nothing explains any.
func (s *search) likeliest() *trace {
	merit := func(t *trace) []float64 {
		if t.shows != Parameters {
			return []float64{float64(len(t.points)), float64(t.footing)}
		}
		return []float64{float64(t.footing), float64(s.followed[t]), float64(len(t.points)), -s.lossAt(s.plain, t.last().Values, true)}
	}
	return slices.MaxFunc(s.traces, func(a, b *trace) int { return slices.Compare(merit(a), merit(b)) })
}
