package python

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"sync"

	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// A frame is a kind in one byte, the body's length in four, and the body. All
// numbers are little-endian. python/src/bluffsim/_channel.py is the other side.
type frame struct {
	kind byte
	body []byte
}

// What Python sends.
const (
	openFrame    = 'o' // an opening, as JSON; always the first
	resetFrame   = 'r' // a uint64 seed for each table
	stepFrame    = 's' // an int64 slot for each table
	observeFrame = 'v' // a table and a seat, each a uint32
	detailsFrame = 'd' // the same; empty while a question is open, for its seat
	slotFrame    = 'a' // an answer: an int64 slot
	moveFrame    = 'm' // an answer: a move in the game's notation
	raisedFrame  = 'f' // in place of an answer: what the function raised
)

// What the program sends.
const (
	jsonFrame     = 'J' // a description, details, or the end of a command
	batchFrame    = 'B' // see batch
	questionFrame = 'Q' // see function.Move
	outputFrame   = 'T' // a piece of a command's standard output
	errorFrame    = 'E' // a failure, as JSON
)

// Limits on a frame's body, in bytes.
const (
	maxRequest = 1 << 20
	maxReply   = 256 << 20
)

const headerSize = 5

var le = binary.LittleEndian

// A conn is the program's end of the channel.
type conn struct {
	ctx    context.Context // ends when Python has gone or has broken the framing
	cancel context.CancelCauseFunc
	frames chan frame

	// Workers take turns: one holds the lock from a question to its answer.
	turn sync.Mutex
	out  *bufio.Writer
}

// newConn reads in the background, so that the end of the input is noticed at
// once, even in the middle of a long search.
func newConn(ctx context.Context, in io.Reader, out io.Writer) *conn {
	ctx, cancel := context.WithCancelCause(ctx)
	c := &conn{ctx: ctx, cancel: cancel, frames: make(chan frame), out: bufio.NewWriterSize(out, 64<<10)}
	go func() {
		in := bufio.NewReader(in)
		for {
			f, err := readFrame(in)
			if err != nil {
				cancel(err)
				return
			}
			select {
			case c.frames <- f:
			case <-ctx.Done():
				return
			}
		}
	}()
	return c
}

// readFrame returns io.EOF only between frames.
func readFrame(in io.Reader) (frame, error) {
	var header [headerSize]byte
	if _, err := io.ReadFull(in, header[:]); err != nil {
		return frame{}, err
	}
	size := le.Uint32(header[1:])
	if size > maxRequest {
		return frame{}, usage.Errorf("a request of %s bytes is too long for the Python channel; the limit is %s", results.Count(int64(size)), results.Count(maxRequest))
	}
	f := frame{header[0], make([]byte, size)}
	_, err := io.ReadFull(in, f.body)
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return f, err
}

func (c *conn) receive() (frame, error) {
	select {
	case f := <-c.frames:
		return f, nil
	case <-c.ctx.Done():
		return frame{}, c.ctx.Err()
	}
}

// send writes one frame, whose body is the parts in a row.
func (c *conn) send(kind byte, parts ...[]byte) error {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	if size > maxReply {
		return usage.Errorf("a reply of %s bytes is too long for the Python channel; the limit is %s", results.Count(int64(size)), results.Count(maxReply))
	}
	// A bufio.Writer keeps its first error for Flush.
	_, _ = c.out.Write(le.AppendUint32(append(c.out.AvailableBuffer(), kind), uint32(size)))
	for _, part := range parts {
		_, _ = c.out.Write(part)
	}
	return c.out.Flush()
}

func (c *conn) sendJSON(kind byte, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return c.send(kind, body)
}

// Write passes on a command's standard output.
func (c *conn) Write(text []byte) (int, error) {
	c.turn.Lock()
	defer c.turn.Unlock()
	for sent := 0; sent < len(text); sent += maxRequest {
		if err := c.send(outputFrame, text[sent:min(sent+maxRequest, len(text))]); err != nil {
			return sent, err
		}
	}
	return len(text), nil
}
