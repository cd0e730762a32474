// Package commons lets the stores of one model share what never changes. Posting a model takes the
// same steps in every store, so the nth thing that one store makes is the nth of every other.
package commons

import "sync"

// Commons holds those things. Its zero value is ready, and it is safe for concurrent use.
type Commons struct {
	mutex sync.Mutex
	made  []any
}

// Cursor is how far one store has come. With nil, nothing is shared.
type Cursor struct {
	commons *Commons
	next    int
}

// Begin returns the cursor for a store that is about to post the model.
func (c *Commons) Begin() *Cursor { return &Cursor{commons: c} }

// Next returns what the first store to come this far has made. It must not be changed.
func Next[T any](cursor *Cursor, build func() T) T {
	if cursor == nil {
		return build()
	}
	c := cursor.commons
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if cursor.next == len(c.made) {
		c.made = append(c.made, build())
	}
	cursor.next++
	return c.made[cursor.next-1].(T)
}
