package audittest

import (
	"fmt"

	"felt/protocol/fairdeal"
	"felt/protocol/holdem"
	"felt/protocol/table"
)

// AllHouseRules turns on every house rule except BigBlindAnte, which changes who posts Ante.
var AllHouseRules = table.HouseRules{Ante: 3, Straddle: true, RunItTwice: true, BombPotEvery: 4, TimeBankMs: 60_000, RabbitHunt: true}

// NewHomeGame is NewMatch with houseRules, the verifiable deal and random buy-ins, some shorter than the forced bets.
// Every player opts in to straddles and second boards.
func NewHomeGame(roomID string, playerCount int, seed uint64, houseRules table.HouseRules) *Match {
	rules := defaultRules
	rules.HouseRules, rules.VerifiableDeal, rules.MinBuyIn = houseRules, true, 1
	m := newMatchWithRules(roomID, playerCount, seed, rules)
	for i := range m.occupants {
		m.occupants[i].Straddles, m.occupants[i].RunsItTwice = true, true
	}
	return m
}

// NewRandomHomeGame is NewHomeGame with the player count and the house rules that seed determines.
// The seeds 0 to 255 cover every combination of those rules that affect a hand's chips.
func NewRandomHomeGame(roomID string, seed uint64) *Match {
	getBit := func(index int) int { return int(seed >> index & 1) }
	return NewHomeGame(roomID, 2+int((seed+seed>>5)%8), seed, table.HouseRules{
		Ante: int64(7 * getBit(0)), BigBlindAnte: getBit(1) == 1, Straddle: getBit(2) == 1, RunItTwice: getBit(3) == 1, BombPotEvery: 3 * getBit(4),
	})
}

// GetSecret returns the secret that seat revealed for the latest hand, or "" if it had no commitment.
func (m *Match) GetSecret(seat int) string { return m.secrets[seat] }

// ShowCards shows the first cardCount hole cards of seat after the latest hand. It returns the log from that hand's deal.
func (m *Match) ShowCards(seat, cardCount int) table.Log {
	hole := m.match.Hand.Game.GetHoleCards(seat)
	m.applyInput(table.Input{Kind: table.ShowCards, UserID: FormatUserID(seat), Cards: holdem.AppendNames(nil, hole[:cardCount])})
	return m.log
}

// chooseBuyIn returns 0, the default buy-in, unless the rules have a range.
func (m *Match) chooseBuyIn() int64 {
	if m.match.Rules.MinBuyIn == 0 || m.IsPassive {
		return 0
	}
	return 1 + m.random.Int64N([]int64{30, defaultRules.StartStack}[m.random.IntN(2)])
}

// prepareDeal commits a new secret for every player, prepares the deal and reveals the secrets of those who are dealt in.
func (m *Match) prepareDeal(seed *holdem.Seed) {
	var secrets [holdem.MaxSeats]string
	for seat := range m.occupants {
		secrets[seat] = fmt.Sprintf("%016x%016x%016x%016x", m.random.Uint64(), m.random.Uint64(), m.random.Uint64(), m.random.Uint64())
		m.applyInput(table.Input{Kind: table.Commit, UserID: FormatUserID(seat), Commitment: fairdeal.HashSecret(secrets[seat])})
	}
	m.applyInput(table.Input{Kind: table.Prepare, Seed: seed})
	m.secrets = [holdem.MaxSeats]string{}
	for _, contribution := range m.match.Prepared.Contributions {
		seat := contribution.Seat
		m.secrets[seat] = secrets[seat]
		m.applyInput(table.Input{Kind: table.Reveal, UserID: FormatUserID(seat), HandNumber: m.match.HandNumber + 1, Secret: secrets[seat]})
	}
}
