package main

import (
	"fmt"
	"os"
	"sync"

	"felt/protocol/arena"
	"felt/protocol/phh"
	"felt/sandbox"
)

// phhWriter writes whole matches to a .phhs file. expectRuns and close accept a nil receiver.
type phhWriter struct {
	mutex                 sync.Mutex
	file                  *os.File
	buffer                []byte
	matchCount, handCount int

	// The remaining fields order the runs of an evaluation, so that the file does not depend on the number of cores.
	randomSource  arena.RandomSource
	matchesPerRun int
	nextRunIndex  int
	pendingRuns   map[arena.RandomSource][][]phh.Record
}

func createPHHWriter(path string) (*phhWriter, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, fmt.Errorf("--phh: %w", err)
	}
	return &phhWriter{file: file, pendingRuns: map[arena.RandomSource][][]phh.Record{}}, nil
}

// expectRuns must precede the evaluation of request, whose Seed must be set.
func (w *phhWriter) expectRuns(request sandbox.EvaluationRequest) {
	if w == nil {
		return
	}
	w.randomSource, w.matchesPerRun, w.nextRunIndex = arena.NewRandomSource(request.Seed), 2, 0
	if request.Baseline != nil {
		w.matchesPerRun = 4
	}
}

// recordMatch is sandbox.Options.RecordMatch.
func (w *phhWriter) recordMatch(deals arena.RandomSource, hands []phh.Record) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.matchesPerRun == 0 {
		return w.writeMatch(hands)
	}
	w.pendingRuns[deals] = append(w.pendingRuns[deals], hands)
	for ; ; w.nextRunIndex++ {
		nextDeals := w.randomSource.DeriveRun(w.nextRunIndex)
		matches := w.pendingRuns[nextDeals]
		if len(matches) < w.matchesPerRun {
			return nil
		}
		delete(w.pendingRuns, nextDeals)
		for _, match := range matches {
			if err := w.writeMatch(match); err != nil {
				return err
			}
		}
	}
}

func (w *phhWriter) writeMatch(hands []phh.Record) (err error) {
	w.matchCount++
	w.buffer = w.buffer[:0]
	event := fmt.Sprintf("Felt offline match %d", w.matchCount)
	for _, hand := range hands {
		w.handCount++
		hand.Event = event
		if w.buffer, err = phh.Append(w.buffer, w.handCount, &hand); err != nil {
			return fmt.Errorf("--phh: hand %d of match %d: %w", hand.Hand, w.matchCount, err)
		}
	}
	if _, err := w.file.Write(w.buffer); err != nil {
		return fmt.Errorf("--phh: %w", err)
	}
	return nil
}

func (w *phhWriter) closeFile() error {
	if w == nil {
		return nil
	}
	return w.file.Close()
}
