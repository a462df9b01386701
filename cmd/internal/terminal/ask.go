package terminal

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

const (
	maxLine    = 4096 // bytes of a line that are read; the rest is dropped
	mostInMenu = 20   // legal moves that are always numbered in full
	mostListed = 400  // by the command moves
	lineWidth  = 80
)

const help = `Type a move, or its number in the list. The start of a move is enough if only
one fits. You can also type:
  hint    what mcts would play, knowing only what you know
  moves   all legal moves
  table   the table again
  log     the game so far
  quit    stop, and save the game so far
`

var commands = []string{"hint", "moves", "table", "log", "help", "quit"}

// ask prompts until it gets a legal move.
func (c *Console) ask(v engine.View) (engine.Move, error) {
	menu := c.offer(v, mostInMenu)
	for {
		line, err := c.readLine(c.Names[v.Seat()] + "> ")
		if err != nil {
			return 0, err
		}
		switch line {
		case "":
		case "quit", "exit", "q":
			return 0, ErrQuit
		case "help", "?":
			fmt.Fprint(c.Out, help)
		case "hint":
			c.hint(v, menu)
		case "moves":
			menu = c.offer(v, mostListed)
		case "log":
			c.told[v.Seat()] = 0
			c.narrate(v)
		case "table":
			c.draw(v)
			menu = c.offer(v, mostInMenu)
		default:
			m, err := c.understand(line, v, menu)
			if err == nil {
				return m, nil
			}
			fmt.Fprintf(c.Out, "%v Try again, or type help.\n", err)
		}
	}
}

// readLine returns the next line in lower case, with single spaces.
func (c *Console) readLine(prompt string) (string, error) {
	if c.in == nil {
		c.in = bufio.NewReaderSize(c.In, maxLine)
	}
	fmt.Fprint(c.Out, prompt)
	raw, err := c.in.ReadSlice('\n')
	line := strings.Join(strings.Fields(strings.ToLower(strings.TrimPrefix(string(raw), "\ufeff"))), " ")
	for skipped := 0; errors.Is(err, bufio.ErrBufferFull); skipped += maxLine {
		if skipped > 1<<20 {
			return "", usage.Errorf("a line of input has no end within 1 MiB; type one move a line")
		}
		_, err = c.in.ReadSlice('\n')
	}
	if err != nil && (line == "" || !errors.Is(err, io.EOF)) {
		fmt.Fprintln(c.Out)
		if errors.Is(err, io.EOF) {
			return "", ErrQuit
		}
		return "", err
	}
	if !c.Terminal {
		fmt.Fprintln(c.Out, strings.Trim(usage.Quote(line), `"`))
	}
	return line, nil
}

// offer prints and returns the legal moves or, if they are more than most, the
// game's selection.
func (c *Console) offer(v engine.View, most int) (menu []engine.Move) {
	n := v.NumMoves()
	if n > most {
		menu = v.Menu(nil)
	} else {
		for i := range n {
			menu = append(menu, v.MoveAt(i))
		}
	}
	items, width := make([]string, len(menu)), 0
	for i, m := range menu {
		items[i] = fmt.Sprintf("%*d) %s", len(strconv.Itoa(len(menu)))+2, i+1, c.Game.Format(m))
		width = max(width, len(items[i]))
	}
	for row := range slices.Chunk(items, max(lineWidth/width, 1)) {
		line := ""
		for _, item := range row {
			line += fmt.Sprintf("%-*s", width, item)
		}
		fmt.Fprintln(c.Out, strings.TrimRight(line, " "))
	}
	if len(menu) < n {
		fmt.Fprintf(c.Out, "  Or type any of the %s legal moves, from %q to %q.\n",
			results.Count(int64(n)), c.Game.Format(v.MoveAt(0)), c.Game.Format(v.MoveAt(n-1)))
	}
	return menu
}

// understand reads a number from the menu, a move, or the start of one.
func (c *Console) understand(line string, v engine.View, menu []engine.Move) (engine.Move, error) {
	number, err := strconv.Atoi(line)
	isNumber := err == nil
	if isNumber && number >= 1 && number <= len(menu) {
		return menu[number-1], nil
	}
	m, err := c.Game.ReadMove(line)
	switch {
	case err == nil && v.Allows(m):
		return m, nil
	case err == nil:
		return 0, retry(fmt.Sprintf("You cannot play %q now.", c.Game.Format(m)))
	case isNumber:
		return 0, retry(fmt.Sprintf("The list runs from 1 to %d.", len(menu)))
	}
	var texts []string
	var fits []engine.Move
	for _, m := range menu {
		text := c.Game.Format(m)
		// A number is never completed: the menu may lack the one that was meant.
		if rest, ok := strings.CutPrefix(text, line); ok && !strings.ContainsAny(rest, "0123456789") {
			fits = append(fits, m)
		}
		texts = append(texts, text)
	}
	if len(fits) == 1 {
		return fits[0], nil
	}
	if len(fits) > 1 {
		return 0, retry(fmt.Sprintf("%s fits %d moves.", usage.Quote(line), len(fits)))
	}
	if i := slices.IndexFunc(commands, func(command string) bool { return usage.Typo(line, command) }); i >= 0 {
		texts = append(texts, commands[i])
	}
	if near := usage.Nearest(line, texts); near != "" {
		return 0, retry(fmt.Sprintf("%s is not a move; did you mean %q?", usage.Quote(line), near))
	}
	return 0, retry(usage.Quote(line) + " is not a move.")
}

// A retry tells the person, in a sentence, why a line was not taken.
type retry string

func (r retry) Error() string { return string(r) }

func (c *Console) hint(v engine.View, menu []engine.Move) {
	if c.Adviser == nil {
		fmt.Fprintln(c.Out, "This game has no mcts to give a hint.")
		return
	}
	var m engine.Move
	adviser, err := c.Adviser()
	if err == nil { // with a stream of its own, a hint changes nothing, and repeats if asked again
		m, err = adviser.Move(v, engine.NewRand(engine.Mix(c.Seed, uint64(len(v.Seen())))))
	}
	if err != nil {
		fmt.Fprintf(c.Out, "There is no hint: %v\n", err)
		return
	}
	number := ""
	if i := slices.Index(menu, m); i >= 0 {
		number = fmt.Sprintf(" (number %d)", i+1)
	}
	fmt.Fprintf(c.Out, "Hint: mcts would play %q%s.\n", c.Game.Format(m), number)
}
