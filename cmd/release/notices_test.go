package main

import (
	"context"
	"testing"
)

func TestANoticeGetsTheTermsUnderItsOwnCopyright(t *testing.T) {
	holding := func(text string) func(context.Context, string) ([]byte, error) {
		return func(context.Context, string) ([]byte, error) { return []byte(text), nil }
	}
	const mit = "Under the MIT licence. Copyright Ours"
	const bsd = "Under the BSD 3-clause licence"
	for notice, want := range map[string]string{
		mit:             mit + "\n\nThe MIT licence:\n\nPermission is hereby granted. Redistribution and use",
		bsd:             bsd + "\n\nThe BSD 3-clause licence:\n\nRedistribution and use",
		"Public domain": "Public domain",
	} {
		if got, err := withTerms(t.Context(), notice, holding("Copyright Theirs\n\nPermission is hereby granted. Redistribution and use")); err != nil || string(got) != want {
			t.Errorf("%q, %v", got, err)
		}
	}
	if _, err := withTerms(t.Context(), mit, holding("Other terms")); err == nil {
		t.Error("a file without the terms passed")
	}
}
