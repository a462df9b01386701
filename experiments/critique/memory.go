package critique

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/plainfile"
)

const maxStep = 256 << 20 // bytes

// A memory keeps the result of each finished step, by its name. A resumed run takes all
// the same steps again, and finds those in its folder. Each follows from the Config alone,
// so one that is missing or damaged only costs time.
type memory struct {
	dir   string // empty if nothing is saved
	steps map[string][]byte
}

func newMemory(run string) memory {
	m := memory{steps: map[string][]byte{}}
	if run != "" {
		m.dir = filepath.Join(run, "checkpoint")
	}
	return m
}

func (m memory) read(name string) []byte {
	if data, ok := m.steps[name]; ok || m.dir == "" {
		return data
	}
	data, _ := plainfile.Read(filepath.Join(m.dir, name), maxStep)
	return data
}

func (m memory) write(name string, data []byte) error {
	if m.dir == "" {
		m.steps[name] = data
		return nil
	}
	return save(filepath.Join(m.dir, name), data)
}

func (m memory) erase() error {
	if m.dir == "" {
		return nil
	}
	return os.RemoveAll(m.dir)
}

func save(path string, data []byte) error {
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = atomicfile.Write(path, data)
	}
	if err != nil {
		return fmt.Errorf("cannot save the run: %w", err)
	}
	return nil
}

// remember returns the result of one of an exam's steps, and takes it if need be.
func remember[T any](e *exam, step string, take func() (T, error)) (T, error) {
	name := e.fileName(step, ".json")
	var known T
	if json.Unmarshal(e.memory.read(name), &known) == nil {
		return known, nil
	}
	result, err := take()
	if err != nil {
		return result, err
	}
	data, err := json.Marshal(result)
	if err != nil {
		return result, err
	}
	return result, e.memory.write(name, data)
}
