// Package browsertest tests the app through a real Chromium. Its tests skip
// where there is none, and fail instead under CI=true.
package browsertest
