package tournament

import (
	"maps"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/messages"
)

// maxCoordinators bounds the tournaments in memory: the active ones, and finished ones that are being read.
const maxCoordinators = 5000

// A directory receives these messages from its own node.
type (
	// leaderChanged has an empty address while there is no leader.
	leaderChanged struct {
		isLocal bool
		address string
	}
	activeCodes struct{ codes []string }
	// stopRequest is from a coordinator that has nothing left to do, or has failed.
	stopRequest struct {
		code string
		pid  *actor.PID
	}
)

// directory forwards messages to their tournament's coordinator, which it spawns on demand, or to the leader's directory.
type directory struct {
	service *Service
	leader  leaderChanged
	byCode  map[string]*actor.PID
}

func (d *directory) Receive(ctx actor.Context) {
	switch msg := ctx.Message().(type) {
	case *Request:
		if recipient := d.findRecipient(ctx, msg.Code, msg.IsForwarded); recipient != nil {
			forwarded := *msg
			forwarded.IsForwarded = true
			ctx.RequestWithCustomSender(recipient, &forwarded, ctx.Sender())
		} else {
			ctx.Respond(&Response{Error: errUnavailable})
		}
	case *messages.TableReport:
		// A dropped report is repeated in response to the next directive.
		if recipient := d.findRecipient(ctx, msg.Report.Code, msg.IsForwarded); recipient != nil {
			ctx.Send(recipient, &messages.TableReport{Report: msg.Report, IsForwarded: true})
		}
	case *activeCodes:
		for _, code := range msg.codes {
			d.findRecipient(ctx, code, true)
		}
	case *leaderChanged:
		d.leader = *msg
		for _, pid := range d.byCode {
			ctx.Stop(pid)
		}
		clear(d.byCode)
	case *stopRequest:
		if msg.pid.Equal(d.byCode[msg.code]) {
			delete(d.byCode, msg.code)
			ctx.Poison(msg.pid)
		}
	case *actor.Terminated:
		maps.DeleteFunc(d.byCode, func(_ string, pid *actor.PID) bool { return pid.Equal(msg.GetWho()) })
	}
}

// findRecipient returns nil if the tournament cannot be reached from this node.
func (d *directory) findRecipient(ctx actor.Context, code string, isForwarded bool) *actor.PID {
	switch {
	case d.leader.isLocal:
		if d.byCode[code] == nil && len(d.byCode) < maxCoordinators {
			d.byCode[code] = d.service.coordinatorKind.Spawn(ctx, &coordinator{service: d.service, code: code})
		}
		return d.byCode[code]
	case d.leader.address != "" && !isForwarded:
		return actor.NewPID(d.leader.address, directoryName)
	default:
		return nil
	}
}
