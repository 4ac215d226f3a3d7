package export

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
)

// script writes a program from top to bottom. Its buffer keeps the first error for Flush.
type script struct {
	*experiment.Experiment
	out  *bufio.Writer
	lang *i18n.Lang
	// torch is set for a PyTorch program.
	torch bool
}

// Python writes a NumPy program that repeats the run, with comments in the given language.
func Python(w io.Writer, e *experiment.Experiment, lang *i18n.Lang) error {
	s := &script{Experiment: e, out: bufio.NewWriter(w), lang: lang}
	s.opening("export.title", "export.usage")
	s.line("")
	switch {
	case e.Formula != nil:
		s.surface()
	case e.Network != nil:
		s.table()
		s.network()
	default:
		s.table()
		s.lossAndGradient()
	}
	return s.finish()
}

// PyTorch is Python with PyTorch's layers, losses and optimisers. The experiment must be on a table.
func PyTorch(w io.Writer, e *experiment.Experiment, lang *i18n.Lang) error {
	s := &script{Experiment: e, out: bufio.NewWriter(w), lang: lang, torch: true}
	s.opening("export.torch.title", "export.torch.usage")
	s.line("import torch\nimport torch.nn.functional as F\nfrom torch import nn\n")
	s.noted("export.torch.precision", "torch.set_default_dtype(torch.float64)")
	s.line("")
	s.table()
	s.torchModel()
	return s.finish()
}

func (s *script) opening(title, usage string) {
	s.line("# %s", s.say(title))
	s.line("# %s", s.say(usage))
	s.line("# %s %s", s.say("export.settings"), experiment.Encode(settingsOf(s.Experiment)))
	s.line("import numpy as np")
}

func (s *script) finish() error {
	s.descent()
	if s.Network != nil {
		s.learnt()
	} else if s.Scaled() {
		s.ownUnits()
	}
	return s.out.Flush()
}

func (s *script) line(format string, args ...any) { _, _ = fmt.Fprintf(s.out, format+"\n", args...) }

func (s *script) say(id string) string { return s.lang.T(id) }

// noted writes a line of code with a comment after it.
func (s *script) noted(id, format string, args ...any) {
	s.line("%s  # %s", fmt.Sprintf(format, args...), s.say(id))
}

// lines writes each line of code after the indent.
func (s *script) lines(indent string, code ...string) {
	for _, line := range code {
		s.line("%s%s", indent, line)
	}
}

// define begins a function with its docstring, and as much of its body as is given.
func (s *script) define(signature, id string, body ...string) {
	s.line("\n\ndef %s:\n    %s", signature, docstring(s.say(id)))
	s.lines("    ", body...)
}

// list writes items between an opening and a closing text, over several lines if one would be too long.
func (s *script) list(opening string, count int, item func(i int) string, closing string) {
	const width = 96
	line, wrapped, indent := "", false, opening[:len(opening)-len(strings.TrimLeft(opening, " "))]
	for i := range count {
		next := item(i)
		if line != "" && len(line)+len(next) > width {
			if !wrapped {
				s.line("%s[", opening)
			}
			s.line("%s    %s", indent, strings.TrimSpace(line))
			line, wrapped = "", true
			if _, err := s.out.Write(nil); err != nil { // the reader has left
				return
			}
		}
		line += next + ", "
	}
	if wrapped {
		s.line("%s    %s\n%[1]s]%[3]s", indent, strings.TrimSpace(line), closing)
	} else {
		s.line("%s[%s]%s", opening, strings.TrimSuffix(line, ", "), closing)
	}
}

func (s *script) array(name string, values []float64, comment string) {
	s.list(name+" = np.array(", len(values), func(i int) string { return literal(values[i]) }, ", dtype=float)"+comment)
}

// literal writes a finite number with every digit, in a form that Python reads.
func literal(v float64) string { return strconv.FormatFloat(v, 'g', -1, 64) }
