package scene

import (
	"math"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/tune"
)

// Cells is a picture with a run in each cell of a grid.
type Cells struct {
	// Across and Up are the settings of the columns and the rows, exactly as they were run.
	Across []float64 `json:"across"`
	Up     []float64 `json:"up"`
	// Paints has a letter for each cell, row by row from the bottom.
	Paints string `json:"paints"`
	// Caption leads the key, and says how many steps the runs took.
	Caption string     `json:"caption"`
	Key     []KeyEntry `json:"key"`
	// Note follows the key where the picture has fewer cells than usual.
	Note string `json:"note,omitzero"`
	// Final tells that no finer picture is to be had.
	Final bool `json:"final"`
}

// KeyEntry says what some paints mean. Detail is for those who cannot see them.
type KeyEntry struct {
	Paints string `json:"paints"`
	Words  string `json:"words"`
	Detail string `json:"detail"`
}

// The paints that both pictures have, as static/js/maps/paints.js knows them.
const (
	paintDiverges = 'd'
	paintWanders  = 'w'
	paintTrapped  = 't'
	paintNone     = ' '
)

func newCells(l *i18n.Lang, e *experiment.Experiment, grid *tune.Grid) Cells {
	c := Cells{Across: grid.Across, Up: grid.Up, Key: []KeyEntry{}, Final: len(grid.Across) == grid.Finest}
	c.Caption = l.T("maps.within", "Count", e.Method.Steps)
	if grid.Coarsened {
		c.Note = l.T("maps.coarsened", "Side", grid.Finest)
	}
	return c
}

// explain adds a line to the key, with its share of the cells, unless it has none.
func (c *Cells) explain(l *i18n.Lang, entry KeyEntry, cells int) {
	if cells > 0 {
		entry.Words += " " + c.share(l, cells)
		c.Key = append(c.Key, entry)
	}
}

// share never rounds to none or all.
func (c *Cells) share(l *i18n.Lang, cells int) string {
	all := len(c.Across) * len(c.Up)
	percent := int(math.Round(100 * float64(cells) / float64(all)))
	switch {
	case percent == 0:
		return "<" + l.T("maps.percent", "Percent", 1)
	case percent == 100 && cells < all:
		return ">" + l.T("maps.percent", "Percent", 99)
	}
	return l.T("maps.percent", "Percent", percent)
}
