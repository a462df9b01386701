//go:build !linux

package external

import (
	"os"
	"time"
)

// readQuick leaves the answer to an ordinary read, where a thread cannot offer
// its core to the bot.
func readQuick(*os.File, []byte) int { return 0 }

// unread and queuedFor need Linux. Elsewhere start-up and waiting for a core
// count as a bot's own time.
func unread(*os.File, int) bool   { return false }
func queuedFor(int) time.Duration { return 0 }
