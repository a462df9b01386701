package cli

import (
	"context"
	"os"
	"path/filepath"
)

// The environment variables that govern how agents learn the rules at hand.
const (
	cacheVariable = "BLUFFSIM_CACHE" // a folder, or off
	learnVariable = "BLUFFSIM_LEARN" // off keeps all agents to the shipped networks
)

// letAgentsLearn gives the app's catalog the user's cache, and a voice.
func (a *app) letAgentsLearn(ctx context.Context) {
	l := a.catalog.Learning()
	l.Off, l.Say = l.Off || os.Getenv(learnVariable) == "off", a.say
	switch dir := os.Getenv(cacheVariable); {
	case dir == "off":
		l.Cache = ""
	case dir != "":
		l.Cache = dir
	case l.Cache == "":
		if dir, err := os.UserCacheDir(); err == nil { // without a home there is no cache
			l.Cache = filepath.Join(dir, "bluffsim", "networks")
		}
	}
	a.catalog = a.catalog.WithLearning(ctx, l)
}
