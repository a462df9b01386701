package corgisolver

// An arena hands out zeroed slices, which last until it is cut back.
type arena[T any] []T

func (a *arena[T]) take(n int) []T {
	at := len(*a)
	if at+n > cap(*a) {
		*a = make([]T, at, 2*(at+n)) // what was handed out stays where it is
	}
	*a = (*a)[:at+n]
	clear((*a)[at:])
	return (*a)[at : at+n : at+n]
}

func (a *arena[T]) cut(n int) { *a = (*a)[:n] }
