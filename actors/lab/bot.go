package lab

import (
	"context"
	"slices"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/connection"
	"felt/actors/messages"
	"felt/protocol/lab"
)

// maxExpiredRequests is the number of recent timed-out requests that are rejected with DeadlineExceeded instead of RequestClosed.
const maxExpiredRequests = 128

// botActor is the actor of one socket on /ws/bot. It forwards to the match only an action for the open request.
type botActor struct {
	socketActor
	botID, tokenHash string

	isAccepted bool
	assignment seatAssigned
	// openRequestID is empty if no request is open. match is the actor that sent the request.
	openRequestID     string
	match             *actor.PID
	expiredRequestIDs []string

	queue connection.RequestQueue[botMessage]
}

// botMessage is a parsed message from a bot: a hello, an action or a parse error.
type botMessage struct {
	isHello    bool
	action     submitAction
	parseError *lab.ErrorMessage
}

func decodeBotMessage(text []byte) any {
	message := new(botMessage)
	message.isHello, message.action.Submission, message.parseError = lab.Parse(text)
	return message
}

// GetLabel implements system.Labelled.
func (b *botActor) GetLabel() string { return b.botID }

// Receive implements actor.Actor.
func (b *botActor) Receive(ctx actor.Context) {
	if b.isClosed {
		if _, isKick := ctx.Message().(*connection.Kick); isKick {
			connection.RespondToKick(ctx, false)
		}
		return
	}
	switch msg := ctx.Message().(type) {
	case *delivery:
		b.handleDelivery(msg)
	case *botMessage:
		b.queue.Push(msg)
	case *seatAssigned:
		b.updateAssignment(*msg)
	case *connection.Kick:
		b.handleKick(ctx, msg)
	case *messages.LinkRestored:
		b.handleLinkRestored(ctx, msg.Address)
	case *actor.Started:
		b.openSocket(ctx, decodeBotMessage)
	default:
		b.handleLifecycleMessage(ctx)
	}
	for !b.isClosed && b.queue.StartNext() {
		b.handleBotMessage(ctx, b.queue.GetCurrent())
	}
}

func (b *botActor) handleBotMessage(ctx actor.Context, message *botMessage) {
	switch {
	case message.parseError != nil:
		b.sendResponse(message.parseError)
	case message.isHello && b.isAccepted:
		b.sendResponse(b.buildSeatMessage(lab.TypeAccepted))
	case message.isHello:
		ctx.Request(b.service.getSupervisor(), &botConnected{BotID: b.botID, Connection: ctx.Self()})
	case !b.isAccepted:
		b.sendResponse(lab.NewHelloRequiredError())
	case message.action.RequestID != b.openRequestID:
		b.rejectClosedRequest()
	default:
		message.action.Connection = ctx.Self()
		ctx.Send(b.match, &message.action)
	}
}

// sendResponse responds to the current message, which the match has not applied.
func (b *botActor) sendResponse(response any) {
	b.writeMessage(response)
	b.completeRequest()
	b.adapter.CountNonActionMessage()
}

func (b *botActor) completeRequest() {
	b.queue.Complete()
	b.adapter.CompleteRequest()
}

func (b *botActor) rejectClosedRequest() {
	requestID := b.queue.GetCurrent().action.RequestID
	response := lab.RejectClosedRequest(requestID, slices.Contains(b.expiredRequestIDs, requestID))
	if b.assignment.TableID == "" {
		response.Reason, response.Message = lab.BotNotSeated, "The bot has no seat at a table."
	}
	b.sendResponse(response)
}

func (b *botActor) handleDelivery(d *delivery) {
	if d.IsDeferrable {
		b.socket.WriteDeferred(d.Frames)
	} else {
		b.socket.Write(d.Frames)
	}
	if d.ExpiredRequestID != "" {
		b.expiredRequestIDs = appendBounded(b.expiredRequestIDs, d.ExpiredRequestID, maxExpiredRequests)
	}
	if d.Match != nil || d.IsMatchOver {
		b.openRequestID, b.match = d.OpenRequestID, d.Match
	}
	switch current := b.queue.GetCurrent(); {
	case current == nil || current.isHello:
	case d.HasResponse:
		b.completeRequest()
	case d.IsRequestClosed || d.IsMatchOver:
		b.rejectClosedRequest()
	}
}

// appendBounded appends id to ids, and drops the oldest elements beyond maxLength.
func appendBounded(ids []string, id string, maxLength int) []string {
	return append(ids[max(0, len(ids)+1-maxLength):], id)
}

// updateAssignment handles a seatAssigned. The first one is the supervisor's response to the hello.
func (b *botActor) updateAssignment(assignment seatAssigned) {
	if !b.isAccepted {
		b.isAccepted, b.assignment = true, assignment
		b.sendResponse(b.buildSeatMessage(lab.TypeAccepted))
		return
	}
	if b.assignment.TableID != "" {
		b.writeMessage(b.buildSeatMessage(lab.TypeSeatReleased))
	}
	if b.assignment = assignment; assignment.TableID != "" {
		b.writeMessage(b.buildSeatMessage(lab.TypeSeatAssigned))
	}
}

func (b *botActor) buildSeatMessage(messageType lab.MessageType) *lab.SeatAssignment {
	message := &lab.SeatAssignment{Type: messageType, Protocol: lab.Protocol, BotID: b.botID}
	if b.assignment.TableID != "" {
		message.TableID, message.Seat = &b.assignment.TableID, &b.assignment.Seat
	}
	return message
}

// handleLinkRestored recovers from the loss of messages to and from the node at address.
func (b *botActor) handleLinkRestored(ctx actor.Context, address string) {
	if address == b.service.getSupervisor().GetAddress() {
		// The bot keeps its seat, and gets its open request again after its next hello.
		b.closeSocket(ctx, closeUnreachable.Code, closeUnreachable.Reason)
		return
	}
	service, botID, tokenHash := b.service, b.botID, b.tokenHash
	go func() { // that node's Kick for a revoked token may have been lost
		if err := service.RecheckToken(context.Background(), botID, tokenHash); err != nil {
			service.System.Log.Warn().Err(err).Str("botId", botID).Msg("rechecking a bot's token failed")
		}
	}()
}

func (b *botActor) handleKick(ctx actor.Context, kick *connection.Kick) {
	isTarget := kick.Credential == "" || kick.Credential == b.tokenHash
	switch {
	case kick.Replaced:
		b.writeMessage(lab.NewErrorMessage(lab.SessionReplaced, "The bot has connected again from elsewhere."))
		b.closeSocket(ctx, lab.CloseReplaced, "replaced by a newer session")
	case isTarget:
		b.writeMessage(lab.NewErrorMessage(lab.TokenRevoked, "The token is no longer valid."))
		b.closeSocket(ctx, lab.CloseRevoked, "the token was revoked")
	}
	connection.RespondToKick(ctx, isTarget)
}
