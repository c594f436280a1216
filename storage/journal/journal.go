// Package journal stores finished hands.
//
// The source of truth is a compact record in the database, which the room log commits with the
// hand's last input. The audit files are a derived copy: they are written in the background,
// synced when the match is finalized, and deleted before the record.
package journal

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"
	"github.com/shirou/gopsutil/v4/disk"

	"felt/protocol/audit"
	"felt/storage/groupcommit"
	"felt/storage/retention"
	"felt/storage/sqldb"
)

// Options configure a Journal.
type Options struct {
	// DB has the schema sqldb.Rooms.
	DB *sqldb.DB
	// Dir is the root of the audit files. Files that exist there are imported, verified and deleted even if WritesFiles is false.
	Dir         string
	WritesFiles bool
	// A hand's files are deleted when it is older than FileRetention, and its record when it is older than Retention, unless that is 0.
	FileRetention, Retention time.Duration
	GetCutoff                retention.CutoffFunc
	// GetDiskUsage defaults to disk.Usage.
	GetDiskUsage func(path string) (*disk.UsageStat, error)

	Clock   clockwork.Clock
	Log     zerolog.Logger
	Metrics prometheus.Registerer // may be nil
}

// Journal is safe for concurrent use.
type Journal struct {
	*Store
	options   Options
	metrics   metrics
	players   playerCache
	files     *fileWriter
	finalizer *groupcommit.Committer[finalizeRequest]

	stop    context.CancelFunc
	workers sync.WaitGroup
}

// Open imports the hands that exist only as files, and starts the journal's goroutines.
func Open(ctx context.Context, options Options) (*Journal, error) {
	if options.GetDiskUsage == nil {
		options.GetDiskUsage = disk.Usage
	}
	j := &Journal{Store: NewStore(options.DB), options: options, metrics: newMetrics(options.Metrics)}
	if err := j.importFiles(ctx); err != nil {
		return nil, fmt.Errorf("import the hands in %s: %w", options.Dir, err)
	}
	j.files = newFileWriter(j.Store, options, j.metrics)
	ctx, j.stop = context.WithCancel(context.WithoutCancel(ctx))
	j.finalizer = groupcommit.Start(groupcommit.Options[finalizeRequest]{
		Commit: func(requests []finalizeRequest) error { return j.finalizeBatch(ctx, requests) }, DiscardOnClose: true,
	})
	j.workers.Go(func() { j.files.processQueue(ctx) })
	j.workers.Go(func() { j.runRetention(ctx) })
	return j, nil
}

// Close writes the queued files and stops the journal. Unfinished repairs and finalizations restart when their rooms are recovered.
func (j *Journal) Close() error {
	j.stop()
	j.workers.Wait()
	return j.finalizer.Close()
}

// RepairFiles schedules a rewrite of the missing and incomplete files of roomID. It does not block.
func (j *Journal) RepairFiles(roomID string) { j.files.enqueueRepair(roomID) }

// Verify replays a hand, and compares the result with its content hash and with its files, if they exist.
func (j *Journal) Verify(ctx context.Context, entry Entry) (audit.VerificationResult, error) {
	if entry.IsVoid {
		return audit.NewVoidResult(), nil
	}
	_, recordErr := j.ReadFiles(ctx, entry)
	if recordErr != nil && !isDamaged(recordErr) {
		return audit.VerificationResult{}, recordErr
	}
	// A hand that awaits repair is checked without its files, which a crash may have left incomplete.
	if recordErr != nil || j.files.flushHand(ctx, entry) {
		files, err := ReadDirectory(buildHandPath(j.options.Dir, entry))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return audit.VerificationResult{}, err
		}
		if err == nil {
			if result := audit.Verify(files, entry.GetContentHash()); !result.OK {
				return result, nil
			}
		}
	}
	if recordErr != nil {
		return audit.VerificationResult{Seq: new(0), Field: "record", Problem: "is missing or does not match the content hash"}, nil //nolint:nilerr // the result reports it
	}
	return audit.VerificationResult{OK: true}, nil
}

func logConflict(log *zerolog.Logger, entry Entry, location string) {
	log.Error().Str("event", "journal.conflict").Str("roomId", entry.RoomID).Str("handId", entry.GetHandID()).
		Msg("a different hand with this id exists in " + location + ", and was not overwritten")
}
