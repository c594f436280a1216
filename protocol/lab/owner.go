package lab

// Bot is a bot as its owner sees it.
type Bot struct {
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	Strategy  string    `json:"strategy"`
	TableID   *string   `json:"tableId"`
	Seat      *int      `json:"seat"`
	Connected bool      `json:"connected"`
	Record    BotRecord `json:"record"`
}

// BotRecord holds the totals of a bot's matches.
type BotRecord struct {
	Matches  int     `json:"matches"`
	Hands    int     `json:"hands"`
	Net      int64   `json:"net"`
	BBPer100 float64 `json:"bbPer100"`
}

// BotToken is shown once, and stored hashed.
type BotToken struct {
	Token string `json:"token"`
	WSURL string `json:"wsUrl"`
}

// CreatedBot is a new bot and its token.
type CreatedBot struct {
	Bot Bot `json:"bot"`
	BotToken
}

// ChangedBot is a bot after a change.
type ChangedBot struct {
	Bot Bot `json:"bot"`
}

// BotList is an account's bots, oldest first, and the URL of their socket.
type BotList struct {
	Bots  []Bot  `json:"bots"`
	WSURL string `json:"wsUrl"`
}

// TableList is every table: the fixed ones, and then the rest from the oldest.
type TableList struct {
	Tables []Table `json:"tables"`
}

// ChangedTable is a table after a change.
type ChangedTable struct {
	Table Table `json:"table"`
}

// ReportPage is one page of matches, newest first.
type ReportPage struct {
	Matches    []MatchReport `json:"matches"`
	NextCursor *string       `json:"nextCursor"`
}

// PlayedHandPage is one page of a match's hands, in order.
type PlayedHandPage struct {
	Hands      []PlayedHand `json:"hands"`
	NextCursor *string      `json:"nextCursor"`
}
