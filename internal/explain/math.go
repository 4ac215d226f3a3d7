package explain

// Math is a MathML element. Its text is either fixed or, where Slot is set, one of a step's values.
type Math struct {
	Tag  string
	Text string
	// Slot counts from 1 into the values of a Sheet.
	Slot int
	// Meaning names the symbol: it picks the explanation and the colour.
	Meaning string
	Kids    []Math
}

func symbol(text, meaning string) Math { return Math{Tag: "mi", Text: text, Meaning: meaning} }
func sign(text string) Math            { return Math{Tag: "mo", Text: text} }
func numeral(text string) Math         { return Math{Tag: "mn", Text: text} }
func row(kids ...Math) Math            { return Math{Tag: "mrow", Kids: kids} }
func over(top, bottom Math) Math       { return Math{Tag: "mfrac", Kids: []Math{top, bottom}} }
func root(inner Math) Math             { return Math{Tag: "msqrt", Kids: []Math{inner}} }
func squared(base Math) Math           { return Math{Tag: "msup", Kids: []Math{base, numeral("2")}} }
func below(base, index Math) Math      { return Math{Tag: "msub", Kids: []Math{base, index}} }
func bracketed(kids ...Math) Math      { return row(sign("("), row(kids...), sign(")")) }

func call(name, meaning string, argument Math) Math {
	return row(symbol(name, meaning), bracketed(argument))
}

func words(text string) Math { return Math{Tag: "mtext", Text: text} }

func labelled(value, label Math) Math { return Math{Tag: "munder", Kids: []Math{value, label}} }

// partial is ∂top/∂bottom.
func partial(top, bottom Math) Math {
	return over(row(symbol("∂", ""), top), row(symbol("∂", ""), bottom))
}

// The rest work on pieces, between which a line may wrap.

// after is a piece that goes on from the one before. The empty number gives its sign the spacing of one between two terms.
func after(operator, term Math) Math { return row(numeral(""), operator, term) }

// opened puts something else in place of the sign of the first piece, which was made by after.
func opened(pieces []Math, opening ...Math) []Math {
	pieces[0] = row(append(opening, pieces[0].Kids[2])...)
	return pieces
}

func preceded(pieces []Math, before ...Math) []Math {
	pieces[0] = row(append(before, pieces[0])...)
	return pieces
}

// enclosed brackets the pieces. Its brackets keep their size, since each stands in a piece of its own height.
func enclosed(pieces []Math, before ...Math) []Math {
	last := len(pieces) - 1
	pieces[last] = row(pieces[last], words(")"))
	return preceded(pieces, append(before, words("("))...)
}

func commas(pieces []Math) []Math {
	for i := range len(pieces) - 1 {
		pieces[i] = row(pieces[i], sign(","))
	}
	return pieces
}

func (m Math) meaning(name string) Math {
	m.Meaning = name
	return m
}

var (
	plus   = sign("+")
	minus  = sign("−")
	times  = sign("⋅")
	equals = sign("=")
	gets   = sign("←").meaning("gets")
)
