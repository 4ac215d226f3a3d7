package static

import (
	"strings"
	"testing"
	"testing/fstest"
)

// The late modules each share another part of the entry, which must not cut it into more requests.
func TestLazyModulesStayOutOfWhatAPageStartsWith(t *testing.T) {
	modules := fstest.MapFS{}
	for name, source := range map[string]string{
		"js/new/main.js": `import { say } from "../common/say.js"; import { ask } from "../common/ask.js"; say("at once"); ask();
			onclick = () => import("../other/late.js"); onkeyup = () => import("../other/rare.js");`,
		"js/other/rare.js": `import { ask } from "../common/ask.js"; ask();`,
		"js/common/ask.js": `export function ask() { return prompt(); }`,
		"js/new/worker.js": `postMessage("working");`,
		"js/other/late.js": `import { say } from "../common/say.js"; say("later");`,
		"js/common/say.js": `export function say(words) { console.log("shared", words); }`,
	} {
		modules[name] = &fstest.MapFile{Data: []byte(source)}
	}
	built, err := bundle(modules)
	if err != nil {
		t.Fatal(err)
	}
	needs := built.needs["js/new/main.js"]
	if len(needs) != 2 || !strings.Contains(string(built.files[needs[0]]), "shared") || needs[1] != "js/new/main.js" {
		t.Fatalf("the page starts with %q", needs)
	}
	for _, words := range []string{"shared", "at once", "later", "working"} {
		var holders []string
		for name, content := range built.files {
			if strings.HasSuffix(name, ".js") && strings.Contains(string(content), words) {
				holders = append(holders, name)
			}
		}
		if len(holders) != 1 || !strings.HasPrefix(holders[0], "js/new/") || words == "later" && !strings.Contains(holders[0], "late-") {
			t.Errorf("%q is in %q", words, holders)
		}
	}
}
