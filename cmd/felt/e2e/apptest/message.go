package apptest

import (
	"maps"
	"strconv"
	"strings"
)

// Message is a JSON object. Tests read it by field name rather than through the
// server's own types, so that a renamed field fails them as it would a client.
type Message map[string]any

// Get returns the value at a dotted path such as "seats.0.status", or nil if there is none.
func (m Message) Get(path string) any {
	var value any = map[string]any(m)
	for step := range strings.SplitSeq(path, ".") {
		switch container := value.(type) {
		case map[string]any:
			value = container[step]
		case []any:
			index, err := strconv.Atoi(step)
			if err != nil || index >= len(container) {
				return nil
			}
			value = container[index]
		default:
			return nil
		}
	}
	return value
}

// GetString returns the string at path, or "".
func (m Message) GetString(path string) string {
	text, _ := m.Get(path).(string)
	return text
}

// GetInt returns the number at path, or -1.
func (m Message) GetInt(path string) int64 {
	if number, ok := m.Get(path).(float64); ok {
		return int64(number)
	}
	return -1
}

// GetBool reports whether path holds true.
func (m Message) GetBool(path string) bool { return m.Get(path) == true }

// GetObjects returns the objects of the array at path.
func (m Message) GetObjects(path string) (list []Message) {
	elements, _ := m.Get(path).([]any)
	for _, element := range elements {
		object, _ := element.(map[string]any)
		list = append(list, object)
	}
	return list
}

// GetStrings returns the strings of the array at path.
func (m Message) GetStrings(path string) (texts []string) {
	elements, _ := m.Get(path).([]any)
	for _, element := range elements {
		text, _ := element.(string)
		texts = append(texts, text)
	}
	return texts
}

// Find returns the first object of the array at path whose field holds value, or nil.
func (m Message) Find(path, field string, value any) Message {
	for _, object := range m.GetObjects(path) {
		if number, ok := value.(int); ok && object.GetInt(field) == int64(number) || object.Get(field) == value {
			return object
		}
	}
	return nil
}

// GetKind returns the message's type, or for a game.event its eventType.
func (m Message) GetKind() string {
	if eventType := m.GetString("eventType"); eventType != "" {
		return eventType
	}
	return m.GetString("type")
}

// SumChips returns the sum of a snapshot's pot and stacks.
func (m Message) SumChips() int64 {
	total := m.GetInt("pot")
	for _, seat := range m.GetObjects("seatsPublic") {
		total += seat.GetInt("stack")
	}
	return total
}

// StripTimestamps returns a copy of m without serverTime and deadline.
func (m Message) StripTimestamps() Message {
	stripped := maps.Clone(m)
	delete(stripped, "serverTime")
	delete(stripped, "deadline")
	return stripped
}
