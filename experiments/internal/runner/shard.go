package runner

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/internal/usage"
)

// MaxShards is the most shards that a run can be cut into.
const MaxShards = 1_000_000

// A Shard is part Index of Count, from 1. The zero value is the whole run.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// ParseShard reads I/N.
func ParseShard(text string) (Shard, error) {
	i, n, _ := strings.Cut(text, "/")
	index, errIndex := strconv.Atoi(strings.TrimSpace(i))
	count, errCount := strconv.Atoi(strings.TrimSpace(n))
	if errIndex != nil || errCount != nil || index < 1 || index > count || count > MaxShards {
		return Shard{}, usage.Errorf("{shard} must be I/N, such as 2/8, with I from 1 to N and N up to %d, not %s", MaxShards, usage.Quote(text))
	}
	return Shard{index, count}, nil
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Cut returns the shard's part of some ranges. It takes a slice of each, so
// that shards cost about the same when cells do not, and cuts between blocks.
func (s Shard) Cut(p *Plan, ranges []Range) []Range {
	if s.Count == 0 {
		return ranges
	}
	var part []Range
	for i, r := range ranges {
		size := p.Cells[r.Cell].BlockSize()
		first := r.From / size
		blocks := (r.To+size-1)/size - first
		// Each range starts with another shard, to spread the odd blocks.
		slice := int64((s.Index - 1 + i) % s.Count)
		edge := func(k int64) int64 { return (first + blocks*k/int64(s.Count)) * size }
		if from, to := max(edge(slice), r.From), min(edge(slice+1), r.To); from < to {
			part = append(part, Range{r.Cell, from, to})
		}
	}
	return part
}
