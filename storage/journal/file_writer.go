package journal

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"felt/storage/notify"
)

const (
	// At most maxQueuedHands, of at most maxQueuedHandBytes each, wait with their rendered files. Others are rendered again from their records.
	maxQueuedHands     = 256
	maxQueuedHandBytes = 256 << 10
	// writeCooldown follows each pass, so that a busy server writes several hands per wakeup.
	writeCooldown = 20 * time.Millisecond
	// retryInterval is the period of the disk space check, and the delay after a failed write.
	retryInterval = time.Second
	// repairsPerPass limits the hands that one room renders from their records before other rooms are served.
	repairsPerPass = 64
)

var errDiskLow = errors.New("disk space is low")

// fileWriter writes the derived files. Neither a failure nor a backlog delays a table, because any hand can be rendered again from its record.
type fileWriter struct {
	store      *Store
	options    Options
	metrics    metrics
	disk       *diskMonitor
	failureLog zerolog.Logger
	hasWork    notify.Signal

	// writeMu serializes writes. It is acquired before mu.
	writeMu sync.Mutex

	mu          sync.Mutex
	rooms       map[string]*roomBacklog
	queuedCount int
}

// roomBacklog is the outstanding work of one room.
type roomBacklog struct {
	hands []*preparedHand
	// repairFrom is the first hand whose files must be compared with its record, or noRepair.
	repairFrom int
}

const noRepair = math.MaxInt

func newFileWriter(store *Store, options Options, metrics metrics) *fileWriter {
	return &fileWriter{
		store: store, options: options, metrics: metrics, disk: &diskMonitor{options: options, gauge: metrics.filesStopped},
		failureLog: options.Log.Sample(&zerolog.BurstSampler{Burst: 1, Period: time.Minute}), hasWork: notify.New(), rooms: map[string]*roomBacklog{},
	}
}

// updateBacklog runs update with w.mu held, and removes the backlog of roomID if it is then empty.
func (w *fileWriter) updateBacklog(roomID string, update func(*roomBacklog)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	backlog := w.rooms[roomID]
	if backlog == nil {
		backlog = &roomBacklog{repairFrom: noRepair}
		w.rooms[roomID] = backlog
	}
	w.queuedCount -= len(backlog.hands)
	update(backlog)
	w.queuedCount += len(backlog.hands)
	if len(backlog.hands) == 0 && backlog.repairFrom == noRepair {
		delete(w.rooms, roomID)
	}
	w.metrics.backlog.Set(float64(len(w.rooms)))
}

func (w *fileWriter) enqueueHand(hand *preparedHand) {
	if !w.options.WritesFiles {
		hand.releaseBuffers()
		return
	}
	w.updateBacklog(hand.RoomID, func(backlog *roomBacklog) {
		if w.queuedCount+len(backlog.hands) < maxQueuedHands && hand.FileBytes <= maxQueuedHandBytes {
			backlog.hands = append(backlog.hands, hand)
		} else {
			backlog.repairFrom = min(backlog.repairFrom, hand.Number)
			hand.releaseBuffers()
		}
	})
	w.hasWork.Notify()
}

func (w *fileWriter) enqueueRepair(roomID string) {
	if w.options.WritesFiles {
		w.updateBacklog(roomID, func(backlog *roomBacklog) { backlog.repairFrom = 1 })
		w.hasWork.Notify()
	}
}

func (w *fileWriter) processQueue(ctx context.Context) {
	if !w.options.WritesFiles {
		return
	}
	ticker := time.NewTicker(retryInterval)
	defer ticker.Stop()
	defer w.writeAllRooms(ctx) // with ctx cancelled, it writes only the queued hands
	for {
		wakeup, cooldown := w.hasWork, writeCooldown
		if hasRepairs, isFailing := w.writeAllRooms(ctx); isFailing {
			wakeup = nil
		} else if hasRepairs {
			cooldown = 0
			w.hasWork.Notify()
		}
		time.Sleep(cooldown)
		select {
		case <-ctx.Done():
			return
		case <-wakeup:
		case <-ticker.C:
		}
	}
}

// writeAllRooms makes one pass over the backlog.
func (w *fileWriter) writeAllRooms(ctx context.Context) (hasRepairs, isFailing bool) {
	if w.disk.checkIsLow() {
		return false, true
	}
	w.mu.Lock()
	roomIDs := slices.Collect(maps.Keys(w.rooms))
	w.mu.Unlock()
	for _, roomID := range roomIDs {
		repairFrom, err := w.writeRoom(ctx, roomID)
		hasRepairs, isFailing = hasRepairs || repairFrom != noRepair, isFailing || err != nil
	}
	return hasRepairs, isFailing
}

// writeRoom writes a room's queued hands and repairs up to repairsPerPass. It returns the first hand that remains to be repaired.
func (w *fileWriter) writeRoom(ctx context.Context, roomID string) (repairFrom int, err error) {
	w.writeMu.Lock()
	defer w.writeMu.Unlock()
	var hands []*preparedHand
	w.updateBacklog(roomID, func(backlog *roomBacklog) {
		hands, repairFrom, *backlog = backlog.hands, backlog.repairFrom, roomBacklog{repairFrom: noRepair}
	})
	for _, hand := range hands {
		if err == nil {
			err = w.writeHand(hand.Entry, hand.files)
		}
		if hand.releaseBuffers(); err != nil {
			repairFrom = min(repairFrom, hand.Number)
		}
	}
	if err == nil && repairFrom != noRepair {
		repairFrom, err = w.repairHands(ctx, roomID, repairFrom)
	}
	w.updateBacklog(roomID, func(backlog *roomBacklog) { backlog.repairFrom = min(backlog.repairFrom, repairFrom) })
	if err != nil && ctx.Err() == nil && !errors.Is(err, errDiskLow) {
		w.metrics.failures.Inc()
		w.failureLog.Error().Str("event", "journal.write_failed").Str("roomId", roomID).Err(err).Msg("writing audit files failed and will be retried; the hands are stored")
	}
	return repairFrom, err
}

func (w *fileWriter) repairHands(ctx context.Context, roomID string, first int) (next int, err error) {
	next, count := first, 0
	for entry, err := range w.store.IterateEntries(ctx, Query{RoomID: roomID, After: first - 1}) {
		if err != nil || count == repairsPerPass {
			return next, err
		}
		files, err := w.store.readNamedFiles(ctx, entry)
		if err == nil {
			err = w.writeHand(entry, files)
		}
		if err != nil && !isDamaged(err) && !errors.Is(err, ErrNoHand) {
			return next, err
		}
		next, count = entry.Number+1, count+1
	}
	return noRepair, nil
}

func (w *fileWriter) writeHand(entry Entry, files []namedFile) error {
	if w.disk.checkIsLow() {
		return errDiskLow
	}
	err := writeDirectory(buildHandPath(w.options.Dir, entry), files)
	if errors.Is(err, errDifferentFiles) {
		logConflict(&w.options.Log, entry, "JOURNAL_DIR")
		return nil
	}
	return err
}

// flushRoom writes the backlog of roomID, up to and including lastNumber.
func (w *fileWriter) flushRoom(ctx context.Context, roomID string, lastNumber int) error {
	for {
		if repairFrom, err := w.writeRoom(ctx, roomID); err != nil || repairFrom > lastNumber {
			return err
		}
	}
}

// flushHand reports whether the files of entry are up to date.
func (w *fileWriter) flushHand(ctx context.Context, entry Entry) bool {
	if w.flushRoom(ctx, entry.RoomID, entry.Number) == nil {
		return true
	}
	isUpToDate := false
	w.updateBacklog(entry.RoomID, func(backlog *roomBacklog) { isUpToDate = entry.Number < backlog.repairFrom })
	return isUpToDate
}

// discardRoom drops the backlog of roomID.
func (w *fileWriter) discardRoom(roomID string) {
	w.writeMu.Lock()
	defer w.writeMu.Unlock()
	w.updateBacklog(roomID, func(backlog *roomBacklog) { *backlog = roomBacklog{repairFrom: noRepair} })
}
