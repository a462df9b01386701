package external

import "os"

// readWaiting finds nothing, because a read from a Windows pipe would wait.
func readWaiting(*os.File, []byte) int { return 0 }
