package service

import (
	"context"
	"errors"

	jobs "felt/actors/arena"
	"felt/sandbox"
)

func buildCooldownKey(agent Agent) string { return "arena-cooldown:" + agent.AccountID }

// runWithCooldown starts the account's cooldown and runs job. Call it after validating the request.
// If job is rejected with an *Error, it releases the cooldown. With shouldWait, it first calls waitForCooldown.
func (s *Service) runWithCooldown(ctx context.Context, agent Agent, shouldWait bool, job jobs.Job) error {
	cooldown, key := s.options.Cooldown, buildCooldownKey(agent)
	if cooldown == 0 {
		return s.runJob(ctx, agent, job)
	}
	if shouldWait {
		if err := s.waitForCooldown(ctx, agent); err != nil {
			return err
		}
	}
	claimedAt := s.options.Clock.Now()
	if remaining, err := s.options.Claims.Claim(ctx, key, cooldown); err != nil {
		return err
	} else if remaining > 0 {
		return newRateLimitError("Simulation cooldown active. Try again shortly.", remaining)
	}
	err := s.runJob(ctx, agent, job)
	// After the cooldown has expired, the claim on key may belong to a later request.
	if _, isRejected := errors.AsType[*Error](err); isRejected && s.options.Clock.Since(claimedAt) < cooldown {
		return errors.Join(err, s.options.Claims.Release(context.WithoutCancel(ctx), key))
	}
	return err
}

// waitForCooldown blocks until the account's cooldown expires. It returns nil immediately if more
// than jobs.MaxWait remains, or if another request of the account is already waiting.
func (s *Service) waitForCooldown(ctx context.Context, agent Agent) error {
	remaining, err := s.options.Claims.GetClaimTTL(ctx, buildCooldownKey(agent))
	if err != nil || remaining == 0 || remaining > jobs.MaxWait {
		return err
	}
	if otherWaiterTTL, err := s.options.Claims.Claim(ctx, "arena-waiter:"+agent.AccountID, remaining); err != nil || otherWaiterTTL > 0 {
		return err
	}
	select {
	case <-s.options.Clock.After(remaining):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// runJob queues job under agent's account, and converts queue rejections and load errors to *Error.
func (s *Service) runJob(ctx context.Context, agent Agent, job jobs.Job) error {
	job.Account = agent.AccountID
	err := s.options.Queue.Run(ctx, job)
	if busyErr, ok := errors.AsType[*jobs.BusyError](err); ok {
		return newRateLimitError("The arena's queue is full. Try again shortly.", busyErr.RetryAfter)
	}
	if loadErr, ok := errors.AsType[*sandbox.LoadError](err); ok {
		rejection := newInvalidError("Nothing was played: %v.", loadErr)
		if loadErr.Role == sandbox.Opponent { // its error is private to its owner
			return rejection.withCode("opponent_script_error")
		}
		rejection.Detail = loadErr.Cause.Error()
		return rejection.withCode("script_error")
	}
	if errors.Is(err, jobs.ErrClosed) {
		return &Error{Kind: Unavailable, Message: "The server is restarting, and nothing was recorded. Try again shortly."}
	}
	return err
}
