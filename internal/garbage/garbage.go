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

const (
	// dueAt is how much of its room the heap may fill. The runtime begins by itself at 0.7 or later.
	dueAt = 0.6
	// With less than minRoom, the workers would stop all the time. The runtime bounds what its own collections cost.
	minRoom = 16 << 20
)

var collecting sync.Mutex

// CollectIfDue collects garbage if the runtime soon would, or waits while
// another worker does. A worker calls it between two pieces of work.
func CollectIfDue() {
	collecting.Lock()
	defer collecting.Unlock()
	if isDue(heapGrowth()) {
		runtime.GC()
	}
}

func isDue(grown, room float64) bool { return room >= minRoom && grown > dueAt*room }

// heapGrowth returns the bytes by which the heap has grown since the last
// collection, and those by which GOGC and GOMEMLIMIT let it grow until the next.
func heapGrowth() (grown, room float64) {
	samples := []metrics.Sample{
		{Name: "/gc/heap/live:bytes"},
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/gc/heap/goal:bytes"},
	}
	metrics.Read(samples)
	live := float64(samples[0].Value.Uint64())
	now := float64(samples[1].Value.Uint64())
	goal := float64(samples[2].Value.Uint64())
	return now - live, goal - live
}
