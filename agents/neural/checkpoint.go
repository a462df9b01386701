package neural

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"github.com/bluffsim/bluffsim/agents/internal/mlp"
	"github.com/bluffsim/bluffsim/internal/usage"
)

const checkpointKind = "bluffsim checkpoint\n"

type checkpoint struct {
	Config string // a hash
	counters
	Optimisers []*mlp.SOAP
}

func (t *Trainer) checkpoint() checkpoint {
	return checkpoint{Config: t.fingerprint(), counters: t.at, Optimisers: slices.Clone(t.learner.optimisers[:])}
}

// fingerprint hashes all of the config that shapes the network.
func (t *Trainer) fingerprint() string {
	c, hash := &t.config, sha256.New()
	fmt.Fprintln(hash, t.header, c.Games, c.Decisions, c.SelfPlay, c.Reply, c.Blind, c.Rate, c.Temperature, c.Lambda, c.Magnet)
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
	_, err := encode(w, checkpointKind, t.checkpoint(), t.learner.state()...)
	return err
}

// Restore goes on from a checkpoint of the same config, to the very network that
// an unbroken training would give. After an error the trainer is of no use.
func (t *Trainer) Restore(r io.Reader) error {
	state, size := t.learner.state(), 0
	for _, numbers := range state {
		size += len(numbers)
	}
	const mostHeader, start = 4 << 20, 1 << 8
	data, err := io.ReadAll(io.LimitReader(r, int64(mostHeader+4*size)))
	if err != nil {
		return err
	}
	if !bytes.HasPrefix(data, []byte(checkpointKind)) {
		return usage.Errorf("it is not a checkpoint")
	}
	c := t.checkpoint()
	if !bytes.Contains(data[:min(len(data), start)], []byte(c.Config)) {
		return usage.Errorf("it belongs to a training with another game, rules, rivals, budget, seed or release")
	}
	optimisers := slices.Clone(c.Optimisers)
	numbers, err := decode(data, checkpointKind, &c) // into the optimisers themselves
	if err != nil {
		return err
	}
	invalid := !slices.Equal(optimisers, c.Optimisers) || slices.ContainsFunc(optimisers, func(o *mlp.SOAP) bool { return !o.Valid() })
	if invalid || len(numbers) != size || c.Games < 0 || c.Games > t.config.Games || c.Decisions < 0 {
		return usage.Errorf("it holds what no training would leave")
	}
	for _, part := range state {
		numbers = numbers[copy(part, numbers):]
	}
	t.at = c.counters
	for _, o := range optimisers {
		o.End()
	}
	return nil
}
