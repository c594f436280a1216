package main

import (
	"bufio"
	"fmt"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize/english"

	"felt/protocol/arena"
	"felt/sandbox"
)

// matchPrinter prints matches as text.
type matchPrinter struct {
	out   *bufio.Writer
	names [2]string
	// resetsStacks is sandbox.Match.ResetsStacks.
	resetsStacks bool
	wins         [2]int
	draws        int
}

// buildSeatNames appends the seat index to the names if they are equal.
func buildSeatNames(seats [2]sandbox.Strategy) [2]string {
	if seats[0].Name == seats[1].Name {
		return [2]string{seats[0].Name + " (0)", seats[1].Name + " (1)"}
	}
	return [2]string{seats[0].Name, seats[1].Name}
}

// printLine replaces control characters, so strategy output cannot send
// terminal escape sequences. Flush reports any write error.
func (p *matchPrinter) printLine(format string, values ...any) {
	_, _ = p.out.WriteString(replaceControlChars(fmt.Sprintf(format, values...)) + "\n")
}

func replaceControlChars(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

func (p *matchPrinter) printMatch(outcome sandbox.Outcome, includeHands bool) {
	if includeHands {
		for _, event := range outcome.Replay.Events {
			p.printEvent(event)
		}
		for seat, logs := range outcome.Replay.Logs {
			for _, text := range logs {
				p.printLine("%s printed: %s", p.names[seat], text)
			}
		}
	}
	for _, failure := range outcome.GetResultFor(0, 1).Errors {
		p.printLine("%s failed %s", p.names[failure.Seat], formatFailure(failure))
	}
	p.printResult(outcome.Result)
}

func formatFailure(failure arena.ScriptError) string {
	if failure.Hand == 0 {
		return "to load: " + failure.Error()
	}
	return fmt.Sprintf("in hand %d: %s", failure.Hand, failure.Error())
}

func (p *matchPrinter) printEvent(event arena.Event) {
	switch event.Type {
	case arena.DealEvent:
		p.printLine("Hand %d, blinds %d/%d, %s on the button", event.Hand, event.SmallBlind, event.BigBlind, p.names[event.Button])
		for seat, name := range p.names {
			p.printLine("  %s has %v and %d chips", name, event.Cards[seat], event.Stacks[seat])
		}
	case arena.BoardEvent:
		p.printLine("  %s %v", event.Street, event.Board)
	case arena.ActionEvent:
		p.printLine("    %s %s", p.names[event.Seat], formatAct(event.Act))
	case arena.ResultEvent:
		for seat, holding := range event.Showing {
			p.printLine("  %s shows: %s", p.names[seat], holding)
		}
		if event.Winner == nil {
			p.printLine("  The pot of %d is split", event.Pot)
		} else {
			p.printLine("  %s wins the pot of %d", p.names[*event.Winner], event.Pot)
		}
		p.printLine("")
	}
}

func formatAct(act *arena.Act) string {
	text := act.Action + "s"
	switch act.Action {
	case arena.Raise.String():
		text += fmt.Sprintf(" to %d", act.To)
	case arena.Bet.String(), arena.Call.String():
		text += fmt.Sprintf(" %d", act.To)
	}
	if act.AllIn {
		text += ", all-in"
	}
	if act.Auto {
		text += fmt.Sprintf(" (auto: %s)", act.AutoReason)
	}
	if act.Speech != "" {
		text += fmt.Sprintf(`: "%s"`, act.Speech)
	}
	return text
}

func (p *matchPrinter) printResult(result arena.Result) {
	headline := "Nobody wins"
	if result.WinnerSeat == nil {
		p.draws++
	} else {
		p.wins[*result.WinnerSeat]++
		headline = p.names[*result.WinnerSeat] + " wins"
	}
	chips := fmt.Sprintf("Stacks %d and %d", result.FinalStacks[0], result.FinalStacks[1])
	if p.resetsStacks {
		net := (result.FinalStacks[0] - result.FinalStacks[1]) / 2
		chips = fmt.Sprintf("Net chips %+d and %+d", net, -net)
	}
	p.printLine("%s (%s) after %s. %s, auto actions %d and %d, seed %s", headline, result.ResultReason, english.Plural(result.HandsPlayed, "hand", ""),
		chips, result.AutoActions[0], result.AutoActions[1], result.Seed)
}

func (p *matchPrinter) printTotals() {
	p.printLine("Total: %s %d, %s %d, drawn %d", p.names[0], p.wins[0], p.names[1], p.wins[1], p.draws)
}
