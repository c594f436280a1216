package poker

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"felt/protocol/pasthand"
	"felt/protocol/pokerstars"
	"felt/storage/journal"
)

func (s *handService) downloadPokerStars(ctx context.Context, in *roomDownloadInput) (*huma.StreamResponse, error) {
	return s.startDownload(ctx, in, historyFormat{extension: ".txt", appendHand: s.appendPokerStarsHand})
}

func (s *handService) appendPokerStarsHand(ctx context.Context, text []byte, entry journal.Entry) ([]byte, error) {
	if entry.IsVoid {
		return text, errVoid
	}
	err := s.runWithinBudget(ctx, entry, func() error {
		log, err := s.journal.ReadLog(ctx, entry)
		if err != nil {
			return err
		}
		hand, err := pasthand.Replay(log, getReader(ctx))
		if err == nil {
			text = pokerstars.Append(text, hand)
		}
		return err
	})
	return text, err
}
