package roomstate

import (
	"cmp"
	"slices"
	"strconv"

	"felt/protocol/rooms"
	"felt/protocol/table"
)

// This file has the handlers for buy-ins, and for the host's approval of them and of new players.

const (
	// Past maxAdmissions, a request that needs approval is rejected.
	maxAdmissions = 50
	// admissionTimeoutMs is how long a request waits for the host, and an approved user may take to join.
	admissionTimeoutMs = 30 * 60 * 1000
)

// admission is a request that waits for the host, or an approved join that has not been repeated yet.
type admission struct {
	rooms.Admission
	RequestedAt int64 `json:"requestedAt"`
	IsApproved  bool  `json:"approved,omitempty"`
	// Connection is sent the host's decision.
	Connection ConnectionID `json:"-"`
}

func (s *State) findAdmission(userID string) *admission {
	admissions := s.Admissions.getItems()
	if index := slices.IndexFunc(admissions, func(a admission) bool { return a.UserID == userID }); index >= 0 {
		return &admissions[index]
	}
	return nil
}

func (s *State) removeAdmission(userID string) {
	s.Admissions = s.Admissions.remove(func(a admission) bool { return a.UserID == userID })
}

// removeStaleAdmissions removes those that have expired, or that the settings, the phase or the seating have made meaningless.
func (s *State) removeStaleAdmissions(now int64) {
	s.Admissions = s.Admissions.remove(func(a admission) bool {
		isSeated := s.FindSeat(a.UserID) >= 0
		return now-a.RequestedAt >= admissionTimeoutMs || !s.IsInLobby() && !s.IsInMatch() || isSeated == (a.Kind == rooms.AdmissionJoin)
	})
}

func (s *State) listPendingAdmissions() (pending []rooms.Admission) {
	for _, a := range s.Admissions.getItems() {
		if !a.IsApproved {
			pending = append(pending, a.Admission)
		}
	}
	return pending
}

func (c *change) needsApproval() bool { return c.Settings.JoinApproval && c.UserID != c.OwnerID }

// requestApproval replaces the sender's earlier request.
func (c *change) requestApproval(kind rooms.AdmissionKind, amount int64) *rooms.RequestError {
	if c.removeAdmission(c.UserID); len(c.Admissions.getItems()) >= maxAdmissions {
		return rooms.NewRequestError(rooms.CodeRoomFull, "Too many requests are waiting for the host.")
	}
	user := rooms.User{UserID: c.UserID, DisplayName: c.makeUniqueName(c.UserID, c.DisplayName)}
	c.Admissions = c.Admissions.append(admission{
		Admission: rooms.Admission{User: user, Kind: kind, Amount: amount}, RequestedAt: c.Now, Connection: c.Connection,
	}, maxAdmissions)
	ack := &c.result.Ack
	ack.Status, ack.RoomID, ack.RoomCode = rooms.StatusPending, c.ID, c.Code
	return nil
}

// getApprovedBuyIn returns the buy-in of a user without a seat, and whether that user may take one.
func (c *change) getApprovedBuyIn() (buyIn int64, isApproved bool) {
	if !c.needsApproval() {
		return cmp.Or(c.Request.BuyIn, c.getRequestedBuyIn()), true
	}
	if a := c.findAdmission(c.UserID); a != nil && a.IsApproved && cmp.Or(c.Request.BuyIn, a.Amount) == a.Amount {
		return a.Amount, true
	}
	return 0, false
}

// getRequestedBuyIn returns the amount of the sender's stored request to join, or 0.
func (c *change) getRequestedBuyIn() int64 {
	if a := c.findAdmission(c.UserID); a != nil && a.Kind == rooms.AdmissionJoin {
		return a.Amount
	}
	return 0
}

// offerBuyInRange adds the range to the ack, and returns true, if the sender set chooseBuyIn and has a choice left to make.
func (c *change) offerBuyInRange() bool {
	buyInRange := c.Settings.GetBuyInRange()
	if !c.Request.ChooseBuyIn || c.Request.BuyIn != 0 || buyInRange.Min == buyInRange.Max || c.findAdmission(c.UserID) != nil {
		return false
	}
	ack := &c.result.Ack
	ack.BuyInRange, ack.RoomID, ack.RoomCode = new(buyInRange), c.ID, c.Code
	return true
}

// getLobbyBuyIn returns the value of rooms.Seat.BuyIn for seat.
func (s *State) getLobbyBuyIn(seat *Seat) int64 {
	buyInRange := s.Settings.GetBuyInRange()
	if buyIn := min(max(cmp.Or(seat.BuyIn, buyInRange.Default), buyInRange.Min), buyInRange.Max); !s.Started && buyIn != s.Settings.StartStack {
		return buyIn
	}
	return 0
}

func requireValidBuyIn(c *change) *rooms.RequestError { return c.Settings.CheckBuyIn(c.Request.BuyIn) }

func (c *change) requestRebuy() *rooms.RequestError {
	if c.Request.Rebuy {
		return c.buyChips(rooms.AdmissionRebuy, c.Request.BuyIn)
	}
	c.removeAdmission(c.UserID)
	return c.forwardToMatch()
}

func (c *change) topUp() *rooms.RequestError {
	return c.buyChips(rooms.AdmissionTopUp, c.Request.Amount)
}

func (c *change) buyChips(kind rooms.AdmissionKind, amount int64) *rooms.RequestError {
	if c.needsApproval() && c.Settings.Rebuys && c.IsInMatch() {
		return c.requestApproval(kind, amount)
	}
	return c.forwardToMatch()
}

// decideAdmission decides a pending request. The match applies an approved buy-in, and its response goes to the host.
func (c *change) decideAdmission() *rooms.RequestError {
	pending := c.findAdmission(c.Request.TargetUserID)
	if pending == nil {
		return rooms.NewRequestError(rooms.CodeInvalidAction, "That user has no request waiting.").WithReason("noAdmission")
	}
	decided := *pending
	c.removeAdmission(decided.UserID)
	c.result.DecisionRecipient, c.result.Decision = decided.Connection, &rooms.AdmissionDecision{
		Envelope: rooms.NewEnvelope(rooms.TypeAdmission, c.Now), RoomID: c.ID, RoomCode: c.Code, Kind: decided.Kind, Admitted: c.Request.Enabled,
	}
	switch {
	case !c.Request.Enabled:
	case decided.Kind == rooms.AdmissionJoin:
		decided.IsApproved, decided.RequestedAt = true, c.Now
		c.Admissions = c.Admissions.append(decided, maxAdmissions)
	default:
		forwarded := *c.Request
		forwarded.Rebuy, forwarded.Amount = decided.Kind == rooms.AdmissionRebuy, decided.Amount
		c.result.Effect, c.result.Forwarded = ForwardToMatch, &forwarded
	}
	return nil
}

// buildStackInput returns a TopUp or an AdjustStack for r.TargetUserID, or for the sender if that is empty.
func buildStackInput(kind table.InputKind, r *rooms.Request) table.Input {
	return table.Input{Kind: kind, UserID: r.TargetUserID, Amount: r.Amount, ClientActionID: r.RequestID + " " + strconv.FormatInt(r.Amount, 10)}
}

func buildAdmittedInput(r *rooms.Request) table.Input {
	if r.Rebuy {
		return table.Input{Kind: table.Rebuy, UserID: r.TargetUserID, Amount: r.Amount}
	}
	return buildStackInput(table.TopUp, r)
}
