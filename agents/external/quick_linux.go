package external

import (
	"os"
	"syscall"
	"time"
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
