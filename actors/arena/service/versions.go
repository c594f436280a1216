package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	jobs "felt/actors/arena"
	"felt/protocol/arena"
	"felt/storage/arenadb"
)

// PublishRequest is the input of Publish.
type PublishRequest struct {
	Code        string `json:"code" doc:"JavaScript that defines onTurn, at most 256 KB."`
	SubmittedBy string `json:"submittedBy" doc:"Who wrote it, such as a model's name. Public; 1 to 100 characters."`
	Notes       string `json:"notes,omitempty" maxLength:"4000" doc:"What changed. Private."`
}

// Published is the player with its new live version.
type Published struct {
	Player  Player `json:"player"`
	Version int    `json:"version"`
}

// Publish checks that request.Code loads, and stores it as the live version of agent's player.
func (s *Service) Publish(ctx context.Context, agent Agent, request PublishRequest) (Published, error) {
	author, authorErr := normalizeName("submittedBy", request.SubmittedBy, maxSubmittedByChars)
	strategy, codeErr := s.loadOwnStrategy(ctx, agent.player, &request.Code, 0)
	if err := cmp.Or(authorErr, codeErr, checkLength("notes", request.Notes, maxNotesChars)); err != nil {
		return Published{}, err
	}
	if err := s.consumeLimit(ctx, PublishLimit, agent.AccountID); err != nil {
		return Published{}, err
	}
	var player arenadb.Player
	// The job also stores the version, so that versions are numbered in request order.
	err := s.runJob(ctx, agent, jobs.Job{Work: func(ctx context.Context) (err error) {
		if err := s.options.Pool.Check(ctx, strategy); err != nil {
			return err
		}
		notes := strings.ReplaceAll(request.Notes, "\x00", "") // PostgreSQL's TEXT cannot store NUL
		player, err = s.options.Store.Publish(ctx, agent.player.ID, arenadb.Submission{Code: request.Code, SubmittedBy: author, Notes: notes})
		return err
	}})
	if scriptErr, ok := errors.AsType[*arena.ScriptError](err); ok {
		message := fmt.Sprintf("code does not load: %s.", strings.TrimSuffix(scriptErr.Error(), "."))
		err = &Error{Kind: InvalidRequest, Message: message, Code: "script_error", Detail: scriptErr.Error(), Line: scriptErr.Line, Column: scriptErr.Column}
	} else if errors.Is(err, arenadb.ErrQuotaExceeded) {
		err = newInvalidError("This account's versions would exceed its quota of %d MB. Delete old ones with DELETE /api/agent/player/versions/{version}.", arenadb.VersionQuotaBytes>>20).
			withCode("version_quota_exceeded").withLimit(arenadb.VersionQuotaBytes >> 20)
	}
	return Published{agent.buildPlayer(player), player.CodeVersion}, err
}

// VersionList is a page of a player's own versions.
type VersionList struct {
	Versions []Version `json:"versions"`
	HasMore  bool      `json:"hasMore"`
}

// ListVersions lists the versions of agent's player with their code, newest first.
func (s *Service) ListVersions(ctx context.Context, agent Agent, page Page) (VersionList, error) {
	rowRange, err := VersionPageSize.resolvePage(page)
	if err != nil {
		return VersionList{}, err
	}
	jsonBytes, err := s.options.Store.EstimateVersionBytes(ctx, agent.player, rowRange)
	if err == nil {
		err = reserveResponse(ctx, jsonBytes)
	}
	if err != nil {
		return VersionList{}, err
	}
	versions, hasMore, err := s.options.Store.ListVersions(ctx, agent.player, rowRange)
	return VersionList{mapSlice(versions, func(v arenadb.Version) Version { return Version{buildPublicVersion(v), v.Notes, v.Code} }), hasMore}, err
}

// DeletedVersion is the result of DeleteVersion.
type DeletedVersion struct {
	Version int `json:"version"`
}

// DeleteVersion deletes a version of agent's player other than the live one, to free quota.
func (s *Service) DeleteVersion(ctx context.Context, agent Agent, version int) (DeletedVersion, error) {
	if version == agent.player.CodeVersion && version > 0 {
		return DeletedVersion{}, newInvalidError("version %d is live, so it cannot be deleted.", version)
	}
	return DeletedVersion{version}, mapNotFound(s.options.Store.DeleteVersion(ctx, agent.player, version), "version_not_found", "version %d does not exist.", version)
}
