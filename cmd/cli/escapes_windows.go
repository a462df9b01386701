package cli

import (
	"slices"

	"golang.org/x/sys/windows"
)

// enableEscapes makes the classic console obey the escape codes that clear a
// line or the screen, and reports whether it will.
func enableEscapes() (restore func(), ok bool) {
	var undo []func()
	ok = true
	for _, console := range []windows.Handle{windows.Stdout, windows.Stderr} {
		var mode uint32
		if windows.GetConsoleMode(console, &mode) != nil {
			continue // a file or a pipe
		}
		ok = windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil && ok
		undo = append(undo, func() { _ = windows.SetConsoleMode(console, mode) })
	}
	return func() {
		for _, f := range slices.Backward(undo) { // both may be the same console
			f()
		}
	}, ok
}
