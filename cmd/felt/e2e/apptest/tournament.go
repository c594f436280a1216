package apptest

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/stretchr/testify/require"
)

// Tournament sends requests about one tournament to its director's server.
type Tournament struct {
	Director *User
	// Path is the tournament's URL path.
	Path string
}

// CreateTournament creates a tournament that a new guest directs.
func (s *Server) CreateTournament(settings Message) *Tournament {
	s.T.Helper()
	director := s.CreateGuest("Director")
	response := director.Call("POST", "/api/tournaments", Message{"name": "Cup", "settings": settings})
	require.Equal(s.T, http.StatusCreated, response.Status, response.Text)
	return &Tournament{Director: director, Path: "/api/tournaments/" + response.Body.GetString("tournament.code")}
}

// SendCommandAs requires that user's command succeeds, and returns the tournament's view.
func (t *Tournament) SendCommandAs(user *User, command string, body any) Message {
	user.Server.T.Helper()
	return extractView(user.Server, user.Call("POST", t.Path+"/"+command, body))
}

// SendCommand is SendCommandAs for the director.
func (t *Tournament) SendCommand(command string, body any) Message {
	t.Director.Server.T.Helper()
	return t.SendCommandAs(t.Director, command, body)
}

// GetView returns the tournament's view.
func (t *Tournament) GetView() Message {
	t.Director.Server.T.Helper()
	return extractView(t.Director.Server, t.Director.Call("GET", t.Path, nil))
}

// WaitForView returns the first view that satisfies predicate. It retries while the tournament is unavailable.
func (t *Tournament) WaitForView(description string, predicate func(view Message) bool) (view Message) {
	s := t.Director.Server
	s.T.Helper()
	s.WaitUntil(description, func() bool {
		response := t.Director.Call("GET", t.Path, nil)
		if response.Status == http.StatusServiceUnavailable {
			return false
		}
		view = extractView(s, response)
		return predicate(view)
	})
	return view
}

// IsFinished reports whether view is of a finished tournament.
func IsFinished(view Message) bool { return view["state"] == "finished" }

// extractView requires that the stacks sum to the chips issued, and that each player has one seat at an open table.
func extractView(s *Server, response Response) Message {
	s.T.Helper()
	require.Equal(s.T, http.StatusOK, response.Status, response.Text)
	view, _ := response.Body["tournament"].(map[string]any)
	var extraChipCount int64
	listedCounts, seatedCounts := map[string]int64{}, map[string]int64{}
	for _, entrant := range Message(view).GetObjects("entrants") {
		extraChipCount += entrant.GetInt("stack") - entrant.GetInt("entryCount")*Message(view).GetInt("settings.startStack")
		if entrant.GetBool("playing") && (view["state"] == "running" || view["state"] == "paused") {
			seatedCounts[entrant.GetString("roomCode")]++
		}
	}
	for _, table := range Message(view).GetObjects("tables") {
		if count := table.GetInt("playerCount"); count > 0 {
			listedCounts[table.GetString("roomCode")] = count
		}
	}
	require.Zero(s.T, extraChipCount, response.Text)
	require.Equal(s.T, listedCounts, seatedCounts, response.Text)
	return view
}

// RequireSeatsMatchStandings pauses the tournament, requires that its rooms seat exactly the players whom the standings list there, and resumes it.
func (t *Tournament) RequireSeatsMatchStandings() {
	s := t.Director.Server
	s.T.Helper()
	t.WaitForView("the pause", func(view Message) bool {
		return view["state"] != "running" || t.Director.Call("POST", t.Path+"/pause", nil).Status == http.StatusOK
	})
	spectator := s.CreateGuest("Spectator").Connect()
	defer spectator.Disconnect()
	view := t.WaitForView("the rooms' seats to match the standings", func(view Message) bool {
		var expected, actual []string
		for _, entrant := range view.GetObjects("entrants") {
			if roomCode := entrant.GetString("roomCode"); roomCode != "" {
				expected = append(expected, roomCode+entrant.GetString("userId"))
			}
		}
		for _, table := range view.GetObjects("tables") {
			if spectator.TryRequest("room.watch", Message{"roomId": table["roomId"], "roomCode": table["roomCode"]})["type"] != "ack" {
				return false
			}
			room := spectator.AwaitMatching("the room", func(m Message) bool { return m.GetKind() == "room.snapshot" && m["roomId"] == table["roomId"] })
			for _, seat := range room.GetObjects("seats") {
				actual = append(actual, table.GetString("roomCode")+seat.GetString("userId"))
			}
		}
		slices.Sort(expected)
		slices.Sort(actual)
		return slices.Equal(expected, actual)
	})
	t.WaitForView("the resumption", func(Message) bool {
		return IsFinished(view) || t.Director.Call("POST", t.Path+"/resume", nil).Status != http.StatusServiceUnavailable
	})
}

// ListHands returns the finished hands of every table with all their cards, in the order of their deals.
func (t *Tournament) ListHands() (hands []Message) {
	s := t.Director.Server
	s.T.Helper()
	for _, room := range t.GetView().GetObjects("rooms") {
		for cursor := "0"; cursor != ""; {
			page := s.CallAsAdmin("GET", "/api/poker/room/"+room.GetString("roomId")+"/hands?limit=100&cursor="+cursor, nil)
			require.Equal(s.T, http.StatusOK, page.Status, page.Text)
			hands, cursor = append(hands, page.Body.GetObjects("hands")...), page.Body.GetString("nextCursor")
		}
	}
	slices.SortFunc(hands, func(a, b Message) int {
		return cmp.Or(cmp.Compare(a.GetInt("startedAt"), b.GetInt("startedAt")), cmp.Compare(a.GetInt("handNumber"), b.GetInt("handNumber")))
	})
	return hands
}

// Audit checks a tournament that finished on the real clock without re-entries. Each hand must replay, and each player
// must start it after their previous hand has ended, with the stack that it left, at whichever table.
// moveCount is the number of times that a player's consecutive hands were at different tables.
func (t *Tournament) Audit() (handCount, moveCount int) {
	s, view := t.Director.Server, t.GetView()
	s.T.Helper()
	stacks, previousHands := map[any]int64{}, map[any]Message{}
	for _, entrant := range view.GetObjects("entrants") {
		stacks[entrant["userId"]] = view.GetInt("settings.startStack")
	}
	for _, hand := range t.ListHands() {
		handID := hand.GetString("handId")
		require.True(s.T, s.CallAsAdmin("GET", "/api/poker/hand/"+handID+"/replay", nil).Body.GetBool("ok"), handID)
		for _, participant := range hand.GetObjects("participants") {
			userID := participant["userId"]
			require.Equal(s.T, stacks[userID], participant.GetInt("stack"), "the stack of %s before %s", userID, handID)
			if previous := previousHands[userID]; previous != nil {
				require.LessOrEqual(s.T, previous.GetInt("endedAt"), hand.GetInt("startedAt"), "%s is in %s and %s", userID, previous["handId"], handID)
				if previous["roomId"] != hand["roomId"] {
					moveCount++
				}
			}
			stacks[userID], previousHands[userID] = hand.Find("settlement.finalStacks", "seatId", participant["seatId"]).GetInt("stack"), hand
		}
		handCount++
	}
	for index, entrant := range view.GetObjects("entrants") {
		require.Equal(s.T, []int64{int64(index + 1), stacks[entrant["userId"]]}, []int64{entrant.GetInt("place"), entrant.GetInt("stack")})
	}
	require.Equal(s.T, view.GetInt("chipsIssued"), view.GetInt("entrants.0.stack"))
	return handCount, moveCount
}

// FollowMove waits for the player's next tournament.seated, read or not, and sends session.reconnect.
func (p *Player) FollowMove() (seated Message) {
	p.Server.T.Helper()
	p.Server.WaitUntil("tournament.seated", func() bool {
		seated = p.FindLatest("tournament.seated")
		return seated != nil && seated["reconnectToken"] != p.Token
	})
	p.RoomID = seated.GetString("roomId")
	p.RequireAck("session.reconnect", Message{"seatId": seated["seatId"], "reconnectToken": seated["reconnectToken"]})
	return seated
}
