package lab

import (
	"context"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"

	"felt/gateway/api"
	"felt/protocol/lab"
	"felt/protocol/report"
	"felt/storage/labdb"
)

const (
	// reportCacheSize is the number of accumulators kept. Each takes under 10 KB.
	reportCacheSize = 1000
	// reportTimeout bounds the time that one request spends on a report, including its wait for reportBuilder.slot.
	reportTimeout = 5 * time.Second
	// defaultReportSeat is the seat that a house bot never has.
	defaultReportSeat = 1
)

// reportKey includes isOwner because an owner's report is computed from that seat's hole cards.
type reportKey struct {
	matchID string
	seat    int
	isOwner bool
}

// reportBuilder computes reports from stored hands. Those never change, so a request only adds the new ones.
type reportBuilder struct {
	store        *labdb.Store
	accumulators *lru.Cache[reportKey, *report.Accumulator]
	// slot guards every accumulator, and limits reports to one core. It is held for one page of hands at a time.
	slot *semaphore.Weighted
}

func newReportBuilder(store *labdb.Store) *reportBuilder {
	accumulators, _ := lru.New[reportKey, *report.Accumulator](reportCacheSize) // Only a size below 1 fails.
	return &reportBuilder{store: store, accumulators: accumulators, slot: semaphore.NewWeighted(1)}
}

// buildReport returns nil if match has no stored hands, or after reportTimeout. The next call then continues the work.
func (b *reportBuilder) buildReport(ctx context.Context, match *labdb.Match, key reportKey) (*report.Report, error) {
	if !match.HandsKept || match.Totals.Rate.Hands == 0 {
		return nil, nil
	}
	waitContext, cancel := context.WithTimeout(ctx, reportTimeout)
	defer cancel()
	for waitContext.Err() == nil && b.slot.Acquire(waitContext, 1) == nil {
		if result, isDone, err := b.addPage(ctx, match, key); isDone || err != nil {
			return result, err
		}
	}
	return nil, ctx.Err()
}

// addPage adds the next hands of match to the accumulator of key, and releases b.slot.
func (b *reportBuilder) addPage(ctx context.Context, match *labdb.Match, key reportKey) (result *report.Report, isDone bool, err error) {
	defer b.slot.Release(1)
	accumulator, isCached := b.accumulators.Get(key)
	if !isCached {
		var options report.Options
		if key.isOwner {
			options.SampleDensity = 1
		}
		accumulator = report.NewAccumulator(options)
		b.accumulators.Add(key, accumulator)
	}
	missingCount := match.Totals.Rate.Hands - accumulator.CountHands()
	if missingCount <= 0 {
		return accumulator.BuildReport(), true, nil
	}
	hands, err := b.store.ListHands(ctx, match, accumulator.CountHands(), min(missingCount, downloadPageSize))
	if err != nil || len(hands) == 0 { // With no error, retention has just deleted the hands.
		return nil, true, err
	}
	for _, hand := range hands {
		if err := accumulator.AddHand(hand.DecodeRecord().BuildReportHand(key.seat, key.isOwner)); err != nil {
			b.accumulators.Remove(key)
			return nil, true, err
		}
	}
	return nil, false, nil
}

type matchResultRequest struct {
	IDPath
	Seat string `query:"seat" enum:"0,1" doc:"The seat that report describes. By default that of the reader's bot, or else 1."`
}

func (s *service) getMatch(ctx context.Context, in *matchResultRequest) (*api.Response[lab.MatchResult], error) {
	accountID, err := s.findCallerID(ctx)
	if err != nil {
		return nil, err
	}
	match, err := s.findMatch(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	ownSeat, seat := match.FindSeat(accountID), defaultReportSeat
	if in.Seat == "0" || in.Seat == "" && ownSeat == 0 {
		seat = 0
	}
	result := lab.MatchResult{MatchReport: s.buildReport(match), ReportSeat: seat, Inconclusive: match.Totals.ExplainInconclusive(seat)}
	if result.Report, err = s.reports.buildReport(ctx, match, reportKey{match.ID, seat, seat == ownSeat}); err != nil {
		return nil, err
	}
	return api.Respond(result)
}
