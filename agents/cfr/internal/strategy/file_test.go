package strategy

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

func sample(t testing.TB, cell float64) (*engine.Game, []byte) {
	t.Helper()
	s := New(agenttest.Setup(t, corgi.Spec, 2, engine.Values{"bones": 3}), abstraction.Exact, "mccfr", 1<<63+1)
	s.Iterations = 12
	for i := range uint64(3) {
		copy(s.Table.Make(engine.Mix(0, i), 9), []float64{cell, 0, -2.5, 0, 0, 0, 0, 0, float64(i)})
	}
	var file bytes.Buffer
	if err := s.Write(&file); err != nil {
		t.Fatal(err)
	}
	return s.Game, file.Bytes()
}

func read(g *engine.Game, file []byte) (*Strategy, error) {
	return Read(bytes.NewReader(file), int64(len(file)), func(Header) (*engine.Game, *abstraction.Abstraction, error) { return g, abstraction.Exact, nil })
}

// sealed gives a file's content the checksum that it should have.
func sealed(content []byte) []byte {
	return binary.LittleEndian.AppendUint32(bytes.Clone(content), crc32.ChecksumIEEE(content))
}

func TestRoundTrip(t *testing.T) {
	g, file := sample(t, 0.1)
	s, err := read(g, file)
	if err != nil {
		t.Fatal(err)
	}
	var again bytes.Buffer
	if err := s.Write(&again); err != nil || !bytes.Equal(file, again.Bytes()) {
		t.Errorf("the file changes when it is read and written (%v)", err)
	}
	if row := s.Table.Row(engine.Mix(0, 2), 9); s.Seed != 1<<63+1 || s.Iterations != 12 || row[0] != 0.1 || row[8] != 2 {
		t.Errorf("got seed %d, %d iterations and the row %v", s.Seed, s.Iterations, row)
	}
}

func TestAnyDamageIsFound(t *testing.T) {
	g, file := sample(t, 0.1)
	for i := range file {
		changed := bytes.Clone(file)
		changed[i] ^= 4
		if _, err := read(g, changed); err == nil {
			t.Errorf("a change of byte %d went unnoticed", i)
		}
		if _, err := read(g, file[:i]); err == nil {
			t.Errorf("a cut at byte %d went unnoticed", i)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	g, file := sample(t, 0.1)
	_, notANumber := sample(t, math.NaN())
	edit := func(from, to string) []byte {
		return sealed(bytes.Replace(file[:len(file)-crc32.Size], []byte(from), []byte(to), 1))
	}
	for _, c := range []struct {
		file []byte
		want string
	}{
		{nil, "not written by the solver"},
		{edit("policy 1", "policy 2"), "install a newer release"},
		{edit("bluffsim policy 1", "version https://git-lfs.github.com/spec/v1"), "git lfs pull"},
		{edit("corgi-butt", "skull"), `for the game "skull", not corgi-butt`},
		{edit(`"bones":3`, `"bones":4`), `"bones=4", not "bones=3"`},
		{edit(`"players":2`, `"players":3`), "for 3 players, not 2"},
		{edit(`"revision":`, `"revision":9`), "revision 9"},
		{edit("exact", "other"), `abstraction "other"`},
		{edit(`"rows":3`, `"rows":2`), "damaged"},
		{edit(`"rows":3`, `"rows":9999999999999`), "damaged"},
		{notANumber, "damaged"},
		{bytes.ReplaceAll(file, []byte("\n"), []byte("\r\n")), "as a binary file"},
	} {
		if _, err := read(g, c.file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	g, file := sample(f, 0.1)
	f.Add(file[:len(file)-crc32.Size])
	f.Fuzz(func(t *testing.T, content []byte) {
		s, err := read(g, sealed(content))
		if err != nil {
			return
		}
		var again bytes.Buffer
		if err := s.Write(&again); err != nil {
			t.Fatal(err)
		}
		if _, err := read(g, again.Bytes()); err != nil {
			t.Errorf("a file that was read cannot be read again: %v", err)
		}
	})
}
