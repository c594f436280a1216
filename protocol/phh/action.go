package phh

import (
	"errors"
	"strconv"
	"strings"

	"felt/protocol/holdem"
)

type verb uint8

const (
	noAction verb = iota // empty, or only a comment
	malformed
	dealHole
	dealBoard
	fold
	checkOrCall
	betOrRaise
	show
	showDealt // "sm -"
	muck
)

// action is one entry of a history's actions.
type action struct {
	verb      verb
	cardCount uint8
	cards     [5]holdem.Card
	seat      int // p1 is seat 0
	amount    float64
	parseErr  error // if malformed
}

var (
	errUnknownAction = errors.New(`not a hold'em action: expected "d dh pN CARDS", "d db CARDS", "pN f", "pN cc", "pN cbr AMOUNT" or "pN sm [CARDS]"`)
	errBadPlayer     = errors.New("players are written p1 to p10")
	errBadAmount     = errors.New("the amount must be a plain number, such as 250 or 2.50")
	errTooManyCards  = errors.New("too many cards")
	errBadCards      = errors.New(`cards are written like "AsTd", with "??" for an unknown one`)
)

func parseAction(text string) (a action) {
	var words [4]string
	count := 0
	text, _, _ = strings.Cut(text, "#")
	for word := range strings.FieldsSeq(text) {
		if count == len(words) {
			return action{verb: malformed, parseErr: errUnknownAction}
		}
		words[count] = word
		count++
	}
	if a.parseErr = a.parseText(words[:count]); a.parseErr != nil {
		a.verb = malformed
	}
	return a
}

func (a *action) parseText(words []string) error {
	if len(words) == 0 {
		return nil
	}
	if len(words) == 1 {
		return errUnknownAction
	}
	actionCode := strings.ToLower(words[1])
	hasForm := func(count int, code string) bool { return len(words) == count && actionCode == code }
	player, isDealer := words[0], words[0] == "d" || words[0] == "D"
	var err error
	switch {
	case isDealer && hasForm(3, "db"):
		a.verb = dealBoard
		return a.parseCards(words[2])
	case isDealer && hasForm(4, "dh"):
		a.verb, player, err = dealHole, words[2], a.parseCards(words[3])
	case hasForm(2, "f"):
		a.verb = fold
	case hasForm(2, "cc"):
		a.verb = checkOrCall
	case hasForm(3, "cbr"):
		a.verb = betOrRaise
		if a.amount, err = strconv.ParseFloat(words[2], 64); err != nil {
			return errBadAmount
		}
	case hasForm(2, "sm"):
		a.verb = muck
	case hasForm(3, "sm") && words[2] == "-":
		a.verb = showDealt
	case hasForm(3, "sm"):
		a.verb, err = show, a.parseCards(words[2])
	default:
		return errUnknownAction
	}
	switch number := player[1:]; {
	case player[0] != 'p' && player[0] != 'P':
		return errBadPlayer
	case len(number) == 1 && number[0] >= '1' && number[0] <= '9':
		a.seat = int(number[0] - '1')
	case number == "10":
		a.seat = 9
	default:
		return errBadPlayer
	}
	return err
}

func (a *action) parseCards(text string) error {
	if len(text) > 2*len(a.cards) {
		return errTooManyCards
	}
	for ; text != ""; a.cardCount++ {
		name := text[:min(2, len(text))]
		card, err := holdem.ParseCard(name)
		if name == "??" {
			card = holdem.UnknownCard
		} else if err != nil {
			return errBadCards
		}
		a.cards[a.cardCount], text = card, text[2:]
	}
	return nil
}
