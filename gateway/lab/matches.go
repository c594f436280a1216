package lab

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/rs/zerolog"

	"felt/gateway/api"
	"felt/protocol/lab"
	"felt/protocol/phh"
	"felt/storage/labdb"
	"felt/storage/ratelimit"
)

const (
	// downloadPageSize is the number of hands per query of a download. A slow client holds no database connection.
	downloadPageSize = 250
)

var downloadLimit = api.CallerLimit{
	Name: "lab-download", Message: "Too many downloads. Try again shortly.",
	PerUser: ratelimit.Rule{Count: 60, Per: 10 * time.Minute}, PerAddress: ratelimit.Rule{Count: 3 * api.UsersPerAddress, Per: time.Hour},
}

func (s *service) registerMatchRoutes() {
	registerPublicOperation(s, newReadOperation(s.readLimiter, matchListBytes, "/matches", "listLabMatches", "List matches, newest first"), s.listMatches)
	registerPublicOperation(s, newReadOperation(s.readLimiter, defaultReadBytes, "/matches/{id}", "getLabMatch", "Get a match and its result"), s.getMatch)
	registerPublicOperation(s, describeResponse[lab.PlayedHandPage](s,
		newReadOperation(s.readLimiter, defaultReadBytes, "/matches/{id}/hands", "listLabHands", "List a match's finished hands")), s.listHands)
	registerPublicOperation(s, newReadOperation(s.downloadLimiter, downloadBytes, "/matches/{id}/phh", "downloadLabHands", "Download a match's finished hands as PHH"), s.downloadHands)
}

func (s *service) buildReport(match *labdb.Match) lab.MatchReport {
	if match.Ending != "" {
		return match.BuildReport(false)
	}
	status, err := s.FindTable(match.TableID)
	return match.BuildReport(err == nil && !status.IsReady())
}

// findMatch returns a match whose totals include every hand result that has been sent.
func (s *service) findMatch(ctx context.Context, matchID string) (*labdb.Match, error) {
	match, err := s.Store.FindMatch(ctx, matchID)
	if err != nil || match.Ending != "" {
		return match, err
	}
	if s.Flush() != nil {
		return match, nil // storage is failing; the stored totals are stale but consistent
	}
	return s.Store.FindMatch(ctx, matchID)
}

func (s *service) listMatches(ctx context.Context, in *struct {
	BotID   string `query:"botId"`
	TableID string `query:"tableId"`
	Cursor  int64  `query:"cursor" minimum:"0" doc:"The nextCursor of the page before."`
	Limit   int    `query:"limit" minimum:"1" maximum:"100" default:"20"`
}) (*api.Response[lab.ReportPage], error) {
	matches, err := s.Store.ListMatches(ctx, labdb.MatchFilter{BotID: in.BotID, TableID: in.TableID, BeforeSerial: in.Cursor}, in.Limit+1)
	if err != nil {
		return nil, err
	}
	page := lab.ReportPage{Matches: []lab.MatchReport{}}
	if len(matches) > in.Limit {
		matches = matches[:in.Limit]
		page.NextCursor = new(strconv.FormatInt(matches[in.Limit-1].Serial, 10))
	}
	for i := range matches {
		page.Matches = append(page.Matches, s.buildReport(&matches[i]))
	}
	return api.Respond(page)
}

// findMatchWithHands returns a match whose hands are still stored, and the seat whose cards accountID may see.
func (s *service) findMatchWithHands(ctx context.Context, matchID, accountID string) (match *labdb.Match, ownSeat int, err error) {
	if match, err = s.findMatch(ctx, matchID); err != nil {
		return nil, 0, err
	} else if !match.HandsKept {
		return nil, 0, api.Errorf(http.StatusGone, "This match's hands are no longer kept. Its result is.")
	}
	return match, match.FindSeat(accountID), nil
}

func (s *service) listHands(ctx context.Context, in *struct {
	IDPath
	Cursor int `query:"cursor" minimum:"0" maximum:"100000" doc:"Begin after the hand with this number."`
	Limit  int `query:"limit" minimum:"1" maximum:"500" default:"50"`
}) (*huma.StreamResponse, error) {
	accountID, err := s.findCallerID(ctx)
	if err != nil {
		return nil, err
	}
	match, ownSeat, err := s.findMatchWithHands(ctx, in.ID, accountID)
	if err != nil {
		return nil, err
	}
	hands, err := s.Store.ListHands(ctx, match, in.Cursor, in.Limit+1)
	if err != nil {
		return nil, err
	}
	page := lab.PlayedHandPage{Hands: []lab.PlayedHand{}}
	if len(hands) > in.Limit {
		hands = hands[:in.Limit]
		page.NextCursor = new(strconv.Itoa(hands[in.Limit-1].Number))
	}
	var viewer lab.Viewer
	return streamList(page, len(hands), func(i int) any { return viewer.BuildPlayedHand(hands[i].DecodeRecord(), ownSeat) }), nil
}

func (s *service) downloadHands(ctx context.Context, in *IDPath) (*huma.StreamResponse, error) {
	accountID, err := s.findCallerID(ctx)
	if err != nil {
		return nil, err
	}
	if err := s.api.ConsumeCallerLimit(api.GetRequest(ctx), downloadLimit, accountID); err != nil {
		return nil, err
	}
	match, ownSeat, err := s.findMatchWithHands(ctx, in.ID, accountID)
	if err != nil {
		return nil, err
	} else if match.Totals.Rate.Hands == 0 {
		return nil, api.Errorf(http.StatusNotFound, "This match has no finished hands.").WithCode("no_finished_hands")
	}
	return &huma.StreamResponse{Body: func(out huma.Context) {
		out.SetHeader("Content-Type", "text/plain; charset=utf-8")
		out.SetHeader("Content-Disposition", `attachment; filename="`+match.ID+`.phhs"`)
		if err := s.writeHands(ctx, out, match, ownSeat); err != nil {
			if ctx.Err() == nil {
				zerolog.Ctx(ctx).Error().Err(err).Str("matchId", match.ID).Msg("lab download failed")
			}
			panic(http.ErrAbortHandler) // lets the client detect that the response is truncated
		}
	}}, nil
}

// writeHands writes match's hands as PHH. It aborts the handler if the client disconnects.
func (s *service) writeHands(ctx context.Context, out huma.Context, match *labdb.Match, ownSeat int) error {
	var text []byte
	for afterNumber := 0; afterNumber < match.Totals.Rate.Hands; afterNumber += downloadPageSize {
		hands, err := s.Store.ListHands(ctx, match, afterNumber, downloadPageSize)
		if err != nil || len(hands) == 0 {
			return cmp.Or(err, labdb.ErrNoMatch) // with no error, retention deleted the hands during the download
		}
		api.ExtendWriteDeadline(out)
		for i, hand := range hands {
			if text, err = phh.Append(text, hand.Number, hand.DecodeRecord().BuildPHHRecord(&match.Match, ownSeat)); err != nil {
				return err
			}
			if len(text) < streamBufferBytes && i < len(hands)-1 {
				continue
			}
			if _, err := out.BodyWriter().Write(text); err != nil {
				panic(http.ErrAbortHandler)
			}
			text = text[:0]
		}
	}
	return nil
}
