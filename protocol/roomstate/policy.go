package roomstate

import (
	"felt/protocol/rooms"
	"felt/protocol/table"
)

// RateLimit selects the limit that a connection applies to a request.
type RateLimit int

// The rate limits. docs/rooms-protocol.md gives their values.
const (
	LimitPerSocket RateLimit = iota
	LimitNone
	LimitAction // counts only rejected and repeated actions
	LimitCreate
	LimitJoin
	LimitReconnect
	LimitStart
	LimitBreak // pausing and sitting out
	LimitChat
)

// Policy is everything that depends on a request's type.
type Policy struct {
	// fields are parsed in order, and the first invalid one is reported.
	fields    []rooms.Field
	RateLimit RateLimit
	// IsLocal makes the connection respond itself.
	IsLocal bool
	// OpensRoom marks a request that names no room and creates one with its settings.
	OpensRoom bool
	// VerifiesSession makes the connection verify the user's session first.
	VerifiesSession bool
	// isIdempotent gives a repeated requestId its first ack for IdempotencyWindowMs.
	isIdempotent bool
	// ReloadsRoom loads a finished room from storage for one of its players.
	ReloadsRoom bool
	// notFound, if set, replaces the default error for a room that does not exist.
	notFound *rooms.RequestError

	// preconditions check who sends the request and in which phase, in order.
	preconditions []precondition
	handle        func(*change) *rooms.RequestError

	// BypassesRoom lets a connection send the request directly to the match.
	BypassesRoom bool
	// BuildInput is set if handle forwards the request to the match, and it changes the match.
	BuildInput func(*rooms.Request) table.Input
}

// GetPolicy returns the policy of requestType, or nil if the type is unknown.
func GetPolicy(requestType rooms.RequestType) *Policy { return policies[requestType] }

// ParseRequest decodes message into request; see [rooms.Request.Parse].
func ParseRequest(message []byte, request *rooms.Request) *rooms.RequestError {
	return request.Parse(message, func(requestType rooms.RequestType) ([]rooms.Field, bool) {
		if policy := policies[requestType]; policy != nil {
			return policy.fields, true
		}
		return nil, false
	})
}

// GetNotFoundError returns the error for a request whose room does not exist or is archived.
func (p *Policy) GetNotFoundError() *rooms.RequestError {
	if p.notFound != nil {
		return p.notFound
	}
	return errUnknownRoom
}
