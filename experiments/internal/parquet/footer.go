package parquet

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
)

// Parts are written by parquet-go, but not read by it: its reader allocates
// whatever sizes a file claims, and a run folder may come from anyone. This one
// knows only the encodings that parts have.

var errTooLarge = errors.New("it is larger than a part can be")

// recoverMalformed makes an error of the panic at an offset that points nowhere.
func recoverMalformed(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("it is malformed: %v", cause)
	}
}

// inspect checks that a Parquet file is a part of this run, and returns which
// games it holds.
func (t *table) inspect(data []byte) (ranges []runner.Range, err error) {
	defer recoverMalformed(&err)
	footer, err := readFooter(data)
	if err != nil {
		return nil, err
	}
	var l partMetadata
	i := slices.IndexFunc(footer.KeyValueMetadata, func(kv format.KeyValue) bool { return kv.Key == metadataKey })
	if i < 0 || len(footer.KeyValueMetadata[i].Value) > maxMetadata || json.Unmarshal([]byte(footer.KeyValueMetadata[i].Value), &l) != nil || l.Run != t.id {
		return nil, errors.New("it belongs to another run")
	}
	for _, r := range l.Ranges {
		if r.Cell < 0 || r.Cell >= len(t.plan.Cells) || r.From < 0 || r.From >= r.To || r.To > runner.MaxGames || r.To-r.From > partRows {
			return nil, errors.New("it names games that the run cannot have")
		}
	}
	if rows := runner.Games(l.Ranges); rows == 0 || rows > partRows || rows != footer.NumRows || len(footer.RowGroups) != 1 {
		return nil, errors.New("it has the wrong number of rows")
	}
	schema := footer.Schema[1:]
	if last := len(schema) - len(moveListSchema); t.plan.MoveLists && last >= 0 && schema[last].Name == moveListColumn {
		schema = schema[:last]
	} else if t.plan.MoveLists {
		return nil, errors.New("it lacks the moves")
	}
	if !slices.EqualFunc(schema, t.schema.Fields(), func(a format.SchemaElement, b parquet.Field) bool {
		return a.Name == b.Name() && a.Type.V == *b.Type().PhysicalType()
	}) {
		return nil, errors.New("it has the wrong columns")
	}
	return l.Ranges, nil
}

// A Parquet file ends in its footer, the footer's length, and these letters.
const magic = "PAR1"

func footerStart(data []byte) (int, error) {
	end := len(data) - len(magic) - 4
	if end < 0 || string(data[end+4:]) != magic {
		return 0, errors.New("it is no Parquet file")
	}
	return end - int(binary.LittleEndian.Uint32(data[end:])), nil
}

func readFooter(data []byte) (*format.FileMetaData, error) {
	start, err := footerStart(data)
	if err != nil {
		return nil, err
	}
	footer := new(format.FileMetaData)
	_, err = readThrift(data[start:len(data)-len(magic)-4], footer, 100_000)
	return footer, err
}

// readThrift decodes the struct that data starts with, if it has at most this
// many values, and returns its length.
func readThrift(data []byte, into any, values int) (int, error) {
	protocol := new(thrift.CompactProtocol)
	walk := walker{protocol.NewReaderFromBytes(data), values}
	if err := walk.skip(thrift.STRUCT, 0); err != nil {
		return 0, err
	}
	return walk.BytesRead(), thrift.Unmarshal(protocol, data[:walk.BytesRead()], into)
}

// A walker makes sure that lists are as long as they say, and not too deep.
type walker struct {
	thrift.Reader
	left int // values
}

func (w *walker) skip(t thrift.Type, depth int) (err error) {
	if w.left--; w.left < 0 || depth > 16 {
		return errTooLarge
	}
	switch t {
	case thrift.TRUE, thrift.FALSE: // the type is the value
	case thrift.I8:
		_, err = w.ReadInt8()
	case thrift.I16, thrift.I32, thrift.I64:
		_, err = w.ReadInt64()
	case thrift.BINARY:
		_, err = w.ReadBytes()
	case thrift.LIST:
		var list thrift.List
		if list, err = w.ReadList(); list.Type == thrift.TRUE || list.Type == thrift.FALSE {
			list.Type = thrift.I8
		}
		for ; err == nil && list.Size > 0; list.Size-- {
			err = w.skip(list.Type, depth+1)
		}
	case thrift.STRUCT:
		for err == nil {
			var field thrift.Field
			if field, err = w.ReadField(); err != nil || field.Type == thrift.STOP {
				break
			}
			err = w.skip(field.Type, depth+1)
		}
	default:
		err = errors.New("it is malformed")
	}
	return err
}
