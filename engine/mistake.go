package engine

import "fmt"

// A Mistake is an error in a game file. Some show only in play, where the
// methods of [State] and [View] have no error to return, so they panic with it.
// Whoever steps a game defers [Catch].
type Mistake struct {
	File string
	Line int // from 1, or 0 if no one line is at fault
	Text string
	// Meant says that the file itself called fail, as to refuse rules that clash.
	Meant bool
}

func (m *Mistake) Error() string {
	if m.Line == 0 {
		return fmt.Sprintf("%s: %s", m.File, m.Text)
	}
	return fmt.Sprintf("%s:%d: %s", m.File, m.Line, m.Text)
}

// BadInput marks the error as one that the user's input caused.
func (*Mistake) BadInput() {}

// Catch turns a panic with a *Mistake into the error *err. It must be deferred.
func Catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case *Mistake:
		*err = r
	default:
		panic(r)
	}
}
