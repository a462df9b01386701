// Package record reads, checks and narrates game records: one JSON object a
// line, holding a game's moves in its notation.
package record

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/internal/version"
)

// MaxLine is the longest record, in bytes. It holds the longest game, of a
// million moves.
const MaxLine = 64 << 20

// format is the latest version of the format.
const format = 1

// A Record is one game, finished or not. Only the first four fields are needed
// to play it again.
type Record struct {
	Game    string        `json:"game"`
	Players int           `json:"players"`
	Rules   engine.Values `json:"rules"`
	Moves   []string      `json:"moves"`

	// GameDigest, for a game file, is its engine.Spec.PlayDigest.
	GameDigest string `json:"game_digest,omitempty"`

	Index   *int64   `json:"index,omitempty"`
	Agents  []string `json:"agents,omitempty"` // by seat
	Scores  []int    `json:"scores,omitempty"`
	Winners []int    `json:"winners,omitempty"` // seats, from 1
	// Faults, if an agent forfeited, has for each seat the reason or "". A
	// stand-in finished the game there, so Winners may not be those of the rules.
	Faults []string `json:"faults,omitempty"`
	// People are the seats, from 1, that persons played.
	People []int `json:"people,omitempty"`
	// Seconds, in a game that people played, has an entry for each move: how
	// long the person took over it, or 0 if no person chose it or that is unknown.
	Seconds []float64 `json:"seconds,omitempty"`
	// Duration is how many seconds the game took by the clock, with the moves of
	// agents and chance and without interruptions, or 0 if that is unknown.
	Duration float64 `json:"duration_seconds,omitempty"`
}

// A Line is one record of a file, or why it could not be read.
type Line struct {
	Number int // from 1
	Record Record
	Err    error
}

// Lines reads records. It takes a byte order mark, UTF-16, any line ends and
// blank lines as Windows and editors leave them, and goes on after a broken record.
func Lines(r io.Reader) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		in := bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
		var line []byte
		var err error
		for number := 0; err == nil; {
			if line, err = readLine(in, line[:0]); err != nil && !errors.Is(err, io.EOF) {
				yield(Line{Number: number + 1, Err: err})
				return
			}
			// Files joined with cat keep their marks.
			for text := range bytes.SplitSeq(bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))), []byte("\r")) {
				number++
				if text = bytes.TrimSpace(text); len(text) == 0 {
					continue
				}
				if record, err := Parse(text); !yield(Line{number, record, err}) {
					return
				}
			}
		}
	}
}

// readLine stands in for a bufio.Scanner, which takes quadratic time over a
// long line that arrives in small pieces.
func readLine(in *bufio.Reader, line []byte) ([]byte, error) {
	for len(line) <= MaxLine {
		piece, err := in.ReadSlice('\n')
		if line = append(line, piece...); !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
	return nil, usage.Errorf("the line is longer than the limit of %d MiB, so reading stops here", MaxLine>>20)
}

// Parse reads one record. Keys that playing it again does not need are
// ignored, but for the agents, the people and their seconds.
func Parse(text []byte) (Record, error) {
	var r struct {
		Format   json.RawMessage `json:"format_version"`
		Game     string
		Digest   string `json:"game_digest"`
		Players  json.RawMessage
		Rules    engine.Values
		Moves    []string
		Agents   json.RawMessage
		People   json.RawMessage
		Seconds  json.RawMessage
		Duration any `json:"duration_seconds"`
	}
	err := json.Unmarshal(text, &r)
	if r.Format != nil && string(r.Format) != "null" { // first, as a later format may have other types
		if err := version.CheckFormat(strings.Trim(string(r.Format), `"`), format); err != nil {
			return Record{}, err
		}
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if want, ok := wanted[usage.Fold(wrong.Field)]; ok {
			return Record{}, usage.Errorf("%q must be %s, not a JSON %s", usage.Fold(wrong.Field), want, wrong.Value)
		}
		return Record{}, usage.Errorf("a record is a JSON object such as %s, not a JSON %s", example, wrong.Value)
	} else if err != nil && bytes.ContainsAny(text[max(len(text)-1, 0):], "{[,") {
		return Record{}, usage.Errorf("not valid JSON, as it does not end with its line; put each record on a line of its own, with no list around them, such as %s", example)
	} else if err != nil {
		return Record{}, usage.Errorf("not valid JSON (%w); a record is one line, with straight quotes, such as %s", usage.JSON(err, text), example)
	}
	if r.Game == "" {
		return Record{}, usage.Errorf(`the key "game" is missing; a record is one line such as %s`, example)
	}
	record := Record{Game: r.Game, GameDigest: r.Digest, Rules: r.Rules, Moves: r.Moves}
	if record.Players, err = seatCount(string(r.Players)); err != nil {
		return Record{}, err
	}
	record.Agents, record.People = optionalList[string](r.Agents), optionalList[int](r.People)
	if seconds := optionalList[float64](r.Seconds); len(seconds) == len(r.Moves) {
		record.Seconds = seconds
	}
	record.Duration, _ = r.Duration.(float64)
	return record, nil
}

// optionalList returns nil for a key that is missing, or that another program
// uses for something else.
func optionalList[T any](value json.RawMessage) (list []T) {
	if json.Unmarshal(value, &list) != nil {
		return nil
	}
	return list
}

// seatCount also takes 2.0 and "2", as data frames write them. None is 0.
func seatCount(value string) (int, error) {
	if value == "" || value == "null" {
		return 0, nil
	}
	n, err := strconv.ParseFloat(strings.Trim(value, `" `), 64)
	if err != nil || n != math.Trunc(n) || math.Abs(n) > math.MaxInt32 {
		return 0, usage.Errorf(`"players" must be a whole number of seats, not %s`, usage.Quote(strings.Trim(value, `"`)))
	}
	return int(n), nil
}

const example = `{"game": "corgi-butt", "players": 2, "moves": ["place face"]}`

var wanted = map[string]string{
	"game":  "a name",
	"rules": "an object of rule values",
	"moves": "a list of texts",
}

// SeatNumbers lists a set of seats as records and JSON do, from 1.
func SeatNumbers(seats engine.SeatSet) []int {
	numbers := []int{}
	for i := range seats.Len() {
		numbers = append(numbers, int(seats.At(i))+1)
	}
	return numbers
}

// Names returns what to call each seat in a narration. agents, by seat, is
// used if it has an entry for each.
func Names(players int, agents []string) []string {
	names := make([]string, players)
	for seat := range names {
		names[seat] = fmt.Sprint("Seat ", seat+1)
		if len(agents) == players {
			names[seat] += " (" + agents[seat] + ")"
		}
	}
	return names
}
