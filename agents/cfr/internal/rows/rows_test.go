package rows

import (
	"maps"
	"slices"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
)

func TestAgreesWithAMap(t *testing.T) {
	var (
		table   Table
		journal Journal
	)
	want, r := map[uint64][]float64{}, engine.NewRand(1)
	for range 20_000 {
		key := engine.Mix(0, uint64(r.Below(5000)))
		width, x := 2+int(key%5), float64(r.Below(100))
		if want[key] == nil {
			want[key] = make([]float64, width)
		}
		if at := r.Below(width); at == 0 {
			journal.Set(key, width, 0, []float64{x})
			want[key][0] = x
		} else {
			journal.Add(key, width, at, at+1)[0] = x
			want[key][at] += x
		}
	}
	for shard := range Shards {
		table.Apply(&journal, shard)
		table.Apply(&journal, shard) // has nothing left
	}
	var keys []uint64
	for key, row := range table.All() {
		if keys = append(keys, key); !slices.Equal(row, want[key]) || !slices.Equal(table.Row(key, len(row)), row) {
			t.Fatalf("row %x is %v, want %v", key, row, want[key])
		}
		if table.Row(key, len(row)+1) != nil || table.Make(key, len(row)+1) != nil {
			t.Fatalf("row %x is also there in another width", key)
		}
	}
	if !slices.Equal(keys, slices.Sorted(maps.Keys(want))) {
		t.Error("the keys are not all there in order")
	}
}
