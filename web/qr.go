package web

import (
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/yeqown/go-qrcode/v2"
)

// Past this many bytes, a QR code is too fine to scan from a seat.
const longestQRLink = 1200

// qrCode draws the text in "link" as SVG, or says why not.
func qrCode(w http.ResponseWriter, r *http.Request) error {
	link := r.URL.Query().Get("link")
	if link == "" || len(link) > longestQRLink {
		return writeJSON(w, http.StatusOK, map[string]string{"error": languageOf(r).T("share.too_long")})
	}
	code, err := qrcode.NewWith(link, qrcode.WithEncodingMode(qrcode.EncModeByte), qrcode.WithErrorCorrectionLevel(qrcode.ErrorCorrectionLow))
	if err != nil {
		return err
	}
	var svg strings.Builder
	if err := code.Save(svgWriter{&svg}); err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, map[string]string{"svg": svg.String()})
}

type svgWriter struct{ to io.Writer }

func (s svgWriter) Write(matrix qrcode.Matrix) error {
	const quiet = 4 // the blank border that scanners need
	var path strings.Builder
	matrix.Iterate(qrcode.IterDirection_ROW, func(x, y int, module qrcode.QRValue) {
		if module.IsSet() {
			fmt.Fprintf(&path, "M%d %dh1v1h-1z", x+quiet, y+quiet)
		}
	})
	_, err := fmt.Fprintf(s.to, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[1]d" shape-rendering="crispEdges">`+
		`<rect width="%[1]d" height="%[1]d" fill="#fff"/><path d="%s"/></svg>`, matrix.Width()+2*quiet, path.String())
	return err
}

func (svgWriter) Close() error { return nil }
