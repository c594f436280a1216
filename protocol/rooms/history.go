package rooms

import "felt/protocol/table"

// maxHistoryEntries bounds the replay that one request causes, and the size of its response.
const maxHistoryEntries = 500

// BuildHistory returns the broadcast events of the open hand of m. It replays them from log, so that no match stores them.
func BuildHistory(m *table.Match, log table.Log, now int64) *History {
	history := &History{Envelope: NewEnvelope(TypeHistory, now), GameIDs: buildGameIDs(m), Events: []Event{}}
	if !m.Hand.Open || len(log) > maxHistoryEntries {
		return history
	}
	var collector eventCollector
	if _, err := table.Replay(log, &collector, func(_ *table.Match, entry *table.Entry) { collector.inputTime = entry.At }); err == nil {
		history.Events = collector.events
	}
	return history
}

type eventCollector struct {
	inputTime int64
	events    []Event
}

func (c *eventCollector) Observe(m *table.Match, event table.Event) {
	if event.Type != table.EventActionRejected {
		c.events = append(c.events, *new(Viewer).BuildEvent(m, event, c.inputTime)) // the payload points into its Viewer
	}
}
