//go:build !linux

package external

import "os"

// readQuick leaves the answer to an ordinary read, where a thread cannot offer
// its core to the bot.
func readQuick(*os.File, []byte) int { return 0 }
