package service

import (
	"context"

	jobs "felt/actors/arena"
	"felt/protocol/arena"
	"felt/sandbox"
)

// EvaluateRequest is the input of Evaluate.
type EvaluateRequest struct {
	Code            *string `json:"code,omitempty" doc:"The candidate. By default the live version."`
	Version         int     `json:"version,omitempty" minimum:"1" doc:"In place of code: one of the player's versions."`
	OpponentID      string  `json:"opponentId,omitempty" doc:"A training bot's id or a player's urlId."`
	OpponentVersion int     `json:"opponentVersion,omitempty" minimum:"1" doc:"In place of opponentId: one of the player's own versions."`
	BaselineVersion int     `json:"baselineVersion,omitempty" minimum:"1" doc:"A version that plays the same deals. The answer is then the candidate's lead over it."`
	StructureID     string  `json:"structureId,omitempty" doc:"By default classic."`
	Hands           int     `json:"hands,omitempty" minimum:"1" doc:"10,000 by default, and at most 50,000. Rounded up to whole runs (a match and its mirror), and to at least two."`
	Seed            string  `json:"seed,omitempty" maxLength:"200"`
}

// Evaluate measures a strategy's win rate against an opponent. shouldWait is as in Simulate.
func (s *Service) Evaluate(ctx context.Context, agent Agent, request EvaluateRequest, shouldWait bool) (evaluation arena.Evaluation, err error) {
	setup, err := s.prepareEvaluation(ctx, agent, request)
	if err != nil {
		return evaluation, err
	}
	err = s.runWithCooldown(ctx, agent, shouldWait, jobs.Job{IsLongRunning: true, Work: func(ctx context.Context) (err error) {
		evaluation, err = s.options.Pool.Evaluate(ctx, setup)
		return err
	}})
	return evaluation, err
}

func (s *Service) prepareEvaluation(ctx context.Context, agent Agent, request EvaluateRequest) (setup sandbox.EvaluationRequest, err error) {
	switch {
	case request.Hands > arena.MaxEvaluationHands:
		return setup, newInvalidError("hands must be at most %d, not %d.", arena.MaxEvaluationHands, request.Hands)
	case request.Hands < 0:
		return setup, newInvalidError("hands must be positive, not %d.", request.Hands)
	}
	if err := checkLength("seed", request.Seed, maxSeedChars); err != nil {
		return setup, err
	}
	setup = sandbox.EvaluationRequest{Hands: request.Hands, Seed: request.Seed, Budget: arena.EvaluationBudget}
	if setup.Structure, err = findStructure(request.StructureID); err != nil {
		return setup, err
	}
	if setup.Opponent, err = s.loadEvaluationOpponent(ctx, agent, request); err != nil {
		return setup, err
	}
	if setup.Candidate, err = s.loadOwnStrategy(ctx, agent.player, request.Code, request.Version); err != nil || request.BaselineVersion == 0 {
		return setup, err
	}
	baseline, err := s.loadVersion(ctx, agent.player, request.BaselineVersion, "baselineVersion")
	setup.Baseline = &baseline
	return setup, err
}

func (s *Service) loadEvaluationOpponent(ctx context.Context, agent Agent, request EvaluateRequest) (sandbox.Strategy, error) {
	if (request.OpponentID == "") == (request.OpponentVersion == 0) {
		return sandbox.Strategy{}, newInvalidError("Send either opponentId or opponentVersion.")
	}
	if request.OpponentVersion != 0 {
		return s.loadVersion(ctx, agent.player, request.OpponentVersion, "opponentVersion")
	}
	opponent, err := s.findOpponent(ctx, agent, request.OpponentID, "opponentId")
	if err != nil {
		return sandbox.Strategy{}, err
	}
	return s.loadOpponentStrategy(ctx, opponent)
}
