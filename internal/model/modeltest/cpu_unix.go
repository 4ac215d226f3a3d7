//go:build unix

package modeltest

import "syscall"

// CPUTime counts the nanoseconds of every core, and none that other programs took.
func CPUTime() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return float64(usage.Utime.Nano() + usage.Stime.Nano())
}
