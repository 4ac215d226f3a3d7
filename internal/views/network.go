package views

import "github.com/a-h/templ"

// networkRegions are the regions of a network's panels.
func (l Lab) networkRegions() map[string]templ.Component {
	return map[string]templ.Component{}
}
