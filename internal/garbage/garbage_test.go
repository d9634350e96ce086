package garbage

import (
	"runtime"
	"runtime/debug"
	"testing"
)

var sink []byte

// collections counts those that CollectIfDue starts while a worker makes 64 MB of garbage.
func collections(gcPercent int) uint32 {
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	runtime.GC()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range 1024 {
		sink = make([]byte, 64<<10)
		CollectIfDue()
	}
	runtime.ReadMemStats(&after)
	return after.NumForcedGC - before.NumForcedGC
}

func TestCollectionsFollowGOGC(t *testing.T) {
	// With GOGC=800 a small heap may grow to 32 MB, so one is due every 19 MB.
	if got := collections(800); got < 2 || got > 4 {
		t.Errorf("GOGC=800: got %d collections, want about 3", got)
	}
	if got := collections(-1); got != 0 {
		t.Errorf("GOGC=off: got %d collections", got)
	}
}

func TestNoneIsDueWithLittleRoom(t *testing.T) {
	const mb = 1 << 20
	if isDue(3*mb, 4*mb) || isDue(mb, 0) || !isDue(30*mb, 40*mb) {
		t.Error("only a heap with room to spare is for the workers to collect")
	}
}
