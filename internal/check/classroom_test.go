package check

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"downhill/internal/number"
)

var (
	soundHabits  = []string{"shuffled", "mini-batch", "centred", "silent penalty", "momentum", "decay"}
	faultyHabits = []string{"divided by n-1", "missing value", "breaks midway"}
	// The checker has no name for these.
	soundOddities  = []string{"shuffled", "another rate", "clipped", "lasso", "little momentum", "falling rate"}
	faultyOddities = []string{"divided by n+1", "signs of errors", "x squared", "one wrong y"}
	everyBug       = []Difference{
		Sign, Sum, DividedTwice, Uneven, InTurn, NoX, Swapped, FrozenIntercept, NoSigmoid, SigmoidTwice,
		Broadcast, NoReset, StaleGradient, Overwritten, RowLeftOut, UpdateInside, PenalisedIntercept,
	}
)

// student is a learner drawn at random: its data, its rate, its start, its conventions and perhaps a bug or a habit.
type student struct {
	learner
	random *rand.Rand
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func someStudent(seed uint64) student {
	random := rand.New(rand.NewPCG(seed, 11))
	oneIn := func(n int) bool { return random.IntN(n) == 0 }
	s := student{learner{logistic: oneIn(4), bLast: oneIn(2), single: oneIn(4), scale: oneIn(12), variant: random.IntN(6)}, random}
	s.makeData()
	if oneIn(6) {
		s.l2 = pick(random, 0.1, 0.5, 2)
	}
	for _, convention := range []struct {
		name  Difference
		holds func() bool
	}{
		{Doubled, func() bool { return !s.logistic && oneIn(2) }},
		{PerRow, func() bool { return oneIn(12) }},
		{NoIntercept, func() bool { return !s.scale && oneIn(12) }},
		{Standardised, func() bool { return !s.scale && !s.does(NoIntercept) && oneIn(12) }},
		{SampleDeviation, func() bool { return (s.scale || s.does(Standardised)) && oneIn(3) }},
		{PenaltyOverN, func() bool { return s.l2 > 0 && oneIn(2) }},
		{DefaultPenalty, func() bool { return s.l2 == 0 && s.logistic && oneIn(10) }},
	} {
		if convention.holds() {
			s.slips = append(s.slips, convention.name)
		}
	}
	switch random.IntN(6) {
	case 0:
		s.habit = pick(random, slices.Concat(soundHabits, faultyHabits)...)
	case 1, 2, 3:
		s.slips = append(s.slips, pick(random, slices.DeleteFunc(slices.Clone(everyBug), func(d Difference) bool { return !s.canMake(d) })...))
	}
	s.chooseRateAndStart()
	return s
}

// someStranger is a student whose program the checker cannot name.
func someStranger(seed uint64) student {
	s := someStudent(seed)
	s.slips, s.habit = slices.DeleteFunc(s.slips, isBug), pick(s.random, slices.Concat(soundOddities, faultyOddities)...)
	return s
}

func (s *student) makeData() {
	rows, unit, counting := 4+s.random.IntN(9), pick(s.random, 1, 1, 1, 1, 10, 500.0), s.random.IntN(3) == 0
	s.x, s.y = make([][]float64, pick(s.random, 1, 1, 1, 2)), make([]float64, rows)
	for j := range s.x {
		for i := range rows {
			x := unit * math.Round(100*(1+s.random.NormFloat64())) / 100
			if counting && j == 0 {
				x = float64(i + 1)
			}
			s.x[j], s.y[i] = append(s.x[j], x), s.y[i]+2*x
		}
	}
	for i := range s.y {
		if s.y[i]++; s.logistic {
			s.y[i] = float64(pick(s.random, i%2, i%2, min(i, 1)))
		} else if !counting {
			s.y[i] += unit * math.Round(100*s.random.NormFloat64()) / 100
		}
	}
}

// chooseRateAndStart picks a round rate, from about the limit down to a thousandth of it.
func (s *student) chooseRateAndStart() {
	steepness, isRandom := map[bool]float64{false: 1, true: 0.25}[s.logistic], s.random.IntN(2) == 0
	curvature := steepness
	s.start = make([]float64, len(s.x)+1)
	for j, column := range s.prepared().x {
		var square float64
		for _, x := range column {
			square += x * x / float64(len(column))
		}
		if steepness += curvature * square; isRandom {
			s.start[j+1] = s.random.NormFloat64() / math.Sqrt(square)
		}
	}
	if isRandom && !s.does(NoIntercept) {
		s.start[0] = s.random.NormFloat64()
	}
	for j := 0; j < len(s.start) && s.single; j++ {
		s.start[j] = float64(float32(s.start[j]))
	}
	s.alpha = pick(s.random, 1, 2, 5.0) * math.Pow10(int(math.Floor(math.Log10(1/steepness)))-pick(s.random, 0, 0, 0, 0, 1, 1, 1, 2))
}

// canMake tells whether the bug can be written into this student's program.
func (s student) canMake(d Difference) bool {
	among := func(some ...Difference) bool { return slices.Contains(some, d) }
	switch {
	case among(NoSigmoid, SigmoidTwice) && !s.logistic, d == PenalisedIntercept && s.l2 == 0, d == Swapped && len(s.x) > 1:
	case s.does(PerRow) && among(Sum, Broadcast, StaleGradient, Overwritten, RowLeftOut, UpdateInside):
	case s.does(NoIntercept) && among(Uneven, InTurn, NoX, Swapped, FrozenIntercept, PenalisedIntercept):
	default:
		return true
	}
	return false
}

func (s student) faulty() bool {
	return slices.Contains(slices.Concat(faultyHabits, faultyOddities), s.habit) || !sound(s.slips)
}

var (
	parameterStyles = []string{
		"{b} {w}", "[{b} {w}]", "{i} {w} {b} {loss}", "{i},{b},{w}", "Epoch {i}: w={w}, b={b}", "w = {w}, b = {b}", "{b}\n{w}",
		"Epoch {i}/{all}\n1/1 ━━━━━━━━ 0s {ms}ms/step - loss: {loss}\nw: [{w}] b: [{b}]",
		"Epoch [{i}/{all}], Loss: {loss}, tensor([{w}], requires_grad=True) tensor([{b}], requires_grad=True)",
		"iter = {i}\ntheta =\n\n   {b}\n   {w}\n\nJ = {loss}", "Iteration {i}: Cost {loss} theta [[{b}]\n [{w}]]",
		"12:00:{ms} step {i} lr=0.01 params=({w}, {b}) took {ms}ms",
	}
	lossStyles = []string{
		"Epoch {i}/{all}\n1/1 ━━━━━━━━ 0s {ms}ms/step - loss: {loss}", "{loss}", "{i} {loss}", "J = {loss}", "Iteration {i} | Cost: {loss}",
		"Epoch {i}/{all}\n4/4 [=====] - 0s {ms}ms/step - loss: {loss} - mae: {loss} - val_loss: {loss}", "Epoch [{i}/{all}], Step [1/1], Loss: {loss}",
		"{i} tensor({loss}, grad_fn=<MseLossBackward0>)", "epoch {i} of {all}: {loss}", "{ms}%|███  | {i}/{all} [00:01<00:02, {ms}.5it/s, loss={loss}]",
	}
)

var finalStyles = []string{"w = {w}, b = {b}", "Theta found by gradient descent: {b} {w}", "theta =\n\n   {b}\n   {w}\n", "Final weights: [{w}]\nFinal bias: {b}"}

// paste is what a student hands in.
type paste struct {
	query, output string
	printer
	// sixDigits tells that six or more were printed, whether as decimals or as significant ones.
	sixDigits bool
	// telling is true of ten or more lines from the first pass on, which are numbered if they skip passes, and of a final answer whose start is known.
	telling bool
}

// printer is the part of a program that prints.
type printer struct {
	shows               Shown
	style, verb         string
	lines, first, every int
	// factor multiplies the mean loss.
	factor float64
}

// printed gives the parameters and the loss of each line.
func (p printer) printed(l learner) (path [][]float64, losses []float64) {
	whole, prepared := l.path(p.first+p.every*(p.lines-1)), l.prepared()
	for i := p.first; i < len(whole); i += p.every {
		loss := p.factor * prepared.loss(whole[i])
		if l.single {
			loss = float64(float32(loss))
		}
		path, losses = append(path, whole[i]), append(losses, loss)
	}
	return path, losses
}

func hasSixDigits(verb string, v float64) bool {
	return v == 0 || !strings.HasSuffix(verb, "f") || len(strings.TrimLeft(strings.Replace(fmt.Sprintf(verb, v), ".", "", 1), "-0")) >= 6
}

func (s student) paste() paste {
	every := pick(s.random, 1, 1, 1, 1, 1, 10, len(s.y), 100)
	first := pick(s.random, 0, 0, 1, 1, 1, every, 20)
	verb := pick(s.random, "%v", "%v", "%.8f", "%.6f", "%.6f", "%.6g", "%.4f", "%.4f", "%.3f", "%.2f", "%.0f", "%.5g", "%.3e")
	p := paste{query: s.query(), printer: printer{lines: pick(s.random, 2, 3, 5, 10, 10, 20, 50, 100)}, sixDigits: strings.ContainsAny(verb, "v68")}
	every = min(every, 1000/p.lines)
	style := pick(s.random, parameterStyles...)
	switch s.random.IntN(10) {
	case 0, 1, 2:
		style, p.shows = pick(s.random, lossStyles...), Losses
	case 3:
		style, p.lines, first = pick(s.random, finalStyles...), 1, pick(s.random, 10, 100, 1000)
		p.query += fmt.Sprint("&steps=", first)
	}
	p.telling = p.lines >= 10 && first <= 1 && (every == 1 || strings.Contains(style, "{i}")) || p.lines == 1
	if p.lines == 1 && largest(s.start) > 0 {
		if p.telling = s.random.IntN(2) == 0; p.telling {
			p.query += "&start=" + number.ExactList(s.start)
		}
	}
	if s.does(NoIntercept) && p.shows != Losses {
		style, p.shows = strings.NewReplacer(", b={b}", "", ", b = {b}", "", " b: [{b}]", "", "\nFinal bias: {b}", "", "{b}", "").Replace(style), Weights
	}
	if s.habit == "breaks midway" { // the break is pasted too
		first = max(first, 4-every*(p.lines-1))
	}
	p.style, p.verb, p.first, p.every, p.factor = style, verb, first, every, pick(s.random, 1, 1, 0.5, float64(len(s.y)))
	if s.logistic {
		p.factor = 1
	}
	path, losses := p.printed(s.learner)
	before, hasDigits := "", false
	for i, values := range path {
		if p.shows == Losses {
			values = losses[i : i+1]
		}
		text := fmt.Sprintf(verb, values)
		p.telling, before = p.telling && text != before, text
		p.sixDigits = p.sixDigits && !slices.ContainsFunc(values, func(v float64) bool { return !hasSixDigits(verb, v) })
		hasDigits = hasDigits || slices.ContainsFunc(values, func(v float64) bool { return v != 0 && number.Finite(v) })
		line := strings.NewReplacer(
			"{i}", fmt.Sprint(first+i*every), "{all}", fmt.Sprint(first+every*(p.lines-1)), "{ms}", fmt.Sprint(10+s.random.IntN(40)), "{loss}", fmt.Sprintf(verb, losses[i]),
		).Replace(style)
		p.output += printing(path[i:i+1], line, verb, 1)
	}
	p.sixDigits = p.sixDigits && hasDigits
	return p
}
