package live

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/internal/version"
)

const (
	journalFormat  = 1
	largestJournal = 256 << 20
)

// A journal is a table's file: a JSON line for each thing that happened there.
// A line is written before anybody sees its effect.
type journal struct {
	path string
	size int64 // of its whole lines
}

// An entry is one line of a journal. It does one of the things below.
type entry struct {
	Time time.Time `json:"time"`

	// The first line sets the table up.
	Format int    `json:"format_version,omitempty"`
	Setup  *setup `json:"setup,omitempty"`

	// A person takes a seat, from 1. With no Token, they leave it to its agent.
	Seat  int    `json:"seat,omitempty"`
	Name  string `json:"name,omitempty"`
	Token string `json:"token,omitempty"`
	Host  bool   `json:"host,omitempty"` // they sit at the computer that serves the app

	Stage Stage `json:"stage,omitempty"`

	Move    string  `json:"move,omitempty"`
	Seconds float64 `json:"seconds,omitempty"` // that a person took over it
	// Interrupted is how much longer their turn lasted, such as behind the rules.
	Interrupted float64 `json:"interrupted,omitempty"`

	// StandIn is the agent that made the move, while the seat's own was learning.
	StandIn string `json:"stand_in,omitempty"`

	// LeftOut says whether the game is left out of the playtests from now on.
	LeftOut *bool `json:"left_out,omitempty"`
}

type setup struct {
	Game   string        `json:"game"`
	Digest string        `json:"game_digest,omitempty"` // of a game file's rules
	Rules  engine.Values `json:"rules"`
	Agents []string      `json:"agents"` // by seat, for those that no person takes
	Seed   uint64        `json:"seed"`
	Invite string        `json:"invite,omitempty"`
}

func (j *journal) append(e entry) error {
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	// The file holds the deal and the seats' links, so it is the owner's alone.
	file, err := os.OpenFile(j.path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return fmt.Errorf("the game cannot be saved: %w", err)
	}
	line = append(line, '\n')
	if err = j.dropTornLine(file); err == nil {
		_, err = file.WriteAt(line, j.size)
	}
	if err = errors.Join(err, file.Close()); err != nil {
		return fmt.Errorf("the game cannot be saved: %w", err)
	}
	j.size += int64(len(line))
	return nil
}

// dropTornLine cuts off what a kill or a full disk left of a line.
func (j *journal) dropTornLine(file *os.File) error {
	info, err := file.Stat()
	if err != nil || info.Size() == j.size {
		return err
	}
	rest := make([]byte, min(max(info.Size()-j.size, 0), 1<<16))
	if _, err := file.ReadAt(rest, j.size); err != nil || info.Size() < j.size || bytes.Contains(rest, []byte("\n")) {
		return fmt.Errorf("%s was changed by another program; is simulate serve running twice?", j.path)
	}
	return file.Truncate(j.size)
}

func readJournal(path string) (journal, []entry, error) {
	data, err := plainfile.Read(path, largestJournal)
	if err != nil {
		return journal{}, nil, err
	}
	data = data[:bytes.LastIndexByte(data, '\n')+1]
	var entries []entry
	for line := range bytes.Lines(data) {
		var e entry
		err := json.Unmarshal(line, &e)
		if e.Format > journalFormat {
			err = version.CheckFormat(fmt.Sprint(e.Format), journalFormat)
		}
		if err != nil {
			return journal{}, nil, fmt.Errorf("line %d: %w", len(entries)+1, err)
		}
		entries = append(entries, e)
	}
	if len(entries) == 0 || entries[0].Setup == nil {
		return journal{}, nil, errors.New("it does not begin with a table's setup")
	}
	return journal{path, int64(len(data))}, entries, nil
}
