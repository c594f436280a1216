package table

import (
	"cmp"
	"math"
	"slices"
)

// Standing is a player with its rank, from 1. Players with equal results share a rank.
type Standing struct {
	Player
	Rank int
}

// ComputeStandings returns the ledger, ordered by net result and then by BustedIn, both descending.
func (m *Match) ComputeStandings() []Standing {
	standings := make([]Standing, len(m.Players))
	for i := range standings {
		standings[i].Player = m.Players[i]
	}
	slices.SortStableFunc(standings, compareStandings)
	for i := range standings {
		if standings[i].Rank = i + 1; i > 0 && compareStandings(standings[i], standings[i-1]) == 0 {
			standings[i].Rank = standings[i-1].Rank
		}
	}
	return standings
}

func compareStandings(a, b Standing) int {
	return cmp.Or(
		cmp.Compare(b.Stack-b.BoughtIn, a.Stack-a.BoughtIn),
		cmp.Compare(cmp.Or(b.BustedIn, math.MaxInt), cmp.Or(a.BustedIn, math.MaxInt)),
	)
}

// Transfer is one payment that settles the ledger.
type Transfer struct {
	FromUserID string `json:"fromUserId"`
	ToUserID   string `json:"toUserId"`
	Amount     int64  `json:"amount"`
}

// ComputeTransfers returns payments that bring every net result of standings to 0. The largest loser pays
// the largest winner first. Each payment settles at least one player and the last two, so there are fewer payments than players.
func ComputeTransfers(standings []Standing) []Transfer {
	transfers := []Transfer{}
	var received, paid int64 // so far, by the current winner and loser
	for winner, loser := 0, len(standings)-1; winner < loser; {
		credit, debt := standings[winner].Stack-standings[winner].BoughtIn-received, standings[loser].BoughtIn-standings[loser].Stack-paid
		switch amount := min(credit, debt); {
		case credit <= 0:
			winner, received = winner+1, 0
		case debt <= 0:
			loser, paid = loser-1, 0
		default:
			transfers = append(transfers, Transfer{FromUserID: standings[loser].UserID, ToUserID: standings[winner].UserID, Amount: amount})
			received, paid = received+amount, paid+amount
		}
	}
	return transfers
}
