package external

import "syscall"

// dieWithParent has the bot killed even if this process is killed outright.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
