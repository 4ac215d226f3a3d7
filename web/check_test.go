package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestCheckReplies(t *testing.T) {
	// On these points the gradient at zero is (−3.5, −6), and at (0.35, 0.6) it is (−2.25, −3.975).
	for output, want := range map[string]string{
		"0 0\n0.350 0.600\n0.575 0.9975":  "200 true [] <nil>",
		"b=0 w=0\nb=-0.35000 w=-0.60000":  "200 true [sign] <nil>",
		"b=1e200 w=1\nb=nan w=nan":        "200 false [] <nil>",
		"no numbers":                      "400 <nil> <nil> output",
		"b=0.100 w=0.200\nb=9.12 w=-7.34": "200 false [] <nil>",
	} {
		reply := ask(newApp(t), http.MethodPost, "/api/check?x=1,2&y=2,5&alpha=0.1", strings.NewReader(output))
		var body map[string]any
		_ = json.Unmarshal(reply.Body.Bytes(), &body)
		if got := fmt.Sprint(reply.Code, body["explained"], body["differences"], " ", body["field"]); got != want {
			t.Errorf("%q: %s, want %s", output, got, want)
		}
	}
}

func TestAnUnstatedMethodStandsApartFromTheDifferences(t *testing.T) {
	b, w, forB, forW, output := 0.0, 0.0, 0.0, 0.0, ""
	for range 8 { // momentum on the mean squared error of (1, 2), (2, 5) and (4, 6)
		forB, forW = 0.9*forB+2*(b+7*w/3-13.0/3), 0.9*forW+2*(7*b/3+7*w-12)
		b, w = b-0.01*forB, w-0.01*forW
		output += fmt.Sprintf("b=%.6f w=%.6f\n", b, w)
	}
	reply := ask(newApp(t), http.MethodPost, "/api/check?x=1,2,4&y=2,5,6&alpha=0.01", strings.NewReader(output))
	if want := `"differences":["doubled"],"unstated":{"name":"momentum","value":0.9}`; !strings.Contains(reply.Body.String(), want) {
		t.Error(reply.Body)
	}
}
