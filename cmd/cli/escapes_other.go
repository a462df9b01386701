//go:build !windows

package cli

// enableEscapes has nothing to do where every terminal obeys escape codes.
func enableEscapes() (restore func(), ok bool) { return func() {}, true }
