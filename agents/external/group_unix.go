//go:build unix

package external

import (
	"os/exec"
	"syscall"
)

// startGroup starts a command in a process group of its own, and returns a
// function that kills the whole group.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	kill = func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) } // it may be empty
	cmd.Cancel = func() error { kill(); return nil }
	return kill, cmd.Start()
}
