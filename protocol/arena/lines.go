package arena

import (
	"fmt"
	"strings"
)

// HandLines is one hand in the compact notation of agent.json.
type HandLines struct {
	N     int      `json:"n"`
	Lines []string `json:"lines"`
}

// FormatLines writes each hand as a deal line, a line for each street, and a result line.
func (r Replay) FormatLines() []HandLines {
	hands := []HandLines{}
	for _, event := range r.Events {
		if event.Type == DealEvent {
			hands = append(hands, HandLines{N: event.Hand, Lines: []string{event.Deal.formatLine(), "preflop"}})
			continue
		}
		lines := &hands[len(hands)-1].Lines
		switch event.Type {
		case ActionEvent:
			(*lines)[len(*lines)-1] += " " + event.FormatNotation()
		case BoardEvent:
			*lines = append(*lines, fmt.Sprintf("%s %v", event.Street, event.Board))
		default:
			*lines = append(*lines, event.Payout.formatLine())
		}
	}
	return hands
}

func (d *Deal) formatLine() string {
	return fmt.Sprintf("deal button=s%d blinds=%d/%d stacks=%d/%d s0=%v s1=%v",
		d.Button, d.SmallBlind, d.BigBlind, d.Stacks[0], d.Stacks[1], d.Cards[0], d.Cards[1])
}

// FormatNotation writes an action as in "s0:raise(to 300)!*", where ! marks an all-in
// and * an action that the engine changed.
func (a *Act) FormatNotation() string {
	text := fmt.Sprintf("s%d:%s", a.Seat, a.Action)
	if a.Action != Fold.String() && a.Action != Check.String() {
		text += fmt.Sprintf("(to %d)", a.To)
	}
	if a.AllIn {
		text += "!"
	}
	if a.Auto {
		text += "*"
	}
	return text
}

func (p *Payout) formatLine() string {
	winner := "split"
	if p.Winner != nil {
		winner = fmt.Sprintf("s%d wins", *p.Winner)
	}
	text := fmt.Sprintf("result %s %d by %s net=%+d/%+d", winner, p.Pot, p.EndedBy, p.Net[0], p.Net[1])
	if len(p.Showing) > 0 {
		text += " (s0: " + strings.Join(p.Showing, "; s1: ") + ")"
	}
	return text
}
