// Changesite turns a changelog, or YAML release notes, into a searchable site.
package main

import (
	"os"
	"runtime"

	"changesite/internal/cli"
)

// The ballast counts as heap, so that garbage is seldom collected while the heap is small.
const ballastSize = 24 << 20

func main() {
	ballast := make([]byte, ballastSize) // never touched, so it takes no real memory
	status := cli.Main()
	runtime.KeepAlive(ballast)
	os.Exit(status)
}
