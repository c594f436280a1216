package tournament

import (
	"cmp"
	"slices"

	"felt/protocol/rooms"
	"felt/protocol/table"
)

// upcomingLevelCount is how many levels a View lists after the current one.
const upcomingLevelCount = 20

// View is the public state of a tournament. Times are in Unix milliseconds.
type View struct {
	Code     string     `json:"code"`
	Name     string     `json:"name"`
	State    State      `json:"state" enum:"registering,running,paused,finished,cancelled"`
	Director rooms.User `json:"director"`
	Settings Settings   `json:"settings"`
	// StartedAt and EndedAt are absent until then.
	StartedAt int64 `json:"startedAt,omitempty"`
	EndedAt   int64 `json:"endedAt,omitempty"`

	Level  int     `json:"level" doc:"From 1. During a break, the level before it."`
	Levels []Level `json:"levels" doc:"From the first level to some after the current one. Past the end, the last repeats."`
	// ClockAt is the time at which RemainingMs and NextBreakInMs were exact. Both count down only while State is Running.
	ClockAt            int64  `json:"clockAt"`
	RemainingMs        int64  `json:"remainingMs" doc:"What was left of the level or the break at clockAt."`
	NextBreakInMs      *int64 `json:"nextBreakInMs" doc:"From clockAt, or null if no break follows."`
	IsBreak            bool   `json:"onBreak"`
	IsHandForHand      bool   `json:"handForHand"`
	IsRegistrationOpen bool   `json:"registrationOpen"`

	EntrantCount int   `json:"entrantCount"`
	EntryCount   int   `json:"entryCount" doc:"Re-entries included."`
	PlayersLeft  int   `json:"playersLeft"`
	TableCount   int   `json:"tableCount"`
	ChipsIssued  int64 `json:"chipsIssued" doc:"The sum of all entrants' stacks."`
	AverageStack int64 `json:"averageStack"`
	PrizePool    int64 `json:"prizePool"`
	PaidPlaces   int   `json:"paidPlaces"`

	// Split is the offer at the current stacks, while one is possible.
	Split    []SplitShare `json:"split,omitempty"`
	WasSplit bool         `json:"wasSplit,omitempty"`

	// A Page limits each of these lists.
	Entrants  []EntrantView         `json:"entrants" doc:"By rank."`
	Tables    []TableView           `json:"tables" doc:"The open tables."`
	Rooms     []rooms.RoomReference `json:"rooms" doc:"Every table that was opened, by table number, for its hands and statistics."`
	Payouts   []Payout              `json:"payouts"`
	Transfers []Transfer            `json:"transfers" doc:"Who pays whom, once finished."`
}

// EntrantView is one row of the standings.
type EntrantView struct {
	UserID      string `json:"userId"`
	DisplayName string `json:"displayName"`
	IsBot       bool   `json:"isBot,omitempty"`
	Stack       int64  `json:"stack" doc:"As of the table's last finished hand. A removed entrant's is out of play."`
	Place       *int   `json:"place" doc:"null until it is decided, which is never before registration closes."`
	Rank        int    `json:"rank" doc:"The current position, from 1."`
	IsPlaying   bool   `json:"playing"`
	IsRemoved   bool   `json:"removed,omitempty"`
	IsMuted     bool   `json:"muted,omitempty"`
	EntryCount  int    `json:"entryCount"`
	CanReenter  bool   `json:"canReenter,omitempty"`
	Prize       int64  `json:"prize,omitempty"`
	TableNumber int    `json:"tableNumber,omitempty"`
	RoomCode    string `json:"roomCode,omitempty"`
}

// TableView is an open table.
type TableView struct {
	RoomID      string `json:"roomId"`
	RoomCode    string `json:"roomCode"`
	Number      int    `json:"number"`
	PlayerCount int    `json:"playerCount"`
}

// Payout is the prize of one place.
type Payout struct {
	Place   int     `json:"place"`
	Percent float64 `json:"percent"`
	Amount  int64   `json:"amount"`
}

// SplitShare is what a remaining player gets if all agree to a split.
type SplitShare struct {
	UserID      string `json:"userId"`
	DisplayName string `json:"displayName"`
	Amount      int64  `json:"amount"`
	HasAgreed   bool   `json:"agreed"`
}

// Transfer is one payment that settles the buy-ins and prizes.
type Transfer struct {
	FromUserID string `json:"fromUserId"`
	FromName   string `json:"fromName"`
	ToUserID   string `json:"toUserId"`
	ToName     string `json:"toName"`
	Amount     int64  `json:"amount"`
}

// Page selects a part of each long list of a View.
type Page struct {
	Offset int `json:"offset" query:"offset" minimum:"0" doc:"Skips this many items of entrants, tables, rooms, payouts and transfers."`
	Limit  int `json:"limit" query:"limit" minimum:"0" doc:"The most items in each of those lists. 0 returns all."`
}

// standings is a complete View, shared by all readers until the next change.
type standings struct {
	view View
	// rankIndexes holds, for each index in Record.Entrants, that in view.Entrants.
	rankIndexes []int
}

// GetView returns the current View, which the caller must not modify. It is the same pointer until the tournament changes.
func (t *Tournament) GetView() *View { return &t.getStandings().view }

// FindEntrantView returns the row of userID, or nil.
func (t *Tournament) FindEntrantView(userID string) *EntrantView {
	index, isFound := t.indexByUserID[userID]
	if !isFound {
		return nil
	}
	current := t.getStandings()
	return &current.view.Entrants[current.rankIndexes[index]]
}

// SelectPage returns v with only the items of page.
func (v *View) SelectPage(page Page) View {
	selected := *v
	selected.Entrants, selected.Tables, selected.Rooms = selectItems(v.Entrants, page), selectItems(v.Tables, page), selectItems(v.Rooms, page)
	selected.Payouts, selected.Transfers = selectItems(v.Payouts, page), selectItems(v.Transfers, page)
	return selected
}

func selectItems[T any](items []T, page Page) []T {
	if items = items[min(page.Offset, len(items)):]; len(items) == 0 {
		return []T{}
	}
	return items[:min(cmp.Or(page.Limit, len(items)), len(items))]
}

func (t *Tournament) getStandings() *standings {
	if t.standings == nil {
		t.standings = &standings{view: t.buildSummary(), rankIndexes: make([]int, len(t.Entrants))}
		t.addEntrantViews(t.standings)
	}
	return t.standings
}

func (t *Tournament) buildSummary() View {
	view := View{
		Code: t.Code, Name: t.Name, State: t.State, Director: t.Director, Settings: t.Settings, StartedAt: t.StartedAt,
		Level: t.Clock.LevelIndex + 1, Levels: t.levels[:min(len(t.levels), max(len(t.Settings.Levels), t.Clock.LevelIndex+1+upcomingLevelCount))],
		ClockAt: t.Clock.At, RemainingMs: t.Clock.RemainingMs, NextBreakInMs: t.computeTimeToBreak(), IsBreak: t.Clock.IsBreak,
		IsHandForHand: t.isHandForHand(), IsRegistrationOpen: t.isRegistrationOpen(),
		EntrantCount: len(t.Entrants), EntryCount: t.countEntries(), TableCount: len(t.Tables), PrizePool: t.computePrizePool(),
		PaidPlaces: t.countPaidPlaces(), WasSplit: t.WasSplit, Rooms: slices.Clone(t.Rooms),
	}
	view.ChipsIssued = int64(view.EntryCount) * t.Settings.StartStack
	if t.State.IsOver() {
		view.EndedAt = t.Since
	}
	weights := t.listPayoutWeights()
	hundredths := apportionAmount(int64(min(1, len(weights)))*100*100, weights)
	for index, amount := range t.listPayouts() {
		view.Payouts = append(view.Payouts, Payout{Place: index + 1, Percent: float64(hundredths[index]) / 100, Amount: amount})
	}
	if t.canSplit() {
		players := t.listPlayers()
		for index, amount := range t.computeSplit(players) {
			e := players[index]
			view.Split = append(view.Split, SplitShare{UserID: e.UserID, DisplayName: e.Name, Amount: amount, HasAgreed: e.AgreesToSplit || e.Bot != ""})
		}
	}
	if t.State == Finished {
		view.Transfers = t.computeTransfers()
	}
	return view
}

func (t *Tournament) addEntrantViews(s *standings) {
	view, ranking := &s.view, t.rankEntrants()
	prizes := t.computePrizes(ranking)
	view.Entrants = make([]EntrantView, len(ranking))
	var chipsInPlay int64
	for index, e := range ranking {
		row := &view.Entrants[index]
		*row = EntrantView{
			UserID: e.UserID, DisplayName: e.Name, IsBot: e.Bot != "", Stack: e.Stack, Rank: index + 1, IsPlaying: e.isPlaying(),
			IsRemoved: e.IsRemoved, IsMuted: e.IsMuted, EntryCount: 1 + e.ReentryCount, CanReenter: t.canReenter(e), Prize: e.Prize,
		}
		s.rankIndexes[t.indexByUserID[e.UserID]] = index
		if e.isPlaying() {
			view.PlayersLeft, chipsInPlay = view.PlayersLeft+1, chipsInPlay+e.Stack
		} else if !view.IsRegistrationOpen {
			if row.Place = &row.Rank; t.IsInPlay() {
				row.Prize = prizes[index]
			}
		}
	}
	view.AverageStack = chipsInPlay / int64(max(1, view.PlayersLeft))
	for _, tbl := range t.Tables {
		room := t.Rooms[tbl.Number-1]
		view.Tables = append(view.Tables, TableView{RoomID: room.RoomID, RoomCode: room.RoomCode, Number: tbl.Number, PlayerCount: tbl.countPlayers()})
		for seat := range tbl.getOccupiedSeats().All() {
			row := &view.Entrants[s.rankIndexes[tbl.EntrantNumbers[seat]-1]]
			row.TableNumber, row.RoomCode = tbl.Number, room.RoomCode
		}
	}
}

// computeTransfers settles the prizes against the buy-ins as a room's ledger is settled.
func (t *Tournament) computeTransfers() (transfers []Transfer) {
	ledger := table.Match{}
	for _, e := range t.rankEntrants() {
		ledger.Players = append(ledger.Players, table.Player{
			Occupant: table.Occupant{UserID: e.UserID}, Stack: e.Prize, BoughtIn: t.Settings.BuyIn * int64(1+e.ReentryCount),
		})
	}
	for _, payment := range table.ComputeTransfers(ledger.ComputeStandings()) {
		transfers = append(transfers, Transfer{
			FromUserID: payment.FromUserID, FromName: t.findEntrant(payment.FromUserID).Name,
			ToUserID: payment.ToUserID, ToName: t.findEntrant(payment.ToUserID).Name, Amount: payment.Amount,
		})
	}
	return transfers
}

// Response is the body of every successful tournament request.
type Response struct {
	Tournament View `json:"tournament"`
	ReaderState
}

// ReaderState is the part of a response that readers do not share.
type ReaderState struct {
	Me         *EntrantView `json:"me,omitempty" doc:"The caller's row, if the caller is an entrant."`
	ServerTime int64        `json:"serverTime"`
	PublicURL  string       `json:"publicUrl,omitempty" doc:"The base URL for invitations, if the server has one."`
}
