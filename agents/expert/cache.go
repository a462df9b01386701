package expert

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
)

const (
	// CacheBytes is the size beyond which the cache drops what was used longest ago.
	CacheBytes      = 256 << 20
	checkpointEvery = 10 * time.Second

	networkSuffix, checkpointSuffix = ".net", ".checkpoint"
)

// A cache is a folder of learned networks, each under the key of its lesson. It only
// saves time: if it is "" or cannot be used, the same network is learned again.
type cache string

func (t *Tutor) cache() cache { return cache(t.Cache) }

func (c cache) path(key, suffix string) string { return filepath.Join(string(c), key+suffix) }

// claim makes this the one process that learns a lesson. It calls waiting first, if
// another has it.
func (c cache) claim(ctx context.Context, key string, waiting func()) (release func(), err error) {
	if c == "" || os.MkdirAll(string(c), 0o777) != nil {
		return func() {}, nil
	}
	lock := flock.New(c.path(key, ".lock"))
	if locked, err := lock.TryLock(); err == nil && !locked {
		waiting()
		_, _ = lock.TryLockContext(ctx, 200*time.Millisecond) // without a lock, both learn
	}
	release = func() { _ = lock.Unlock() } // it ends with the process at the latest
	if ctx.Err() != nil {
		release()
	}
	return release, ctx.Err()
}

// find returns nil for a network that is missing or damaged.
func (c cache) find(key string) *neural.Network {
	if c == "" {
		return nil
	}
	n, err := neural.Load(c.path(key, networkSuffix))
	if err != nil {
		return nil
	}
	_ = os.Chtimes(c.path(key, networkSuffix), time.Time{}, time.Now()) // at worst it is dropped sooner
	return n
}

func (c cache) store(key string, n *neural.Network) error {
	if c == "" {
		return nil
	}
	_ = os.Remove(c.path(key, checkpointSuffix)) // there may be none
	c.trim(CacheBytes - int64(len(n.Bytes())))
	return atomicfile.Write(c.path(key, networkSuffix), n.Bytes())
}

// restore returns a trainer that has got as far as the lesson's checkpoint, if there
// is a sound one.
func (c cache) restore(key string, config neural.Config) (*neural.Trainer, error) {
	trainer, err := neural.NewTrainer(config)
	if err != nil || c == "" {
		return trainer, err
	}
	c.trim(CacheBytes)
	file, err := os.Open(c.path(key, checkpointSuffix))
	if err != nil {
		return trainer, nil
	}
	defer func() { _ = file.Close() }() // it was only read
	if trainer.Restore(file) != nil {
		return neural.NewTrainer(config)
	}
	return trainer, nil
}

func (c cache) keep(key string, trainer *neural.Trainer) {
	if c != "" {
		_ = atomicfile.Render(c.path(key, checkpointSuffix), trainer.Checkpoint) // store reports a cache that cannot be written
	}
}

// trim removes the oldest of the cache's own files until the rest fit.
func (c cache) trim(room int64) {
	entries, _ := os.ReadDir(string(c))
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && (ownFile.MatchString(entry.Name()) || atomicfile.IsTemp(entry.Name())) {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		if room -= file.Size(); room < 0 {
			_ = os.Remove(filepath.Join(string(c), file.Name())) // another process may have been first
		}
	}
}

var ownFile = regexp.MustCompile(`^[0-9a-f]{32}\.(net|checkpoint|lock)$`)
