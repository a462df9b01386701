//go:build unix && !linux

package external

import "syscall"

// dieWithParent needs Linux. Elsewhere a bot whose parent is killed outright
// sees the end of its input.
func dieWithParent(*syscall.SysProcAttr) {}
