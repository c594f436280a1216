package service

import (
	"cmp"
	"context"
	"time"

	"felt/storage/arenadb"
	"felt/storage/ratelimit"
)

// ConsumeLimitFunc consumes one token from key's bucket of the limit called name.
// It returns 0 on success, or the delay until a token is available.
type ConsumeLimitFunc func(ctx context.Context, name string, rule ratelimit.Rule, key string) (retryAfter time.Duration, err error)

// RateLimit is a per-account rate limit and its rejection message.
type RateLimit struct {
	Name    string
	Rule    ratelimit.Rule
	Message string
}

// The rate limits.
var (
	// RequestLimit applies to every request of an Agent, so that lists and replays cannot starve live tables of CPU.
	RequestLimit = RateLimit{"arena-request", ratelimit.Rule{Count: 1200, Per: time.Minute}, "Too many requests. Try again shortly."}
	// PublishLimit also counts code that fails to load, because checking it costs the same.
	PublishLimit = RateLimit{"arena-publish", ratelimit.Rule{Count: 60, Per: time.Hour},
		"This account is publishing too often. Try candidates with simulate or evaluate, which take code directly."}
	editLimit = RateLimit{"arena-edit", ratelimit.Rule{Count: 120, Per: 10 * time.Minute}, "Too many changes to your players. Try again shortly."}
)

func (s *Service) consumeLimit(ctx context.Context, limit RateLimit, key string) error {
	retryAfter, err := s.options.ConsumeLimit(ctx, limit.Name, limit.Rule, key)
	if retryAfter > 0 {
		return newRateLimitError(limit.Message, retryAfter)
	}
	return err
}

// Maximum lengths of request fields, in characters.
const (
	maxPlayerNameChars  = 40
	maxSignatureChars   = 140
	maxSubmittedByChars = 100
	maxNotesChars       = 4000
	maxSeedChars        = 200
	maxQueryChars       = 200
)

const maxOffset = 100_000

// PageSize is the default and the maximum row count of a list.
type PageSize struct{ Default, Max int }

// The page size of each list.
var (
	MatchPageSize       = PageSize{10, 50}
	VersionPageSize     = PageSize{20, 50}
	LeaderboardPageSize = PageSize{30, 100}
	SearchPageSize      = PageSize{12, 50}
)

// Page selects a range of a list. A Limit of 0 means the list's default, and one above its maximum means the maximum.
type Page struct{ Limit, Offset int }

func (size PageSize) resolvePage(page Page) (arenadb.Page, error) {
	if page.Limit < 0 || page.Offset < 0 || page.Offset > maxOffset {
		return arenadb.Page{}, newInvalidError("limit must be positive and offset from 0 to %d, not %d and %d.", maxOffset, page.Limit, page.Offset)
	}
	return arenadb.Page{Limit: min(cmp.Or(page.Limit, size.Default), size.Max), Offset: page.Offset}, nil
}
