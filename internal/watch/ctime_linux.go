package watch

import (
	"io/fs"
	"syscall"
)

// changeTime moves with every write, even one that sets the modification time back.
func changeTime(info fs.FileInfo) int64 { return info.Sys().(*syscall.Stat_t).Ctim.Nano() }
