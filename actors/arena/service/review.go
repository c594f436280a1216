package service

import (
	"cmp"
	"slices"

	"felt/protocol/arena"
)

// WorstHandCount is the maximum length of Review.WorstHands.
const WorstHandCount int = 3

// Review summarizes a match for the agent in seat 0, so that it need not parse the replay.
type Review struct {
	AutoReasons map[arena.AutoReason]int `json:"autoReasons" doc:"How often the engine changed the caller's action, by reason."`
	Tendencies  [2]Tendencies            `json:"tendencies" doc:"By seat."`
	WorstHands  []arena.HandLines        `json:"worstHands" doc:"The caller's three largest losses, the largest first."`
}

// Tendencies counts one seat's actions, by street and then by action.
type Tendencies struct {
	FacingBet   map[string]map[string]int `json:"facingBet" doc:"With chips to call."`
	NothingOwed map[string]map[string]int `json:"nothingOwed"`
	// Chips won at showdowns, and in hands that ended with a fold.
	NetAtShowdown int `json:"netAtShowdown"`
	NetByFolds    int `json:"netByFolds"`
}

func buildReview(replay arena.Replay) Review {
	review := Review{AutoReasons: map[arena.AutoReason]int{}, WorstHands: findWorstHands(replay)}
	for seat := range review.Tendencies {
		review.Tendencies[seat] = Tendencies{FacingBet: map[string]map[string]int{}, NothingOwed: map[string]map[string]int{}}
	}
	var streetBets [2]int
	for _, e := range replay.Events {
		switch e.Type {
		case arena.DealEvent:
			streetBets = e.Posted
		case arena.BoardEvent:
			streetBets = [2]int{}
		case arena.ActionEvent:
			review.Tendencies[e.Seat].countAction(e, streetBets[e.Seat] < streetBets[1-e.Seat])
			streetBets[e.Seat] = e.To
			if e.Seat == 0 && e.Auto {
				review.AutoReasons[e.AutoReason]++
			}
		case arena.ResultEvent:
			for seat, net := range e.Net {
				review.Tendencies[seat].addNet(net, e.EndedBy)
			}
		}
	}
	return review
}

func (t *Tendencies) countAction(e arena.Event, isFacingBet bool) {
	byStreet := t.NothingOwed
	if isFacingBet {
		byStreet = t.FacingBet
	}
	if byStreet[e.Street] == nil {
		byStreet[e.Street] = map[string]int{}
	}
	byStreet[e.Street][e.Action]++
}

func (t *Tendencies) addNet(net int, endedBy string) {
	if endedBy == arena.EndedByShowdown {
		t.NetAtShowdown += net
	} else {
		t.NetByFolds += net
	}
}

func findWorstHands(replay arena.Replay) []arena.HandLines {
	var losses []arena.Event
	for _, e := range replay.Events {
		if e.Type == arena.ResultEvent && e.Net[0] < 0 {
			losses = append(losses, e)
		}
	}
	slices.SortStableFunc(losses, func(a, b arena.Event) int { return cmp.Compare(a.Net[0], b.Net[0]) })
	worst := []arena.HandLines{}
	for _, loss := range losses[:min(len(losses), WorstHandCount)] {
		hand := slices.DeleteFunc(slices.Clone(replay.Events), func(e arena.Event) bool { return e.Hand != loss.Hand })
		worst = append(worst, arena.Replay{Events: hand}.FormatLines()...)
	}
	return worst
}
