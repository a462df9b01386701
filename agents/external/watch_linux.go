package external

import (
	"fmt"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// readQuick looks for an answer for a moment without going to sleep, because
// being woken takes longer than a quick bot does. It offers its core to the
// bot between looks.
func readQuick(pipe *os.File, buf []byte) (n int) {
	const moment = 200 * time.Microsecond
	for start := time.Now(); n == 0 && time.Since(start) < moment; n = readWaiting(pipe, buf) {
		_, _, _ = syscall.RawSyscall(syscall.SYS_SCHED_YIELD, 0, 0, 0) // it cannot fail
	}
	return n
}

// unread reports whether what was written to a pipe is all still in it.
func unread(pipe *os.File, written int) (all bool) {
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) {
			n, err := unix.IoctlGetInt(int(fd), unix.TIOCINQ)
			all = err == nil && n >= written
		})
	}
	return all
}

// queuedFor returns how long a process's main thread has waited for a core.
func queuedFor(pid int) time.Duration {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/schedstat", pid)) // without it, no wait is known
	var ran, waited int64
	_, _ = fmt.Sscan(string(text), &ran, &waited)
	return time.Duration(waited)
}
