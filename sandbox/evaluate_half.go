package sandbox

import (
	"cmp"
	"fmt"
	"runtime"
	"time"

	"felt/protocol/aivat"
	"felt/protocol/arena"
	"felt/protocol/report"
)

// halfObserver collects what an evaluation needs from the hands of one match, for the strategy in seat.
type halfObserver struct {
	seat         int
	randomSource arena.RandomSource
	// keepsHands enables hands, and estimator, if not nil, enables the fields after hands.
	keepsHands bool
	estimator  *aivat.Estimator

	hands              []report.Hand
	estimatedBigBlinds float64
	estimatorCPU       time.Duration
	err                error
}

func (o *halfObserver) observeHand(hand *arena.FinishedHand) {
	if o.keepsHands {
		o.hands = append(o.hands, hand.BuildReportHand(o.seat))
	}
	if o.estimator == nil {
		return
	}
	runtime.LockOSThread() // readThreadCPUTime requires it.
	defer runtime.UnlockOSThread()
	start := readThreadCPUTime()
	bigBlinds, err := o.estimator.EstimateBigBlinds(
		&aivat.Hand{Seat: o.seat, Setup: hand.Setup, Deck: hand.Deck, Moves: hand.Moves}, o.randomSource.DeriveEstimatorSeed(hand.N))
	if err != nil {
		o.err = cmp.Or(o.err, fmt.Errorf("estimating hand %d with AIVAT: %w", hand.N, err))
	}
	o.estimatedBigBlinds += bigBlinds
	o.estimatorCPU += readThreadCPUTime() - start
}
