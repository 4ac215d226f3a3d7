package web

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/boombuler/barcode/qr"
)

// Past this many bytes, a QR code is too fine to scan from a seat.
const longestQRLink = 1200

// qrCode draws the text in "link" as SVG, or says why not.
func qrCode(_ http.ResponseWriter, r *http.Request) (any, error) {
	link := r.URL.Query().Get("link")
	if len(link) > longestQRLink {
		return map[string]string{"error": languageOf(r).T("share.too_long")}, nil
	}
	code, err := qr.Encode(link, qr.L, qr.Unicode)
	if err != nil {
		return nil, err
	}
	const quiet = 4 // the blank border that scanners need
	side := code.Bounds().Dx()
	var path strings.Builder
	for i := range side * side {
		if lightness, _, _, _ := code.At(i%side, i/side).RGBA(); lightness == 0 {
			fmt.Fprintf(&path, "M%d %dh1v1h-1z", i%side+quiet, i/side+quiet)
		}
	}
	svg := fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[1]d" shape-rendering="crispEdges">`+
		`<rect width="%[1]d" height="%[1]d" fill="#fff"/><path d="%s"/></svg>`, side+2*quiet, path.String())
	return map[string]string{"svg": svg}, nil
}
