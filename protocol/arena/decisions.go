package arena

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Decisions is the stored form of a match's events. With the seed and the speech it determines all of them.
// Stored matches depend on Table and RandomSource: the same Decisions must always rebuild the same events.
type Decisions struct {
	Structure Structure `json:"structure"`
	// Verbs has one letter of verbLetters per decision.
	Verbs string `json:"verbs"`
	// Amounts has the street total of each bet and raise.
	Amounts []int `json:"amounts"`
	// AutoReasons has one element per decision, or none if the engine changed no action.
	AutoReasons []AutoReason `json:"autoReasons,omitempty"`
}

// verbLetters is indexed by Verb.
const verbLetters = "-fkcbr"

// ExtractDecisions is the inverse of RebuildEvents. speech[seat] has one element
// per decision of that seat, or none if the seat never spoke.
func ExtractDecisions(structure Structure, events []Event) (decisions Decisions, speech [2][]string) {
	decisions.Structure = structure
	var letters []byte
	for _, event := range events {
		if event.Type != ActionEvent {
			continue
		}
		verb := Raise
		for verb > NoVerb && verb.String() != event.Action {
			verb--
		}
		letters = append(letters, verbLetters[verb])
		if verb == Bet || verb == Raise {
			decisions.Amounts = append(decisions.Amounts, event.To)
		}
		decisions.AutoReasons = append(decisions.AutoReasons, event.AutoReason)
		speech[event.Seat] = append(speech[event.Seat], event.Speech)
	}
	decisions.Verbs, decisions.AutoReasons = string(letters), dropIfAllEmpty(decisions.AutoReasons)
	return decisions, [2][]string{dropIfAllEmpty(speech[0]), dropIfAllEmpty(speech[1])}
}

func dropIfAllEmpty[T ~string](values []T) []T {
	if slices.ContainsFunc(values, func(value T) bool { return value != "" }) {
		return values
	}
	return nil
}

// RebuildEvents replays d with result.Seed. It returns an error unless the match ends with result's stacks and counts.
func (d Decisions) RebuildEvents(result Result, speech [2][]string) ([]Event, error) {
	if len(d.Structure.Levels) == 0 {
		return nil, errors.New("the stored structure has no blind levels")
	}
	table := NewTable(TableSetup{Structure: d.Structure, RandomSource: NewRandomSource(result.Seed), Record: true})
	for index := 0; ; index++ {
		view, err := table.GetNextView()
		if err != nil {
			return nil, err
		}
		if view == nil || index == len(d.Verbs) {
			if view != nil || index != len(d.Verbs) || table.stacks != result.FinalStacks || table.result.Decisions != result.Decisions {
				return nil, fmt.Errorf("replaying %d of %d decisions gives stacks %v, expected %v", index, len(d.Verbs), table.stacks, result.FinalStacks)
			}
			return table.events, nil
		}
		intent := Intent{Verb: Verb(strings.IndexByte(verbLetters, d.Verbs[index])), Speech: shiftFirst(&speech[view.Seat])}
		if intent.Verb == Bet || intent.Verb == Raise {
			intent.Amount = float64(shiftFirst(&d.Amounts))
		}
		if err := table.Act(intent); err != nil {
			return nil, err
		}
		action := table.events[len(table.events)-1].Act
		action.AutoReason = shiftFirst(&d.AutoReasons)
		action.Auto = action.AutoReason != ""
	}
}

// shiftFirst removes and returns the first element of *values, or returns the zero value if there is none.
func shiftFirst[T any](values *[]T) (first T) {
	if len(*values) > 0 {
		first, *values = (*values)[0], (*values)[1:]
	}
	return first
}

// EstimateJSONBytes approximates the size of r as JSON from above, without encoding it.
func (r Replay) EstimateJSONBytes() int64 {
	const bytesPerEvent, maxEscapeBytes = 200, 6
	textBytes := 0
	for _, event := range r.Events {
		if event.Act != nil {
			textBytes += len(event.Speech)
		}
	}
	for _, line := range slices.Concat(r.Logs[:]...) {
		textBytes += len(line) + 1
	}
	return int64(bytesPerEvent*(len(r.Events)+1) + maxEscapeBytes*textBytes)
}
