package arena

import (
	"context"
	"slices"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"felt/actors/arena/service"
	"felt/gateway/api"
)

const (
	// budgetBytes is the budget of each limiter.
	budgetBytes = 64 << 20
	// fixedReservationBytes covers every response that contains no source code and no replay.
	fixedReservationBytes = 1 << 20
	// maxSmallReservationBytes is above the reservation for any usual replay or page of versions.
	maxSmallReservationBytes = 4 << 20
	// maxUnreservedBodyBytes is the largest request body that needs no reservation.
	maxUnreservedBodyBytes = 64 << 10
	// bodyExpansionFactor covers a request body, its generic decoding for validation, and its typed decoding.
	bodyExpansionFactor = 3
)

// variableSizeOperations lists the operations whose service method reserves the memory for its response.
var variableSizeOperations = []string{"getAgentContext", "listOwnVersions", "getMatch", "simulate"}

// memoryLimiters bounds the memory of concurrent arena requests. Large responses and large request
// bodies have budgets of their own, so that a slow client with one of them cannot delay usual requests.
type memoryLimiters struct {
	smallResponses, largeResponses, largeBodies *api.MemoryLimiter
}

func newMemoryLimiters() memoryLimiters {
	return memoryLimiters{api.NewMemoryLimiter(budgetBytes), api.NewMemoryLimiter(budgetBytes), api.NewMemoryLimiter(budgetBytes)}
}

// limitMemory adds the reservations that operation needs. Apply it after api.NewGuard.
func (h *handlers) limitMemory(operation huma.Operation) huma.Operation {
	isJob := operation.MaxBodyBytes > maxUnreservedBodyBytes
	if isJob {
		operation.Middlewares = append(operation.Middlewares, h.reserveBody)
	}
	if slices.Contains(variableSizeOperations, operation.OperationID) {
		operation.Middlewares = append(operation.Middlewares, h.provideReserver)
	} else if !isJob { // a job can wait for minutes, and the job queue bounds their number
		operation = h.memory.smallResponses.LimitOperation(operation, fixedReservationBytes)
	}
	return operation
}

func (h *handlers) reserveBody(ctx huma.Context, next func(huma.Context)) {
	r, w := humago.Unwrap(ctx)
	bodyBytes := min(r.ContentLength, ctx.Operation().MaxBodyBytes)
	if bodyBytes < 0 { // chunked encoding
		bodyBytes = ctx.Operation().MaxBodyBytes
	}
	if bodyBytes > maxUnreservedBodyBytes {
		release, err := h.memory.largeBodies.Reserve(ctx.Context(), bodyExpansionFactor*bodyBytes)
		if err != nil {
			h.api.WriteError(w, err)
			return
		}
		defer release()
	}
	next(ctx)
}

// provideReserver lets the service make one reservation, which is held until the response has been written.
func (h *handlers) provideReserver(ctx huma.Context, next func(huma.Context)) {
	var release func()
	defer func() {
		if release != nil {
			release()
		}
	}()
	next(huma.WithContext(ctx, service.WithMemoryReserver(ctx.Context(), func(waitCtx context.Context, byteCount int64) (err error) {
		limiter := h.memory.smallResponses
		if byteCount > maxSmallReservationBytes {
			limiter = h.memory.largeResponses
		}
		release, err = limiter.Reserve(waitCtx, byteCount)
		api.ExtendWriteDeadline(ctx)
		return err
	})))
}
