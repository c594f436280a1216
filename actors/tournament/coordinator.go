package tournament

import (
	"context"
	"errors"
	"time"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/messages"
	"felt/actors/system"
	"felt/protocol/tournament"
	"felt/storage/tournamentdb"
)

const (
	// repeatIntervalMs is how often every table gets its directive again, which repairs any lost message.
	repeatIntervalMs = 2000
	// saveIntervalMs bounds the time that a crash can put back on the blind clock.
	saveIntervalMs = 5000
	// firstReportsTimeoutMs is how long requests wait, after a load, for the tables to report their stacks.
	firstReportsTimeoutMs = 1000
	// stallTimeout is the duration of a save from which the blind clock stops, as the tables do.
	stallTimeout = 3 * time.Second
	// unloadAfterMs is how long a finished tournament stays in memory after its last request.
	unloadAfterMs = 60_000
	// maxPendingResponses bounds the requests that wait for a load or a save.
	maxPendingResponses               = 5000
	storageTimeout, saveRetryInterval = 10 * time.Second, 250 * time.Millisecond
)

// A coordinator receives these results from its own goroutines.
type (
	loadResult struct {
		record tournament.Record
		epoch  int64
		err    error
	}
	saveResult struct{ err error }
)

type outgoingMessage struct {
	recipient *actor.PID
	message   any
}

type queuedRequest struct {
	*Request
	sender *actor.PID
}

// coordinator drives one tournament. It sends a directive or a response only after the state that it reflects is stored.
type coordinator struct {
	service *Service
	code    string
	// tournament is nil until it is loaded. Until then reports are dropped.
	tournament *tournament.Tournament
	epoch      int64
	// queuedRequests wait until isReady.
	queuedRequests []queuedRequest
	// failure is the response to every request after a failed load or a fenced save.
	failure *tournament.Error

	// savingMessages wait for the save in progress, and pendingMessages for the next call of flushMessages after it.
	savingMessages, pendingMessages []outgoingMessage
	isSaving                        bool
	savedRevision                   int64
	cancelSave                      context.CancelFunc
	// saveStartedAt is real time, like the timeouts of storage.
	saveStartedAt time.Time

	loadedAt, savedAt, repeatedAt, requestedAt int64
	timer                                      system.Timer
	pages                                      pageCache
	counted                                    counts
}

// GetLabel implements system.Labelled.
func (c *coordinator) GetLabel() string { return c.code }

func (c *coordinator) Receive(ctx actor.Context) {
	now := c.service.System.GetUnixMilli()
	if c.tournament != nil && c.isSaving && time.Since(c.saveStartedAt) >= stallTimeout {
		c.tournament.SkipTime(now)
	}
	switch msg := ctx.Message().(type) {
	case *actor.Started:
		c.startLoad(ctx.Self())
	case *loadResult:
		c.handleLoadResult(ctx, msg, now)
	case *saveResult:
		c.handleSaveResult(ctx, msg.err)
	case *Request:
		c.handleRequest(ctx, queuedRequest{msg, ctx.Sender()}, now)
	case *messages.TableReport:
		if c.tournament == nil {
			return
		}
		if directive := c.tournament.ApplyReport(&msg.Report, now); directive != nil {
			c.addDirective(directive)
		}
	case system.TimerFired:
		if c.timer.Stop(); c.tournament != nil {
			c.tournament.Advance(now)
		}
	case *actor.Stopping:
		c.unloadTournament()
	}
	if c.failure != nil || c.isReady(now) {
		for _, request := range c.queuedRequests {
			c.handleRequest(ctx, request, now)
		}
		c.queuedRequests = nil
	}
	if c.tournament != nil && !c.isSaving {
		c.flushMessages(ctx, now)
	}
}

// isReady reports whether requests can be handled. The stored stacks may be older than a response sent before a restart.
func (c *coordinator) isReady(now int64) bool {
	return c.tournament != nil && (now >= c.loadedAt+firstReportsTimeoutMs || !c.tournament.HasStaleStacks())
}

func (c *coordinator) startLoad(self *actor.PID) {
	service, code := c.service, c.code
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), storageTimeout)
		defer cancel()
		record, epoch, err := service.Store.Load(ctx, code)
		service.System.Root.Send(self, &loadResult{record, epoch, err})
	}()
}

func (c *coordinator) handleLoadResult(ctx actor.Context, result *loadResult, now int64) {
	switch {
	case result.err == nil:
		c.tournament, c.epoch = tournament.Restore(result.record, result.epoch, randomSource{}, now), result.epoch
		c.loadedAt, c.savedAt, c.repeatedAt, c.requestedAt = now, now, now, now
		c.counted.moveCount = c.tournament.MoveCount
	case errors.Is(result.err, tournamentdb.ErrNotFound):
		c.stopWithFailure(ctx, tournament.ErrNotFound)
	default:
		c.service.System.Log.Error().Err(result.err).Str("tournamentCode", c.code).Msg("loading a tournament failed, and will be retried")
		c.stopWithFailure(ctx, errUnavailable)
	}
}

func (c *coordinator) stopWithFailure(ctx actor.Context, failure *tournament.Error) {
	c.failure = failure
	c.unloadTournament()
	ctx.Send(ctx.Parent(), &stopRequest{code: c.code, pid: ctx.Self()})
}

func (c *coordinator) unloadTournament() {
	if c.timer.Stop(); c.cancelSave != nil {
		c.cancelSave()
	}
	c.service.metrics.replaceCounts(&c.counted, counts{moveCount: c.counted.moveCount})
	c.tournament = nil
}

func (c *coordinator) handleRequest(ctx actor.Context, request queuedRequest, now int64) {
	switch {
	case c.failure != nil:
		ctx.Send(request.sender, &Response{Error: c.failure})
	case !c.isReady(now) && len(c.queuedRequests) < maxPendingResponses:
		c.queuedRequests = append(c.queuedRequests, request)
	case !c.isReady(now) || len(c.pendingMessages) >= maxPendingResponses:
		ctx.Send(request.sender, &Response{Error: errUnavailable})
	default:
		c.requestedAt = now
		c.pendingMessages = append(c.pendingMessages, outgoingMessage{request.sender, c.buildResponse(request.Request, now)})
	}
}

func (c *coordinator) buildResponse(request *Request, now int64) *Response {
	t := c.tournament
	if request.RequiresMembership && request.UserID != t.Director.UserID && t.FindEntrantView(request.UserID) == nil {
		return &Response{Error: tournament.ErrNotFound}
	}
	if request.Command != nil {
		if err := t.Apply(request.Command, c.service.MaxTables-c.service.metrics.countTables(), now); err != nil {
			return &Response{Error: err}
		}
	}
	return &Response{View: c.pages.encodePage(t.GetView(), request.Page), Me: t.FindEntrantView(request.UserID)}
}

func (c *coordinator) addDirective(directive *tournament.Directive) {
	c.pendingMessages = append(c.pendingMessages, outgoingMessage{c.service.RoomRouter, &messages.TableDirective{Directive: *directive}})
}

// flushMessages sends the pending responses and the directives that are due, after a save if the state needs one.
func (c *coordinator) flushMessages(ctx actor.Context, now int64) {
	t := c.tournament
	isRepeatDue := now >= c.repeatedAt+repeatIntervalMs
	if isRepeatDue {
		c.repeatedAt = now
		t.Advance(now)
	}
	for _, directive := range t.ListDirectives(isRepeatDue) {
		c.addDirective(directive)
	}
	c.service.metrics.replaceCounts(&c.counted, countTournament(t))
	c.savingMessages, c.pendingMessages = c.pendingMessages, nil
	if t.Revision != c.savedRevision || t.State == tournament.Running && t.Clock.At >= c.savedAt+saveIntervalMs {
		c.startSave(ctx.Self(), now)
		return
	}
	c.sendSavedMessages(ctx)
	switch deadline, hasDeadline := t.GetDeadline(); {
	case !c.isReady(now):
		c.timer.ScheduleAt(c.service.System, ctx.Self(), c.loadedAt+firstReportsTimeoutMs)
	case t.State == tournament.Running:
		c.timer.ScheduleAt(c.service.System, ctx.Self(), min(deadline, c.repeatedAt+repeatIntervalMs))
	case len(t.Tables)+len(t.ClosingTables) > 0:
		c.timer.ScheduleAt(c.service.System, ctx.Self(), c.repeatedAt+repeatIntervalMs)
	case hasDeadline:
		c.timer.ScheduleAt(c.service.System, ctx.Self(), deadline)
	case now < c.requestedAt+unloadAfterMs:
		c.timer.ScheduleAt(c.service.System, ctx.Self(), c.requestedAt+unloadAfterMs)
	default:
		c.stopWithFailure(ctx, errUnavailable)
	}
}

func (c *coordinator) sendSavedMessages(ctx actor.Context) {
	for _, outgoing := range c.savingMessages {
		ctx.Send(outgoing.recipient, outgoing.message)
	}
	c.savingMessages = nil
}

// startSave retries until the save succeeds, is fenced, or the actor stops.
func (c *coordinator) startSave(self *actor.PID, now int64) {
	service, code, epoch, row := c.service, c.code, c.epoch, tournamentdb.EncodeRow(&c.tournament.Record, now)
	ctx, cancel := context.WithCancel(context.Background())
	c.isSaving, c.savedRevision, c.savedAt, c.cancelSave = true, c.tournament.Revision, now, cancel
	c.saveStartedAt = time.Now()
	go func() {
		defer cancel()
		for attempt := 0; ctx.Err() == nil; attempt++ {
			attemptContext, cancelAttempt := context.WithTimeout(context.WithoutCancel(ctx), storageTimeout)
			err := service.Store.Save(attemptContext, row, epoch)
			if cancelAttempt(); err == nil || errors.Is(err, tournamentdb.ErrFenced) {
				service.System.Root.Send(self, &saveResult{err})
				return
			}
			if attempt == 0 && ctx.Err() == nil {
				service.System.Log.Error().Err(err).Str("tournamentCode", code).Msg("saving a tournament failed: its tables wait until a retry succeeds")
			}
			time.Sleep(saveRetryInterval)
		}
	}()
}

func (c *coordinator) handleSaveResult(ctx actor.Context, err error) {
	if c.isSaving = false; err != nil {
		c.stopWithFailure(ctx, errUnavailable)
	} else {
		c.sendSavedMessages(ctx)
	}
}
