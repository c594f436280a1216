package roomstate

import (
	"slices"

	"felt/protocol/rooms"
)

// immutableList is used through a pointer, so that State stays comparable and
// its copies can share the list. A nil pointer is the empty list.
type immutableList[T any] []T

func (l *immutableList[T]) getItems() []T {
	if l == nil {
		return nil
	}
	return *l
}

// append returns a new list that ends with item and has at most maxLength items, the oldest being dropped.
func (l *immutableList[T]) append(item T, maxLength int) *immutableList[T] {
	items := append(slices.Clip(l.getItems()), item)
	return new(immutableList[T](items[max(0, len(items)-maxLength):]))
}

// remove returns a list without the items that satisfy predicate, which is l itself if there are none.
func (l *immutableList[T]) remove(predicate func(T) bool) *immutableList[T] {
	if !slices.ContainsFunc(l.getItems(), predicate) {
		return l
	}
	return new(slices.DeleteFunc(slices.Clone(*l), predicate))
}

func findUser(users *immutableList[rooms.User], userID string) (index int) {
	return slices.IndexFunc(users.getItems(), func(user rooms.User) bool { return user.UserID == userID })
}

func removeUser(users *immutableList[rooms.User], userID string) *immutableList[rooms.User] {
	return users.remove(func(user rooms.User) bool { return user.UserID == userID })
}
