package connection

import (
	"cmp"
	"math"
	"time"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/messages"
	"felt/protocol/rooms"
	"felt/protocol/roomstate"
)

var (
	errResponseTimeout = rooms.NewRequestError(rooms.CodeInternalError, "The table did not answer in time. Send the request again.")
	errRoomUnreachable = rooms.NewRequestError(rooms.CodeInternalError, "The room cannot be reached just now. Send the request again.")
)

// clientRequest is a client's message. If err is set, it is invalid and may be only partly decoded.
type clientRequest struct {
	messages.Request
	policy *roomstate.Policy
	err    *rooms.RequestError
	// isAdmitted is set once the request has passed its limits, so that a retry does not count again.
	isAdmitted bool
	isRerouted bool
	// nodeAddress is the node to which the request was sent, or "" while the local router has it.
	nodeAddress string
	// seatNotice is the tournament.seated that the request follows, or nil.
	seatNotice *messages.SeatNotice
}

var unknownTypePolicy roomstate.Policy

func getPolicy(requestType rooms.RequestType) *roomstate.Policy {
	return cmp.Or(roomstate.GetPolicy(requestType), &unknownTypePolicy)
}

func decodeRequest(text []byte) any {
	request := new(clientRequest)
	request.err = roomstate.ParseRequest(text, &request.Request.Request)
	request.policy = getPolicy(request.Type)
	return request
}

// processRequests starts queued requests until one is in flight.
func (p *player) processRequests(ctx actor.Context) {
	for !p.isClosed && !p.limits.isRecordingFailure && p.requests.GetCurrent() == nil {
		if p.route.needsResync {
			p.route.needsResync = false
			p.requests.PushFront(p.buildResync())
		}
		if !p.requests.StartNext() {
			return
		}
		p.startRequest(ctx, p.requests.GetCurrent())
		if p.requests.GetCurrent() != nil && !p.isClosed {
			p.scheduleTimer(ctx, p.getResponseDeadline())
		}
	}
}

func (p *player) getResponseDeadline() int64 {
	return p.startedAt.UnixMilli() + responseTimeout.Milliseconds()
}

func (p *player) startRequest(ctx actor.Context, request *clientRequest) {
	p.serial++
	p.startedAt = p.service.System.Clock.Now()
	request.Caller = messages.Caller{Conn: ctx.Self(), UserID: p.user.ID, DisplayName: p.user.DisplayName, Serial: p.serial}
	if request.err == nil && request.policy.OpensRoom {
		// Invalid settings are rejected before they count against the user's limit.
		_, request.err = p.service.Defaults.ApplyChange(request.Settings, p.service.MinPlayers)
	}
	switch {
	case request.err != nil:
		p.rejectRequest(ctx, request.err)
	case request.isAdmitted:
		p.forwardRequest(ctx)
	case request.policy.IsLocal:
		p.sendResponse(ctx, request.Accept(new(request.BuildAck(p.startedAt.UnixMilli()))))
	default:
		p.admitRequest(ctx, request)
	}
}

func (p *player) rejectRequest(ctx actor.Context, err *rooms.RequestError) {
	p.sendResponse(ctx, p.requests.GetCurrent().Reject(err, p.service.System.GetUnixMilli()))
}

func (p *player) buildRateLimitResponse(retryAfter time.Duration) *messages.Delivery {
	request, seconds := p.requests.GetCurrent(), max(1, int(math.Ceil(retryAfter.Seconds())))
	err := rooms.RequestErrorf(rooms.CodeRateLimited, "Too many requests. Try again in %d s.", seconds)
	response := request.BuildError(err, p.service.System.GetUnixMilli())
	response.RetryAfter = seconds
	return request.RespondWithError(&response)
}

// sendResponse writes delivery, which has the response to the current request, and completes that request.
func (p *player) sendResponse(ctx actor.Context, delivery *messages.Delivery) {
	request, code := p.requests.GetCurrent(), delivery.Code
	if request.Resync {
		p.writeDelivery(delivery, nil)
		p.completeResync(ctx, code)
		return
	}
	if request.Throttled && isClientFailure(code) {
		delivery = p.buildRateLimitResponse(p.limits.throttledUntil.Sub(p.startedAt))
	}
	if request.seatNotice != nil && code.IsRetryable() {
		p.seatNotices.allowRepeat(request.seatNotice)
	}
	if delivery.Code != "" && delivery.Code != rooms.CodeIdempotentReplay {
		p.service.rejectionCount.WithLabelValues(string(delivery.Code)).Inc()
	}
	p.writeDelivery(delivery, delivery.Response)
	p.socket.CompleteRequest()
	p.requests.Complete()

	latency := p.service.System.Clock.Since(p.startedAt)
	if request.err == nil {
		// The room ID comes from the route, because the one in the request is unvalidated client input.
		p.service.System.Log.Debug().Str("event", string(request.Type)).Str("userId", p.user.ID).Str("roomId", p.route.RoomID).
			Str("code", string(delivery.Code)).Float64("latencyMs", latency.Seconds()*1000).Send()
	}
	if request.policy.RateLimit == roomstate.LimitAction && code == "" {
		p.service.actionLatency.Observe(latency.Seconds())
		p.countAction(ctx)
	} else {
		p.socket.CountNonActionMessage()
	}
	if isClientFailure(code) {
		p.recordFailure(ctx, request, code)
	}
}
