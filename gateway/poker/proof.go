package poker

import (
	"context"
	"errors"
	"net/http"

	"felt/gateway/api"
	"felt/protocol/fairdeal"
	"felt/protocol/table"
	"felt/storage/journal"
)

var errNotVerifiable error = api.Errorf(http.StatusConflict, "This hand has no proof: it was dealt before the server had the verifiable deal.").
	WithCode("hand_not_verifiable")

// getProof differs from findHand in also admitting a user who was seated and not dealt in, which only the hand's log records.
func (s *handService) getProof(ctx context.Context, in *handInput) (*api.Response[*fairdeal.Proof], error) {
	entry, err := s.journal.Find(ctx, in.HandID)
	if err != nil {
		return nil, toAPIError(err)
	}
	var proof *fairdeal.Proof
	err = s.runWithinBudget(ctx, entry, func() (err error) {
		proof, err = s.buildProof(ctx, entry)
		return err
	})
	reader := getReader(ctx)
	switch isParticipant := reader.Admin || entry.HasPlayer(reader.UserID); {
	case errors.Is(err, table.ErrNotAtTable), !isParticipant && (errors.Is(err, errVoid) || errors.Is(err, errDamaged)):
		return nil, errNotDealtIn
	case errors.Is(err, table.ErrNotVerifiable):
		return nil, errNotVerifiable
	case err != nil:
		return nil, err
	}
	return api.Respond(proof)
}

func (s *handService) buildProof(ctx context.Context, entry journal.Entry) (*fairdeal.Proof, error) {
	if entry.IsVoid {
		return nil, errVoid
	}
	log, err := s.journal.ReadLog(ctx, entry)
	if err != nil {
		return nil, err
	}
	disclosures, err := s.journal.ReadDisclosures(ctx, entry)
	if err != nil {
		return nil, err
	}
	reader := getReader(ctx)
	return table.BuildProof(log, disclosures, reader.UserID, reader.Admin)
}
