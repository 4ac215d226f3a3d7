// Package dataset holds tables, the built-in ones among them, and selects the columns that a run uses.
package dataset

// The limits of a user's table.
const (
	MaxBytes   = 20 << 20 // of its file
	MaxRows    = 200_000
	MaxColumns = 200
)

// Kind says what a column holds.
type Kind string

// The kinds of column.
const (
	Number Kind = "number"
	Date   Kind = "date"  // days since the earliest
	Label  Kind = "label" // Values index Labels
	Text   Kind = "text"  // free text, or another column whose cells are not kept
)

// Column is one named column. A missing value is NaN. Its JSON is in the head of a stored table, so those names must not change.
type Column struct {
	Name    string    `json:"name"`
	Kind    Kind      `json:"kind"`
	Values  []float64 `json:"-"` // one for each row, except in a long column that is mostly empty
	Labels  []string  `json:"labels,omitempty"`
	Since   string    `json:"since,omitempty"`   // the day that 0 stands for in a Date column, as 2006-01-02
	Unit    string    `json:"unit,omitempty"`    // what was written beside the numbers and dropped
	Percent bool      `json:"percent,omitempty"` // the numbers are fractions that a workbook shows as percentages
	ID      bool      `json:"id,omitempty"`      // it only tells the rows apart
	Hidden  bool      `json:"-"`                 // in its workbook
	Unnamed bool      `json:"unnamed,omitempty"` // its name is an invented letter
	sparse  *sparse
}

// Table is a set of equally long columns. It is not changed once made.
type Table struct {
	Rows    int
	Columns []Column
	// AllFeatures makes every usable column a default feature. Without it they are the first ten
	// that need no more than one weight each, and the target is found by fewer rules. Links to the table rely on both.
	AllFeatures bool
}

// Choice names the columns that a run uses, as the settings of the same names do.
type Choice struct {
	Features []string
	Target   string
	Positive string
	// Logistic asks for one class against the rest, and Softmax for every class. At most one is set.
	Logistic, Softmax bool
}

// Model is the value of the setting of that name.
func (c Choice) Model() string {
	switch {
	case c.Softmax:
		return "softmax"
	case c.Logistic:
		return "logistic"
	}
	return "linear"
}

// Selection holds the rows that have a value in every chosen column.
type Selection struct {
	Choice              // with every blank filled in
	X       [][]float64 // one slice per feature
	Y       []float64   // 0 or 1 for a logistic model, and an index into Labels for softmax
	Classes [2]string   // the labels shown for 0 and 1; the first is empty for "all the others"
	Ones    []string    // for each feature, the label that counts as 1; empty for numbers and dates
	LeftOut int
	Labels  []string // for softmax, the classes that these rows have
}

// Bytes is about the memory that the selection takes.
func (s *Selection) Bytes() int { return (1 + len(s.X)) * (8*len(s.Y) + 100) }

// NumberTable makes a table of equally long columns of numbers.
func NumberTable(names []string, values [][]float64) *Table {
	table := &Table{Rows: len(values[0])}
	for j, name := range names {
		table.Columns = append(table.Columns, Column{Name: name, Kind: Number, Values: values[j]})
	}
	return table
}

// Column returns the column with that name, or nil.
func (t *Table) Column(name string) *Column {
	for i := range t.Columns {
		if t.Columns[i].Name == name {
			return &t.Columns[i]
		}
	}
	return nil
}
