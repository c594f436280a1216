package connection

import "slices"

// RequestQueue holds a socket's requests in arrival order. At most one is in flight, which keeps the
// responses in order, whichever actor produces them. SocketAdapter bounds its length at MaxPendingRequests.
// It belongs to one actor, and its zero value is empty.
type RequestQueue[T any] struct {
	current *T
	waiting []*T
}

// Push appends request.
func (q *RequestQueue[T]) Push(request *T) { q.waiting = append(q.waiting, request) }

// PushFront inserts requests, in the given order, before those that are waiting.
func (q *RequestQueue[T]) PushFront(requests ...*T) {
	q.waiting = slices.Insert(q.waiting, 0, requests...)
}

// StartNext puts the oldest waiting request in flight. It returns false if one is already in flight or none is waiting.
func (q *RequestQueue[T]) StartNext() bool {
	if q.current != nil || len(q.waiting) == 0 {
		return false
	}
	q.current = q.waiting[0]
	q.waiting = slices.Delete(q.waiting, 0, 1)
	return true
}

// GetCurrent returns the request in flight, or nil.
func (q *RequestQueue[T]) GetCurrent() *T { return q.current }

// Complete removes the request in flight.
func (q *RequestQueue[T]) Complete() { q.current = nil }
