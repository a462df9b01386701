package strategy

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/rows"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Limits on a strategy, and so on a policy file.
const (
	// MaxBytes is the size at which a table, as rows.Table.Bytes counts it, stops growing.
	MaxBytes      = 768 << 20
	MaxIterations = 1_000_000_000_000

	maxFile   = 2 * MaxBytes // the last batch may overshoot
	maxHeader = 64 << 10
	maxWidth  = 1 << 21
)

// A policy file has:
//
//   - a line with magic and the version, and a line with the [Header] as JSON;
//   - each row, by rising key: a 64-bit key, a 32-bit width, a bit for each cell, set if
//     it is not 0, in whole bytes, and then those cells as float64;
//   - the CRC-32 of all before.
//
// Numbers are little-endian. Only the header's abstraction can read the keys.
const (
	magic   = "bluffsim policy "
	version = 1
)

// A Header is the second line of a policy file.
type Header struct {
	Game        string        `json:"game"`
	Revision    int           `json:"revision"`
	Players     int           `json:"players"`
	Rules       engine.Values `json:"rules"`
	Algorithm   string        `json:"algorithm"`
	Abstraction string        `json:"abstraction"`
	Seed        uint64        `json:"seed"`
	Iterations  int64         `json:"iterations"`
	Rows        int           `json:"rows"`
	// PlayDigest knows a game file by its rules, whatever its name and its words.
	PlayDigest string `json:"play_digest,omitempty"`
}

// Write writes a policy file. The same strategy always gives the same bytes.
func (s *Strategy) Write(w io.Writer) error {
	sum := crc32.NewIEEE()
	out := bufio.NewWriterSize(io.MultiWriter(w, sum), 1<<20)
	g := s.Game
	count, _ := s.Table.Size()
	header, err := json.Marshal(Header{g.Spec.Name, g.Spec.Revision, g.Players, g.Rules, s.Algorithm, s.Abstraction.Name, s.Seed, s.Iterations, count, g.Spec.PlayDigest})
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%s%d\n%s\n", magic, version, header)
	var buf []byte
	for key, row := range s.Table.All() {
		buf = binary.LittleEndian.AppendUint64(buf[:0], key)
		buf = binary.LittleEndian.AppendUint32(buf, uint32(len(row)))
		mask := len(buf)
		buf = append(buf, make([]byte, (len(row)+7)/8)...)
		for i, x := range row {
			if x != 0 {
				buf[mask+i/8] |= 1 << (i % 8)
				buf = binary.LittleEndian.AppendUint64(buf, math.Float64bits(x))
			}
		}
		if _, err := out.Write(buf); err != nil {
			return err
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return binary.Write(w, binary.LittleEndian, sum.Sum32())
}

// A Setup gets a file's header. It returns the game that the file must be for,
// and the abstraction that the file may use in place of the exact one.
type Setup func(Header) (*engine.Game, *abstraction.Abstraction, error)

// Load reads a policy file.
func Load(path string, setup Setup) (*Strategy, error) {
	f, size, err := plainfile.Open(path, math.MaxInt64) // Read knows what is too large
	if err != nil {
		return nil, usage.Advise(usage.Errorf("the policy file %s cannot be read: %w", usage.Quote(path), errors.Unwrap(err)), "To make one", "solve")
	}
	defer func() { _ = f.Close() }()
	s, err := Read(f, size, setup)
	if err != nil {
		return nil, usage.Advise(usage.Errorf("the policy file %s %w", usage.Quote(path), err), "To make a new one", "solve")
	}
	return s, nil
}

var errDamaged = errors.New("is damaged or cut short; copy it again as a binary file")

// Read reads a policy file of some size. Its errors go on from the file's name.
func Read(f io.ReaderAt, size int64, setup Setup) (*Strategy, error) {
	in := bufio.NewReaderSize(io.NewSectionReader(f, 0, max(0, size-crc32.Size)), maxHeader)
	h, err := readHeader(in)
	switch {
	case err != nil:
		return nil, err
	case size > maxFile:
		return nil, fmt.Errorf("is too large; the limit is %d MB", maxFile>>20)
	case !intact(f, size):
		return nil, errDamaged
	}
	g, offered, err := setup(h)
	if err != nil {
		return nil, fmt.Errorf("is for a game that cannot be set up here: %w", err)
	}
	a, err := h.check(g, offered)
	if err != nil {
		return nil, err
	}
	s := New(g, a, h.Algorithm, h.Seed)
	s.Iterations = h.Iterations
	if !readRows(in, h.Rows, s.Table) {
		return nil, errDamaged
	}
	return s, nil
}

func readHeader(in *bufio.Reader) (h Header, err error) {
	line, _ := in.ReadSlice('\n')
	text, ok := strings.CutPrefix(strings.TrimSpace(strings.TrimPrefix(string(line), "\uFEFF")), magic)
	switch v, _ := strconv.Atoi(text); {
	case strings.HasPrefix(text, "version https://git-lfs"):
		return h, errors.New("is only a Git LFS pointer; fetch the file with: git lfs pull")
	case !ok:
		return h, errors.New("was not written by the solver")
	case v < 1:
		return h, errDamaged
	case v > version:
		return h, fmt.Errorf("has version %d, and this program reads up to version %d; install a newer release", v, version)
	}
	line, _ = in.ReadSlice('\n')
	if json.Unmarshal(line, &h) != nil || h.Iterations < 0 || h.Iterations > MaxIterations {
		return h, errDamaged
	}
	return h, nil
}

func intact(f io.ReaderAt, size int64) bool {
	var want [crc32.Size]byte
	if n, _ := f.ReadAt(want[:], size-crc32.Size); n != len(want) {
		return false
	}
	sum := crc32.NewIEEE()
	_, err := io.Copy(sum, io.NewSectionReader(f, 0, size-crc32.Size))
	return err == nil && sum.Sum32() == binary.LittleEndian.Uint32(want[:])
}

// check compares the header with a game, and returns the file's abstraction.
func (h Header) check(g *engine.Game, offered *abstraction.Abstraction) (*abstraction.Abstraction, error) {
	switch {
	case h.PlayDigest != "" && g.Spec.PlayDigest != "" && h.PlayDigest != g.Spec.PlayDigest:
		return nil, fmt.Errorf("is for %s as its rules were then, and those of %s differ", usage.Quote(h.Game), g.Spec.Name)
	case h.PlayDigest != g.Spec.PlayDigest, h.PlayDigest == "" && h.Game != g.Spec.Name:
		return nil, fmt.Errorf("is for the game %s, not %s", usage.Quote(h.Game), g.Spec.Name)
	case h.Players != g.Players || g.Players != abstraction.Seats:
		return nil, fmt.Errorf("is for %d players, not %d", h.Players, g.Players)
	case h.Revision != g.Spec.Revision:
		return nil, fmt.Errorf("is for revision %d of %s, and this program has revision %d",
			h.Revision, h.Game, g.Spec.Revision)
	}
	for _, rule := range g.Spec.AllRules() {
		// A rule that the file or the game lacks has its default.
		text := func(v engine.Values) string {
			return engine.Values{rule.Name: cmp.Or(v[rule.Name], rule.Default)}.Text(rule.Name)
		}
		if has, wants := text(h.Rules), text(g.Rules); has != wants {
			return nil, fmt.Errorf("is for the rule %s, not %s; play by its rules, or solve for these",
				usage.Quote(rule.Name+"="+has), usage.Quote(rule.Name+"="+wants))
		}
	}
	for _, a := range []*abstraction.Abstraction{abstraction.Exact, offered} {
		if a.Name == h.Abstraction {
			return a, nil
		}
	}
	return nil, fmt.Errorf("uses the abstraction %s, which this program does not have",
		usage.Quote(h.Abstraction))
}

func readRows(in *bufio.Reader, count int, table *rows.Table) bool {
	var (
		head [12]byte
		mask []byte
		last uint64
	)
	for n := range count {
		_, err := io.ReadFull(in, head[:])
		key, width := binary.LittleEndian.Uint64(head[:]), binary.LittleEndian.Uint32(head[8:])
		if err != nil || n > 0 && key <= last || width == 0 || width > maxWidth || n%16 == 0 && table.Bytes() > maxFile {
			return false
		}
		mask = append(mask[:0], make([]byte, (width+7)/8)...)
		if _, err := io.ReadFull(in, mask); err != nil {
			return false
		}
		row := table.Make(key, int(width))
		for i := range row {
			if mask[i/8]>>(i%8)&1 == 0 {
				continue
			}
			cell, err := in.Peek(8)
			if err != nil {
				return false
			}
			const largest = 1e200 // far above any weight, and far below overflow
			if row[i] = math.Float64frombits(binary.LittleEndian.Uint64(cell)); math.IsNaN(row[i]) || math.Abs(row[i]) > largest {
				return false
			}
			_, _ = in.Discard(8) // they have been peeked at
		}
		last = key
	}
	_, err := in.ReadByte()
	return errors.Is(err, io.EOF)
}
