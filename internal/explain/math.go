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
