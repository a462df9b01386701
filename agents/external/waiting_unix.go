//go:build unix

package external

import (
	"os"
	"syscall"
)

// readWaiting reads what is in a pipe already, and waits for nothing: the
// runtime has made the pipe non-blocking. Any error is left for the next read.
func readWaiting(pipe *os.File, buf []byte) (n int) {
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { n, _ = syscall.Read(int(fd), buf) })
	}
	return max(n, 0)
}
