package poker

import (
	"context"
	"errors"
	"hash/maphash"
	"net/http"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/rs/zerolog"

	"felt/gateway/api"
	"felt/gateway/auth"
	"felt/protocol/audit"
	"felt/protocol/ids"
	"felt/storage/journal"
	"felt/storage/ratelimit"
)

// The rate limits are per user. Admins have none.
var (
	queryLimit = api.Limit{
		Name: "hands", Rule: ratelimit.Rule{Count: 3000, Per: time.Minute}, Message: "Too many requests for past hands. Try again shortly.",
	}
	roomDownloadLimit = api.Limit{
		Name: "roomHistory", Rule: ratelimit.Rule{Count: 20, Per: time.Minute}, Message: "Too many downloads. Try again shortly.",
	}
)

const (
	// renderBudgetBytes bounds the hands that are being rendered. Each reserves renderBytesPerFileByte
	// times the size of its files: a verification holds three copies, two of them in growing buffers.
	renderBudgetBytes      = 64 << 20
	renderBytesPerFileByte = 8
	// responseBudgetBytes bounds the responses of one endpoint that clients have not read yet.
	responseBudgetBytes = 32 << 20
	// Users are hashed to userShardCount shards, each of which runs maxRequestsPerUser at a time on an endpoint.
	userShardCount, maxRequestsPerUser = 128, 4

	maxEventsPerPage = 1000
)

var (
	errNoHand     error = api.Errorf(http.StatusNotFound, "There is no such hand. It may not have ended yet, or have expired.").WithCode("hand_not_found")
	errNotDealtIn error = api.Errorf(http.StatusForbidden, "Only those who were dealt in may read a hand.")
	errVoid       error = api.Errorf(http.StatusConflict, "This hand is void: it could not be replayed.").WithCode("hand_void")
	errDamaged    error = api.Errorf(http.StatusConflict, "This hand's journal is damaged. Its replay says where.").WithCode("hand_damaged")
)

type handService struct {
	api           *api.API
	users         *auth.Service
	journal       *journal.Journal
	renderLimiter *api.MemoryLimiter
	mismatchCount prometheus.Counter
}

func registerHands(a *api.API, options Options) {
	s := &handService{
		api: a, users: options.Users, journal: options.Journal, renderLimiter: api.NewMemoryLimiter(renderBudgetBytes),
		mismatchCount: promauto.With(options.Metrics).NewCounter(prometheus.CounterOpts{
			Name: "felt_replay_mismatches_total", Help: "Replays that disagreed with the hand's journal.",
		}),
	}
	api.Register(a, s.buildOperation("getHand", "/hand/{handId}", "A finished hand and its settlement", queryLimit, 64<<10), s.getHand)
	api.Register(a, s.buildOperation("getHandEvents", "/hand/{handId}/events", "A hand's events, in pages", queryLimit, 2<<20), s.getEvents)
	api.Register(a, s.buildOperation("replayHand", "/hand/{handId}/replay", "Play a hand again and compare it with its journal", queryLimit, 16<<10), s.replayHand)
	api.Register(a, s.buildOperation("getHandProof", "/hand/{handId}/proof", "The proof of a hand's deal, for the cards that you may see", queryLimit, 32<<10), s.getProof)
	api.Register(a, s.buildOperation("getHandHistory", "/hand/{handId}/phh", "A hand as a PHH file", queryLimit, 256<<10), s.downloadHand)
	api.Register(a, s.buildOperation("listRoomHands", "/room/{roomId}/hands", "Your hands in a room, newest first", queryLimit, 1<<20), s.listHands)
	api.Register(a, s.buildOperation("getRoomHistory", "/room/{roomId}/phh", "Your hands in a room as a PHH file", roomDownloadLimit, 256<<10), s.downloadRoom)
	api.Register(a, s.buildOperation("getRoomPokerStars", "/room/{roomId}/pokerstars", "Your hands in a room as PokerStars text", roomDownloadLimit, 256<<10), s.downloadPokerStars)
	registerStatistics(s)
}

type readerKey struct{}

// buildOperation returns an authenticated operation, each request for which reserves responseBytes.
func (s *handService) buildOperation(id, path, summary string, limit api.Limit, responseBytes int64) huma.Operation {
	op := huma.Operation{Method: http.MethodGet, Path: "/api/poker" + path, OperationID: id, Summary: summary, Tags: []string{"Hands"}}
	op = api.NewGuard(op, func(ctx context.Context, r *http.Request) (context.Context, error) {
		_, adminErr := s.api.AuthenticateAdmin(ctx, r)
		if adminErr == nil {
			return context.WithValue(ctx, readerKey{}, audit.Reader{Admin: true}), nil
		}
		identity, err := s.users.Authenticate(r)
		if err != nil && api.GetBearerToken(r) != "" {
			return nil, adminErr
		} else if err != nil {
			return nil, err
		}
		return context.WithValue(ctx, readerKey{}, audit.Reader{UserID: identity.UserID}), s.api.ConsumeLimit(ctx, limit, identity.UserID)
	}, auth.Scheme, "adminToken")
	op.Middlewares = append(op.Middlewares, s.newUserLimiter(responseBytes))
	return api.NewMemoryLimiter(responseBudgetBytes).LimitOperation(op, responseBytes)
}

// newUserLimiter returns a middleware that admits maxRequestsPerUser at a time, so that one user cannot fill the shared queues.
func (s *handService) newUserLimiter(responseBytes int64) func(huma.Context, func(huma.Context)) {
	seed, shards := maphash.MakeSeed(), make([]*api.MemoryLimiter, userShardCount)
	for i := range shards {
		shards[i] = api.NewMemoryLimiter(maxRequestsPerUser * responseBytes)
	}
	return func(ctx huma.Context, next func(huma.Context)) {
		release, err := shards[maphash.String(seed, getReader(ctx.Context()).UserID)%userShardCount].Reserve(ctx.Context(), responseBytes)
		if err != nil {
			_, w := humago.Unwrap(ctx)
			s.api.WriteError(w, err)
			return
		}
		defer release()
		next(ctx)
	}
}

func getReader(ctx context.Context) audit.Reader {
	reader, _ := ctx.Value(readerKey{}).(audit.Reader)
	return reader
}

func toAPIError(err error) error {
	switch {
	case errors.Is(err, journal.ErrNoHand):
		return errNoHand
	case errors.Is(err, audit.ErrDamaged):
		return errDamaged
	}
	return err
}

// findHand returns the entry of handID if the caller may read it.
func (s *handService) findHand(ctx context.Context, handID string) (journal.Entry, error) {
	entry, err := s.journal.Find(ctx, handID)
	if reader := getReader(ctx); err == nil && !reader.Admin && !entry.HasPlayer(reader.UserID) {
		return entry, errNotDealtIn
	}
	return entry, toAPIError(err)
}

// runWithinBudget calls render while it holds the memory that rendering entry needs.
func (s *handService) runWithinBudget(ctx context.Context, entry journal.Entry, render func() error) error {
	release, err := s.renderLimiter.Reserve(ctx, entry.FileBytes*renderBytesPerFileByte)
	if err != nil {
		return err
	}
	defer release()
	return toAPIError(render())
}

// readReport calls consume with a hand's files and the caller's view of them. consume must not retain files.
func (s *handService) readReport(ctx context.Context, entry journal.Entry, consume func(*audit.HandReport, audit.Files) error) error {
	if entry.IsVoid {
		return errVoid
	}
	return s.runWithinBudget(ctx, entry, func() error {
		files, err := s.journal.ReadFiles(ctx, entry)
		if err != nil {
			return err
		}
		report, err := getReader(ctx).BuildReport(files)
		if err != nil {
			return err
		}
		return consume(&report, files)
	})
}

type handInput struct {
	HandID string `path:"handId"`
}

// PastHand is a finished hand, filtered for its reader.
type PastHand struct {
	audit.HandReport
	ContentHash string `json:"contentHash"`
	// Void and Damaged hands have only their ids, number and endedAt. Damaged hands appear only in lists.
	Void    bool `json:"void,omitempty"`
	Damaged bool `json:"damaged,omitempty"`
	// Log is a void hand's input log, for admins only.
	Log any `json:"log,omitempty"`
}

// buildPastHand returns at least the hand's ids, even with an error.
func (s *handService) buildPastHand(ctx context.Context, entry journal.Entry) (hand PastHand, err error) {
	hand = PastHand{ContentHash: entry.GetContentHash(), Void: entry.IsVoid}
	hand.Header = audit.Header{
		RoomID: entry.RoomID, MatchID: ids.FormatMatchID(entry.RoomID), HandID: entry.GetHandID(),
		HandNumber: entry.Number, EndedAt: entry.EndedAt, Participants: []audit.Participant{},
	}
	if !entry.IsVoid {
		err = s.readReport(ctx, entry, func(report *audit.HandReport, _ audit.Files) error {
			hand.HandReport = *report
			return nil
		})
	}
	return hand, err
}

func (s *handService) getHand(ctx context.Context, in *handInput) (*api.Response[PastHand], error) {
	entry, err := s.findHand(ctx, in.HandID)
	if err != nil {
		return nil, err
	}
	hand, err := s.buildPastHand(ctx, entry)
	if entry.IsVoid && getReader(ctx).Admin {
		err = s.runWithinBudget(ctx, entry, func() (err error) {
			hand.Log, err = s.journal.ReadLog(ctx, entry)
			return err
		})
	}
	if err != nil {
		return nil, err
	}
	return api.Respond(hand)
}

// HandEventPage is a page of a hand's events.
type HandEventPage struct {
	Events []audit.HandEvent `json:"events"`
	// NextCursor is null on the last page.
	NextCursor *string `json:"nextCursor"`
}

func (s *handService) getEvents(ctx context.Context, in *struct {
	HandID string `path:"handId"`
	Cursor int    `query:"cursor" minimum:"0" doc:"The nextCursor of the page before."`
	Limit  int    `query:"limit" minimum:"1" default:"200" doc:"At most 1,000 are given."`
},
) (*api.Response[HandEventPage], error) {
	entry, err := s.findHand(ctx, in.HandID)
	if err != nil {
		return nil, err
	}
	var page HandEventPage
	err = s.readReport(ctx, entry, func(report *audit.HandReport, files audit.Files) error {
		events, hasMore, err := report.ReadEvents(files, in.Cursor, min(in.Limit, maxEventsPerPage))
		if page.Events = events; hasMore {
			page.NextCursor = new(strconv.Itoa(in.Cursor + len(events)))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return api.Respond(page)
}

// HandVerification reports whether a hand's record and files match its replay.
type HandVerification struct {
	audit.VerificationResult
}

func (s *handService) replayHand(ctx context.Context, in *handInput) (*api.Response[HandVerification], error) {
	entry, err := s.findHand(ctx, in.HandID)
	if err != nil {
		return nil, err
	}
	var result audit.VerificationResult
	err = s.runWithinBudget(ctx, entry, func() (err error) {
		result, err = s.journal.Verify(ctx, entry)
		return err
	})
	if err != nil {
		return nil, err
	}
	if !result.OK && !entry.IsVoid {
		s.mismatchCount.Inc()
		zerolog.Ctx(ctx).Error().Str("event", "journal.mismatch").Str("handId", in.HandID).
			Str("file", result.File).Int("seq", *result.Seq).Str("field", result.Field).Msg("a hand's journal disagrees with its replay")
	}
	return api.Respond(HandVerification{result})
}
