package poker

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/rs/zerolog"

	"felt/gateway/api"
	"felt/protocol/audit"
	"felt/protocol/rooms"
	"felt/storage/journal"
)

const (
	maxHandsPerPage = 100
	// MaxDownloaded is the maximum number of hands in one room's file: weeks of continuous play.
	MaxDownloaded = 100_000
)

// PastHandPage is a page of a room's hands, newest first.
type PastHandPage struct {
	Hands []PastHand `json:"hands"`
	// NextCursor is null on the last page.
	NextCursor *string `json:"nextCursor"`
}

// buildQuery selects the hands numbered below before that the caller may read, newest first. For an admin, idOrCode may be a room code.
func (s *handService) buildQuery(ctx context.Context, idOrCode string, before int) (journal.Query, error) {
	reader, code := getReader(ctx), rooms.NormalizeRoomCode(idOrCode)
	query := journal.Query{RoomID: idOrCode, UserID: reader.UserID, Before: before, NewestFirst: true}
	if !reader.Admin || len(code) != rooms.CodeLength {
		return query, nil
	}
	roomIDs, err := s.journal.FindRoomIDs(ctx, code)
	if len(roomIDs) > 1 {
		return query, api.Errorf(http.StatusConflict, "%d rooms have had the code %s. Use one of their ids: %s.", len(roomIDs), code, strings.Join(roomIDs, ", ")).
			WithCode("ambiguous_room_code").WithDetail(strings.Join(roomIDs, ", "))
	} else if len(roomIDs) == 1 {
		query.RoomID = roomIDs[0]
	}
	return query, err
}

func (s *handService) listHands(ctx context.Context, in *struct {
	RoomID string `path:"roomId" doc:"An admin may give the room's code instead."`
	Cursor int    `query:"cursor" minimum:"0" doc:"The nextCursor of the page before."`
	Limit  int    `query:"limit" minimum:"1" default:"20" doc:"At most 100 are given."`
},
) (*api.Response[PastHandPage], error) {
	query, err := s.buildQuery(ctx, in.RoomID, in.Cursor)
	if err != nil {
		return nil, err
	}
	page, limit := PastHandPage{Hands: []PastHand{}}, min(in.Limit, maxHandsPerPage)
	for entry, err := range s.journal.IterateEntries(ctx, query) {
		if err != nil {
			return nil, err
		} else if len(page.Hands) == limit {
			page.NextCursor = new(strconv.Itoa(page.Hands[limit-1].HandNumber))
			break
		}
		hand, err := s.buildPastHand(ctx, entry)
		if hand.Damaged = errors.Is(err, errDamaged); err == nil || hand.Damaged {
			page.Hands = append(page.Hands, hand)
		} else if !errors.Is(err, errNoHand) { // retention may delete a hand during the request
			return nil, err
		}
	}
	return api.Respond(page)
}

func (s *handService) appendHistory(ctx context.Context, text []byte, entry journal.Entry, tableNumber int) ([]byte, error) {
	err := s.readReport(ctx, entry, func(report *audit.HandReport, files audit.Files) (err error) {
		text, err = report.AppendPHH(text, files, tableNumber)
		return err
	})
	return text, err
}

// setDownloadHeaders does not escape fileName, which must be built from a stored id.
func setDownloadHeaders(out huma.Context, fileName string) {
	out.SetHeader("Content-Type", "text/plain; charset=utf-8")
	out.SetHeader("Content-Disposition", `attachment; filename="`+fileName+`"`)
}

func (s *handService) downloadHand(ctx context.Context, in *handInput) (*huma.StreamResponse, error) {
	entry, err := s.findHand(ctx, in.HandID)
	if err != nil {
		return nil, err
	}
	text, err := s.appendHistory(ctx, nil, entry, 0)
	if err != nil {
		return nil, err
	}
	return &huma.StreamResponse{Body: func(out huma.Context) {
		setDownloadHeaders(out, entry.GetHandID()+".phh")
		_, _ = out.BodyWriter().Write(text) // the client may have disconnected
	}}, nil
}

type roomDownloadInput struct {
	RoomID string `path:"roomId" doc:"An admin may give the room's code instead."`
	Before int    `query:"before" minimum:"0" doc:"Only hands with a lower number."`
	Last   int    `query:"last" minimum:"0" maximum:"100000" doc:"Only this many of the newest."`
}

// historyFormat is a file format for a room's hands.
type historyFormat struct {
	extension  string
	appendHand func(ctx context.Context, text []byte, entry journal.Entry) ([]byte, error)
	// hasComments is set if a "#" line can report a hand that is omitted.
	hasComments bool
}

func (s *handService) downloadRoom(ctx context.Context, in *roomDownloadInput) (*huma.StreamResponse, error) {
	appendHand := func(ctx context.Context, text []byte, entry journal.Entry) ([]byte, error) {
		return s.appendHistory(ctx, text, entry, entry.Number)
	}
	return s.startDownload(ctx, in, historyFormat{extension: ".phhs", appendHand: appendHand, hasComments: true})
}

func (s *handService) startDownload(ctx context.Context, in *roomDownloadInput, format historyFormat) (*huma.StreamResponse, error) {
	query, err := s.buildQuery(ctx, in.RoomID, in.Before)
	if err != nil {
		return nil, err
	}
	// A first pass finds the range of hand numbers, so that the second can stream them oldest first.
	handRange, handCount := journal.Query{RoomID: query.RoomID, UserID: query.UserID}, 0
	for entry, err := range s.journal.IterateEntries(ctx, query) {
		if err != nil {
			return nil, err
		}
		handRange.After, handRange.Before = entry.Number-1, max(handRange.Before, entry.Number+1)
		if handCount++; handCount == in.Last {
			break
		} else if handCount > MaxDownloaded {
			return nil, api.Errorf(http.StatusBadRequest, "That is more than %d hands. Take them in parts, with last and before.", MaxDownloaded).
				WithCode("too_many_hands").WithLimit(MaxDownloaded)
		}
	}
	if handCount == 0 {
		return nil, api.Errorf(http.StatusNotFound, "You have no finished hands in this room.").WithCode("no_finished_hands")
	}
	return &huma.StreamResponse{Body: func(out huma.Context) { s.streamHistories(ctx, out, handRange, format) }}, nil
}

func (s *handService) streamHistories(ctx context.Context, out huma.Context, query journal.Query, format historyFormat) {
	setDownloadHeaders(out, query.RoomID+format.extension)
	var text []byte
	for entry, err := range s.journal.IterateEntries(ctx, query) {
		if err == nil {
			text, err = format.appendHand(ctx, text[:0], entry)
		}
		if errors.Is(err, errVoid) || errors.Is(err, errDamaged) || errors.Is(err, errNoHand) {
			if !format.hasComments {
				continue
			}
			text = fmt.Appendf(text[:0], "# Hand %d is left out. %v\n\n", entry.Number, err)
		} else if err != nil {
			if ctx.Err() == nil {
				zerolog.Ctx(ctx).Error().Err(err).Str("roomId", query.RoomID).Msg("a download was aborted")
			}
			panic(http.ErrAbortHandler) // so that the client cannot mistake a partial file for a complete one
		}
		api.ExtendWriteDeadline(out)
		if _, err := out.BodyWriter().Write(text); err != nil {
			return
		}
	}
}
