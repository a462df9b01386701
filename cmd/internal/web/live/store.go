// Package live keeps the tables at which people play: who sits where, whose
// link opens which seat, and every move, saved as it is made.
package live

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"io/fs"
	random "math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// MaxOpen is how many tables may be unfinished at once.
const MaxOpen = 64

// A Store holds the tables of one folder. Many goroutines may use it.
type Store struct {
	// Damaged says which files of the folder could not be opened, and why.
	Damaged []error

	ctx     context.Context
	stop    func()
	dealers sync.WaitGroup
	catalog *sim.Catalog
	games   Games
	dir     string

	mu     sync.Mutex
	tables []*Table // the oldest first
}

// Games finds a game by the name that its [Plan] gave it.
type Games func(name string) (*engine.Spec, error)

// Open reads the tables in dir, which need not exist. The store must be closed.
func Open(catalog *sim.Catalog, games Games, dir string) (*Store, error) {
	files, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	st := &Store{catalog: catalog, games: games, dir: dir}
	st.ctx, st.stop = context.WithCancel(context.Background())
	for _, file := range files {
		if id, ok := strings.CutSuffix(file.Name(), ".jsonl"); ok {
			if err := st.load(id); err != nil {
				st.Damaged = append(st.Damaged, fmt.Errorf("%s: %w", file.Name(), err))
			}
		}
	}
	slices.SortStableFunc(st.tables, func(a, b *Table) int { return a.Created.Compare(b.Created) })
	return st, nil
}

// Close stops the agents. Every table goes on when the store is next opened.
func (st *Store) Close() {
	st.stop()
	st.dealers.Wait()
}

func (st *Store) path(id string) string { return filepath.Join(st.dir, id+".jsonl") }

func (st *Store) load(id string) error {
	file, entries, err := readJournal(st.path(id))
	if err != nil {
		return err
	}
	t, err := st.newTable(id, entries[0])
	if err != nil {
		return err
	}
	for i, e := range entries[1:] {
		if err := t.apply(e); err != nil {
			return fmt.Errorf("line %d: %w", i+2, err)
		}
	}
	t.journal, t.clock.restarted = file, t.now.Stage == Playing
	t.now.Shown = t.clock.restarted
	st.tables = append(st.tables, t)
	return nil
}

// A Plan says what a new table plays.
type Plan struct {
	Game   *engine.Game
	Name   string   // by which the store finds the game again
	Digest string   // if not empty, the PlayDigest that it must then have
	Agents []string // by seat, for those that no person takes
	// Invite gives the table a link by which people join it.
	Invite bool
	// Seed is nil for a fresh one.
	Seed *uint64
}

// Add sets up a table, which waits for people until it is started.
func (st *Store) Add(p Plan) (*Table, error) {
	st.mu.Lock()
	defer st.mu.Unlock()
	open := 0
	for _, t := range st.tables {
		if t.Now().Open() {
			open++
		}
	}
	if open >= MaxOpen {
		return nil, usage.Errorf("%d games are unfinished, which is the limit. Finish one, or end one under Tables", MaxOpen)
	}
	first := entry{Time: time.Now(), Format: journalFormat, Setup: &setup{
		Game: p.Name, Digest: p.Digest, Rules: p.Game.Rules, Agents: p.Agents, Seed: *cmp.Or(p.Seed, new(random.Uint64())),
	}}
	if p.Invite {
		first.Setup.Invite = NewToken()
	}
	t, err := st.newTable(first.Time.Format("20060102-150405-")+NewToken()[:6], first)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(st.dir, 0o777); err != nil {
		return nil, fmt.Errorf("the game cannot be saved: %w", err)
	}
	if err := t.journal.append(first); err != nil {
		return nil, err
	}
	st.tables = append(st.tables, t)
	return t, nil
}

// Tables returns all tables, the newest first.
func (st *Store) Tables() []*Table {
	st.mu.Lock()
	defer st.mu.Unlock()
	tables := slices.Clone(st.tables)
	slices.Reverse(tables)
	return tables
}

func (st *Store) find(is func(*Table) bool) *Table {
	tables := st.Tables()
	if i := slices.IndexFunc(tables, is); i >= 0 {
		return tables[i]
	}
	return nil
}

// Table returns the table with this ID, or nil.
func (st *Store) Table(id string) *Table {
	return st.find(func(t *Table) bool { return t.ID == id })
}

// Invited returns the table with this invitation, or nil.
func (st *Store) Invited(invite string) *Table {
	return st.find(func(t *Table) bool { return sameToken(t.Invite, invite) })
}

// Seat returns the table and the seat that a token opens, or nil.
func (st *Store) Seat(token string) (table *Table, seat engine.Seat) {
	table = st.find(func(t *Table) bool {
		seat = t.seatOf(token)
		return seat >= 0
	})
	return table, seat
}

// NewToken returns 80 random bits, which nobody can guess over a network, in
// letters that a person can type.
func NewToken() string { return strings.ToLower(rand.Text()[:16]) }

// IsToken reports whether a text has the form of a token.
func IsToken(text string) bool {
	return len(text) == len(NewToken()) && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz234567") == ""
}

func sameToken(held, given string) bool {
	return held != "" && subtle.ConstantTimeCompare([]byte(held), []byte(given)) == 1
}
