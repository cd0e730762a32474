// Package queue is container/heap with types.
package queue

import "container/heap"

// Queue hands out its least item first.
type Queue[T any] struct{ order *order[T] }

// New returns an empty queue.
func New[T any](compare func(a, b T) int) Queue[T] { return Queue[T]{&order[T]{compare: compare}} }

// Len counts the items.
func (q Queue[T]) Len() int { return q.order.Len() }

// Push adds an item.
func (q Queue[T]) Push(item T) { heap.Push(q.order, item) }

// Pop removes the least item.
func (q Queue[T]) Pop() T { return heap.Pop(q.order).(T) }

type order[T any] struct {
	items   []T
	compare func(a, b T) int
}

func (o *order[T]) Len() int           { return len(o.items) }
func (o *order[T]) Less(i, j int) bool { return o.compare(o.items[i], o.items[j]) < 0 }
func (o *order[T]) Swap(i, j int)      { o.items[i], o.items[j] = o.items[j], o.items[i] }
func (o *order[T]) Push(item any)      { o.items = append(o.items, item.(T)) }

func (o *order[T]) Pop() any {
	last := o.items[len(o.items)-1]
	o.items = o.items[:len(o.items)-1]
	return last
}
