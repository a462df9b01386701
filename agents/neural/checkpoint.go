package neural

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/bluffsim/bluffsim/internal/usage"
)

const checkpointKind = "bluffsim checkpoint\n"

type checkpoint struct {
	counters
	Config string // a hash
}

// state lists all the numbers that a training changes.
func (t *Trainer) state() [][]float32 {
	return [][]float32{t.net.Weights, t.average.Weights, t.adam.Mean, t.adam.Square}
}

// fingerprint hashes all of the config that shapes the network.
func (t *Trainer) fingerprint() string {
	c, hash := &t.config, sha256.New()
	fmt.Fprintln(hash, t.header, c.Games, c.SelfPlay, c.Reply, c.Rate, c.Entropy, c.Lambda, c.Epochs, c.Averaged, c.Magnet, c.Barrier)
	for _, s := range c.Settings {
		fmt.Fprintln(hash, s.Game.Players, s.Game.Rules)
		for _, rival := range s.Rivals {
			fmt.Fprintln(hash, rival.Name)
		}
	}
	if c.From != nil {
		_ = binary.Write(hash, binary.LittleEndian, c.From.net.Weights) // a hash cannot fail
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// Checkpoint writes all that [Trainer.Restore] needs. Call it between calls of
// Train, or from its progress.
func (t *Trainer) Checkpoint(w io.Writer) error {
	_, err := encode(w, checkpointKind, checkpoint{t.at, t.fingerprint()}, t.state()...)
	return err
}

// Restore goes on from a checkpoint of the same config, to the very network that
// an unbroken training would give.
func (t *Trainer) Restore(r io.Reader) error {
	state, size := t.state(), len(t.net.Weights)
	const header = 1 << 10
	data, err := io.ReadAll(io.LimitReader(r, int64(header+4*size*len(state))))
	if err != nil {
		return err
	}
	if !bytes.HasPrefix(data, []byte(checkpointKind)) {
		return usage.Errorf("it is not a checkpoint")
	}
	if !bytes.Contains(data[:min(len(data), header)], []byte(t.fingerprint())) {
		return usage.Errorf("it belongs to a training with another game, rules, rivals, budget or seed")
	}
	var c checkpoint
	numbers, err := decode(data, checkpointKind, &c)
	if err != nil {
		return err
	}
	if len(numbers) != size*len(state) || c.Games < 0 || c.Games > t.config.Games || c.Steps < 0 || c.NextBatch < 1 || c.NextBatch > batchDecisions {
		return usage.Errorf("it holds what no training would leave")
	}
	for i, numbersOf := range state {
		copy(numbersOf, numbers[i*size:])
	}
	t.at = c.counters
	t.adam.Refresh()
	return nil
}
