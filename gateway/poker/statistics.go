package poker

import (
	"context"
	"iter"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"

	"felt/gateway/api"
	"felt/protocol/handstats"
	"felt/protocol/table"
	"felt/storage/journal"
	"felt/storage/ratelimit"
)

var statisticsLimit = api.Limit{
	Name: "statistics", Rule: ratelimit.Rule{Count: 120, Per: time.Minute}, Message: "Too many requests for statistics. Try again shortly.",
}

// maxConcurrentReplays bounds the cores and the memory that all requests for statistics use together.
const maxConcurrentReplays = 2

type statisticsService struct {
	*handService
	cache           *statisticsCache
	replaySemaphore *semaphore.Weighted
}

func registerStatistics(hands *handService) {
	s := &statisticsService{handService: hands, cache: newStatisticsCache(statisticsCacheBytes), replaySemaphore: semaphore.NewWeighted(maxConcurrentReplays)}
	api.Register(s.api, s.buildOperation("getRoomStatistics", "/room/{roomId}/stats", "Every player's statistics in a room", statisticsLimit, 1<<20), s.getRoomStatistics)
	api.Register(s.api, s.buildOperation("getUserStatistics", "/stats", "Your statistics in all rooms", statisticsLimit, 1<<20), s.getUserStatistics)
}

// HandStatistics are the statistics of a room or of a user.
type HandStatistics struct {
	handstats.Statistics
}

func (s *statisticsService) getRoomStatistics(ctx context.Context, in *struct {
	RoomID string `path:"roomId" doc:"An admin may give the room's code instead."`
	Before int    `query:"before" minimum:"0" doc:"Only hands with a lower number."`
},
) (*api.Response[HandStatistics], error) {
	readerQuery, err := s.buildQuery(ctx, in.RoomID, 0)
	if err != nil {
		return nil, err
	}
	if hasHand, err := s.hasAnyHand(ctx, readerQuery); err != nil {
		return nil, err
	} else if !hasHand {
		return api.Respond(HandStatistics{new(handstats.Accumulator).BuildStatistics()})
	}
	roomID := readerQuery.RoomID
	totals, release, err := s.cache.lockTotals(ctx, statisticsKey{roomID: roomID})
	if err != nil {
		return nil, err
	}
	if totals.canStopBefore(in.Before) {
		defer release()
	} else {
		release()
		// Every hand is replayed again, which costs as much as a download.
		if reader := getReader(ctx); !reader.Admin {
			if err := s.api.ConsumeLimit(ctx, roomDownloadLimit, reader.UserID); err != nil {
				return nil, err
			}
		}
		totals = newRunningTotals("")
	}
	query := journal.Query{RoomID: roomID, After: totals.lastNumberByRoom[roomID], Before: in.Before}
	if err := s.addHands(ctx, totals, s.journal.IterateLogs(ctx, query)); err != nil {
		return nil, err
	}
	return api.Respond(HandStatistics{totals.buildStatistics(in.Before)})
}

func (s *statisticsService) getUserStatistics(ctx context.Context, _ *struct{}) (*api.Response[HandStatistics], error) {
	reader := getReader(ctx)
	if reader.Admin {
		return nil, api.Errorf(http.StatusForbidden, "The admin token has no hands. Send a user's session cookie.")
	}
	totals, release, err := s.cache.lockTotals(ctx, statisticsKey{userID: reader.UserID})
	if err != nil {
		return nil, err
	}
	defer release()
	if err := s.addHands(ctx, totals, s.journal.IterateUserLogs(ctx, reader.UserID, totals.lastNumberByRoom)); err != nil {
		return nil, err
	}
	return api.Respond(HandStatistics{totals.buildStatistics(0)})
}

func (s *statisticsService) hasAnyHand(ctx context.Context, query journal.Query) (bool, error) {
	for _, err := range s.journal.IterateEntries(ctx, query) {
		return err == nil, err
	}
	return false, nil
}

// addHands adds logs to totals, which keeps the hands that were added before an error.
// It acquires replaySemaphore for each hand, so that a long history does not block other requests.
func (s *statisticsService) addHands(ctx context.Context, totals *runningTotals, logs iter.Seq2[table.Log, error]) error {
	readLog, stop := iter.Pull2(logs)
	defer stop()
	summarizeNextHand := func() (*handstats.HandSummary, error) {
		if err := s.replaySemaphore.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		defer s.replaySemaphore.Release(1)
		log, err, hasLog := readLog()
		if err != nil || !hasLog {
			return nil, err
		}
		return handstats.Summarize(log)
	}
	for {
		summary, err := summarizeNextHand()
		if summary == nil {
			return err
		}
		totals.addHand(summary)
	}
}
