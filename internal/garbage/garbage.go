// Package garbage lets the workers of a build stop for a garbage collection.
//
// Go collects beside the program, which suits a server. A build keeps every
// processor busy, so a collection drags on, and all that time the workers run
// slower and their garbage is kept. Stopping for it makes a large build a tenth
// to a fifth faster in the same memory.
package garbage

import (
	"runtime"
	"runtime/metrics"
	"sync"
)

// dueAt is the [heapGrowth] at which to collect. The runtime begins by itself at 0.7 or later.
const dueAt = 0.6

var collecting sync.Mutex

// CollectIfDue collects garbage if the runtime soon would, or waits while
// another worker does. A worker calls it between two pieces of work.
func CollectIfDue() {
	collecting.Lock()
	defer collecting.Unlock()
	if heapGrowth() > dueAt {
		runtime.GC()
	}
}

// heapGrowth is 0 after a collection, and 1 at the goal that GOGC and GOMEMLIMIT set for the next.
func heapGrowth() float64 {
	samples := []metrics.Sample{
		{Name: "/gc/heap/live:bytes"},
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/gc/heap/goal:bytes"},
	}
	metrics.Read(samples)
	live := float64(samples[0].Value.Uint64())
	now := float64(samples[1].Value.Uint64())
	goal := float64(samples[2].Value.Uint64())
	return (now - live) / (goal - live)
}
