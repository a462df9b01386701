package neural

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"sync"

	"github.com/bluffsim/bluffsim/agents/internal/mlp"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// A file is a line that names its kind, a line of JSON, numbers as little-endian
// float32, and the SHA-256 of all that.
const (
	networkKind = "bluffsim network\n"
	format      = 1

	maxFile    = 64 << 20
	mostLoaded = 64
	maxLayers  = 8
	maxWidth   = 1 << 16
	// maxWeight is far above any trained weight, and keeps every sum finite.
	maxWeight = 1e3
)

// ErrNotNetwork is among the causes of an error for a file of another kind, or
// for one that cannot be opened.
var ErrNotNetwork = usage.Errorf("it is not a network file")

// notNetwork is ErrNotNetwork in other words.
type notNetwork struct{ error }

func (e notNetwork) Unwrap() []error { return []error{e.error, ErrNotNetwork} }

func encode(w io.Writer, kind string, head any, numbers ...[]float32) (int64, error) {
	text, err := json.Marshal(head)
	if err != nil {
		return 0, err
	}
	data := slices.Concat([]byte(kind), text, []byte{'\n'})
	for _, part := range numbers {
		if data, err = binary.Append(data, binary.LittleEndian, part); err != nil {
			return 0, err
		}
	}
	sum := sha256.Sum256(data)
	n, err := w.Write(append(data, sum[:]...))
	return int64(n), err
}

// decode reads what follows the line that names a file's kind.
func decode(data []byte, kind string, head any) ([]float32, error) {
	end := len(data) - sha256.Size
	if end < len(kind) || sha256.Sum256(data[:end]) != [sha256.Size]byte(data[end:]) {
		return nil, usage.Errorf("it is damaged or cut short: its checksum is wrong")
	}
	text, rest, _ := bytes.Cut(data[len(kind):end], []byte{'\n'})
	if err := json.Unmarshal(text, head); err != nil {
		return nil, usage.Errorf("its header cannot be read: %w", err)
	}
	numbers := make([]float32, len(rest)/4)
	_, err := binary.Decode(rest, binary.LittleEndian, numbers)
	return numbers, err
}

// WriteTo writes the network's file.
func (n *Network) WriteTo(w io.Writer) (int64, error) {
	return encode(w, networkKind, n.header, n.net.Weights)
}

// Bytes returns the content of that file.
func (n *Network) Bytes() []byte {
	var data bytes.Buffer
	_, _ = n.WriteTo(&data) // a buffer cannot fail
	return data.Bytes()
}

// loaded holds the files that were read last, for all seats and workers.
var loaded = struct {
	sync.Mutex
	files map[string]*Network
}{files: map[string]*Network{}}

// Load reads a network's file, or remembers it if it has not changed.
func Load(path string) (*Network, error) {
	file, size, err := plainfile.Open(path, math.MaxInt64)
	if err != nil {
		return nil, notNetwork{err}
	}
	defer func() { _ = file.Close() }() // it was only read
	// A file ends in the hash of all the rest, which tells one that was read before.
	var sum [sha256.Size]byte
	_, _ = file.ReadAt(sum[:], max(size-sha256.Size, 0)) // read names any failure
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	key := fmt.Sprint(path, size, info.ModTime(), sum)

	loaded.Lock()
	defer loaded.Unlock()
	if n := loaded.files[key]; n != nil {
		return n, nil
	}
	n, err := read(file, size)
	if err != nil {
		return nil, usage.Errorf("%s: %w", usage.Quote(path), err)
	}
	if len(loaded.files) == mostLoaded {
		clear(loaded.files)
	}
	loaded.files[key] = n
	return n, nil
}

func read(file io.ReaderAt, size int64) (*Network, error) {
	// The kind comes first, since the solver's files may be far larger.
	kind := make([]byte, len(networkKind))
	if _, err := file.ReadAt(kind, 0); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	} else if string(kind) != networkKind {
		return nil, ErrNotNetwork
	}
	if size > maxFile {
		return nil, fmt.Errorf("it has %d MB, and the limit for a network is %d MB", size>>20, maxFile>>20)
	}
	data, err := io.ReadAll(io.NewSectionReader(file, 0, size))
	if err != nil {
		return nil, err
	}
	return Parse(data)
}

// Parse reads the content of a network's file.
func Parse(data []byte) (*Network, error) {
	if !bytes.HasPrefix(data, []byte(networkKind)) {
		return nil, ErrNotNetwork
	}
	var h header
	weights, err := decode(data, networkKind, &h)
	switch {
	case h.Format > format:
		return nil, usage.Errorf("it has format %d, and this program reads up to %d; install a newer release", h.Format, format)
	case err != nil:
		return nil, err
	case !possible(h.Sizes) || mlp.Count(h.Sizes) != len(weights):
		return nil, usage.Errorf("its %d weights do not make layers of the sizes that it states", len(weights))
	case h.ValueUnit < 0 || h.Stake < 0:
		return nil, usage.Errorf("its header has a scale below 0")
	case slices.ContainsFunc(weights, func(w float32) bool { return !(w >= -maxWeight && w <= maxWeight) }):
		return nil, usage.Errorf("it has a weight that is not a number from -%v to %v", maxWeight, maxWeight)
	}
	for _, values := range h.Rules {
		for _, value := range values {
			switch value.(type) {
			case string, float64:
			default:
				return nil, usage.Errorf("its header gives a rule a value that is neither a number nor a word")
			}
		}
	}
	return &Network{h, &mlp.Net{Sizes: h.Sizes, Weights: weights}}, nil
}

// possible reports whether a network can have these sizes.
func possible(sizes []int) bool {
	for l, size := range sizes {
		if size < 1 || size > maxWidth || l > 0 && size%mlp.Lanes != 0 {
			return false
		}
	}
	return len(sizes) > 1 && len(sizes) <= maxLayers+1
}
