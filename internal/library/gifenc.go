package library

var gifenc = Library{
	Name:     "gifenc",
	Copies:   map[string]string{"gifenc.js": "gifenc@1.0.3/dist/gifenc.esm.js"},
	SHA256:   "75f11af721a9acd517d10ed0456225aa797e145fa8097b931185c4c1568f7cb7",
	Licences: []string{"gifenc@1.0.3/LICENSE.md"},
}
