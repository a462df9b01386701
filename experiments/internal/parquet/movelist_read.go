package parquet

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim/record"
)

// A moveReader holds one page of the moves of a part.
type moveReader struct {
	part       *part // nil if it holds none
	first      int   // row of the part
	starts     []int // of each game among the moves, and the end of the last
	moves      []int32
	dictionary [][]byte

	pages                    pageReader
	repetitions, definitions []int32
	text                     []byte
}

func (m *moveReader) holds(p *part, row int) bool {
	return m.part == p && row >= m.first && row < m.first+len(m.starts)-1
}

// load turns to the page that has a row of a part.
func (m *moveReader) load(p *part, data []byte, row int) (err error) {
	defer recoverMalformed(&err)
	m.part = nil
	footer, err := readFooter(data)
	if err != nil {
		return err
	}
	columns, pages := footer.RowGroups[0].Columns, &m.pages
	pages.room = maxPartBytes
	pages.open(data, &columns[len(columns)-1].MetaData, maxPageValues)
	page, body, err := pages.seek(row)
	if err != nil {
		return err
	}
	h := &page.DataPageHeaderV2.V
	if uint(h.NumValues) > maxPageValues {
		return errTooLarge
	}
	repetitions, body := body[:h.RepetitionLevelsByteLength], body[h.RepetitionLevelsByteLength:]
	definitions, body := body[:h.DefinitionLevelsByteLength], body[h.DefinitionLevelsByteLength:]
	if pages.buffer, err = pages.inflate(pages.buffer, body, int(page.UncompressedPageSize)-len(repetitions)-len(definitions)); err != nil {
		return err
	}
	m.repetitions, m.definitions = resize(m.repetitions, int(h.NumValues)), resize(m.definitions, int(h.NumValues))
	unroll(m.repetitions, repetitions, 1)
	unroll(m.definitions, definitions, 1)
	moves := 0
	m.starts = m.starts[:0]
	for i, level := range m.repetitions {
		if level == 0 {
			m.starts = append(m.starts, moves)
		}
		moves += int(m.definitions[i])
	}
	m.starts, m.moves = append(m.starts, moves), resize(m.moves, moves)
	unroll(m.moves, pages.buffer[1:], int(pages.buffer[0]))
	if len(m.starts)-1 != int(h.NumRows) || slices.ContainsFunc(m.moves, func(i int32) bool { return uint(i) >= uint(len(pages.dictionary)) }) {
		return errors.New("its moves are malformed")
	}
	m.part, m.first, m.dictionary = p, pages.first, pages.dictionary
	return nil
}

func resize(values []int32, n int) []int32 { return slices.Grow(values[:0], n)[:n] }

// fill gives rows their moves, from a row of the part on. It returns how many it
// has filled: it stops at the end of the page, or once the text is long.
func (m *moveReader) fill(rows []results.Row, row int) (n int, err error) {
	starts := m.starts[row-m.first:]
	for total := 0; n < min(len(rows), len(starts)-1) && total < partText; n++ {
		m.text = m.text[:0]
		for _, move := range m.moves[starts[n]:starts[n+1]] {
			if m.text = append(append(m.text, m.dictionary[move]...), '\n'); len(m.text) > record.MaxLine {
				return 0, fmt.Errorf("the moves of a game are longer than the limit of %d MiB", record.MaxLine>>20)
			}
		}
		rows[n].Moves = string(m.text[:max(len(m.text)-1, 0)])
		total += len(m.text)
	}
	return n, nil
}
