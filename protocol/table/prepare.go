package table

import (
	"slices"

	"felt/protocol/fairdeal"
	"felt/protocol/holdem"
)

const (
	// RevealTimeoutMs is how long a prepared deal waits for secrets.
	RevealTimeoutMs = 2000
	// A player who has withheld maxWithheldCount secrets is not waited for, until withheldCountHands hands after the last of those.
	maxWithheldCount, withheldCountHands = 3, 100
)

// PreparedDeal is the next hand, from its Prepare input until its Deal. Nothing can cancel or change it.
type PreparedDeal struct {
	Seed          holdem.Seed   `json:"seed"`
	Plan          dealPlan      `json:"plan"`
	Contributions Contributions `json:"contributions,omitempty"`
	// WasInterrupted is set by a ResetClocks. The deal then waits for disconnected players too, and counts no secret as withheld.
	WasInterrupted bool `json:"interrupted,omitempty"`
}

// Contribution is one seat's part in a deal. Commitment is stored only until Secret, which determines it, is known.
type Contribution struct {
	Seat       int    `json:"seat"`
	Commitment string `json:"commitment,omitempty"`
	Secret     string `json:"secret,omitempty"`
}

// Contributions are sorted by seat.
type Contributions []Contribution

func (c *Contribution) getCommitment() string {
	if c.Secret != "" {
		return fairdeal.HashSecret(c.Secret)
	}
	return c.Commitment
}

// ListCommitments returns a non-nil list.
func (c Contributions) ListCommitments() []fairdeal.SeatCommitment {
	commitments := make([]fairdeal.SeatCommitment, len(c))
	for i := range c {
		commitments[i] = fairdeal.SeatCommitment{SeatID: c[i].Seat, Commitment: c[i].getCommitment()}
	}
	return commitments
}

// ListSecrets returns the secrets that were revealed, as a non-nil list.
func (c Contributions) ListSecrets() []fairdeal.SeatSecret {
	secrets := []fairdeal.SeatSecret{}
	for _, contribution := range c {
		if contribution.Secret != "" {
			secrets = append(secrets, fairdeal.SeatSecret{SeatID: contribution.Seat, Secret: contribution.Secret})
		}
	}
	return secrets
}

func (m *Match) getPreparedPlayer(seat int) *Player {
	return &m.Players[m.Prepared.Plan.PlayerNumbers[seat]-1]
}

// findContribution returns the contribution of userID to handNumber, which is the prepared or the latest hand, or nil.
func (m *Match) findContribution(userID string, handNumber int) *Contribution {
	contributions, getPlayer := m.Hand.Contributions, m.GetPlayerAt
	if m.Prepared != nil && handNumber == m.HandNumber+1 {
		contributions, getPlayer = m.Prepared.Contributions, m.getPreparedPlayer
	} else if handNumber != m.HandNumber {
		return nil
	}
	if index := slices.IndexFunc(contributions, func(c Contribution) bool { return getPlayer(c.Seat).UserID == userID }); index >= 0 {
		return &contributions[index]
	}
	return nil
}

// HasCommittedToPreparedDeal reports whether userID has a commitment in the prepared deal.
func (m *Match) HasCommittedToPreparedDeal(userID string) bool {
	return m.Prepared != nil && m.findContribution(userID, m.HandNumber+1) != nil
}

// needsPrepare reports whether the next hand must be prepared before it is dealt.
func (m *Match) needsPrepare() bool {
	return m.Rules.VerifiableDeal && m.countPlayers(func(p *Player) bool { return p.Commitment != "" && m.isEligible(p) }) > 0
}

func (m *Match) applyCommit(in *Input) Outcome {
	p := m.FindPlayer(in.UserID)
	if p == nil || in.Commitment == "" || p.Commitment == in.Commitment {
		return Outcome{}
	}
	p.Commitment = in.Commitment
	return changedOutcome
}

func (m *Match) applyPrepare(in *Input) Outcome {
	if m.isHandPending() || m.Paused || in.Seed == nil || !m.canDeal() {
		return Outcome{Err: ErrInvalidInput}
	}
	m.Prepared = &PreparedDeal{Seed: *in.Seed, Plan: m.buildDealPlan(CurrentRevision)}
	for seat := range m.Prepared.Plan.Setup.GetDealtIn().All() {
		if p := m.getPreparedPlayer(seat); p.Commitment != "" {
			m.Prepared.Contributions = append(m.Prepared.Contributions, Contribution{Seat: seat, Commitment: p.Commitment})
			p.Commitment = "" // a secret is valid for one deal
		}
	}
	m.clock.revealEndsAt = in.At + RevealTimeoutMs
	return changedOutcome
}

// applyReveal also accepts a repeated or late reveal for the latest hand. It then sets the next commitment only if
// the player has none, or one to the secret that is now known.
func (m *Match) applyReveal(in *Input) Outcome {
	contribution := m.findContribution(in.UserID, in.HandNumber)
	switch {
	case contribution == nil:
		return Outcome{Err: ErrNoCommitment}
	case fairdeal.HashSecret(in.Secret) != contribution.getCommitment():
		return Outcome{Err: ErrSecretMismatch}
	}
	if in.HandNumber > m.HandNumber && contribution.Secret == "" {
		contribution.Secret, contribution.Commitment = in.Secret, ""
		m.applyCommit(in)
		return changedOutcome
	}
	if next := m.FindPlayer(in.UserID).Commitment; next != "" && next != contribution.getCommitment() {
		return Outcome{}
	}
	return m.applyCommit(in)
}

// isAwaited reports whether the prepared deal waits for the secret of contribution.
func (m *Match) isAwaited(contribution Contribution) bool {
	p := m.getPreparedPlayer(contribution.Seat)
	return contribution.Secret == "" && p.IsSeated() && (!p.Offline || m.Prepared.WasInterrupted) && p.WithheldCount < maxWithheldCount
}

func (m *Match) getPreparedDealInput() Input {
	in := Input{Kind: Deal, Seed: new(m.Prepared.Seed), At: m.clock.lastInputAt}
	if slices.ContainsFunc(m.Prepared.Contributions, m.isAwaited) {
		in.At = m.clock.revealEndsAt
	}
	return in
}

// updateRevealDeadline restarts the wait for secrets after an outage, from the first reconnection.
func (m *Match) updateRevealDeadline(now int64) {
	switch {
	case m.Prepared == nil || !m.Prepared.WasInterrupted:
	case m.countPlayers((*Player).isConnectedHuman) == 0 && !m.Rules.IsTournamentTable():
		m.clock.revealEndsAt = 0
	case m.clock.revealEndsAt == 0:
		m.clock.revealEndsAt = now + RevealTimeoutMs
	}
}

// finishPreparedDeal moves the contributions to the hand that has just been dealt, and counts the secrets that were withheld.
func (m *Match) finishPreparedDeal() {
	if m.Prepared == nil {
		return
	}
	for _, contribution := range m.Prepared.Contributions {
		if p := m.getPreparedPlayer(contribution.Seat); m.isAwaited(contribution) && !m.Prepared.WasInterrupted {
			p.WithheldCount, p.WithheldInHand = p.WithheldCount+1, m.HandNumber
		} else if m.HandNumber-p.WithheldInHand >= withheldCountHands {
			p.WithheldCount, p.WithheldInHand = 0, 0
		}
	}
	m.Hand.Contributions, m.Prepared = m.Prepared.Contributions, nil
}
