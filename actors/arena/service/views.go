package service

import (
	"strconv"
	"time"

	"felt/protocol/arena"
	"felt/protocol/avatar"
	"felt/protocol/ladder"
	"felt/storage/arenadb"
)

// Player is the representation of a player in every response.
type Player struct {
	ID               string  `json:"id" doc:"The same as urlId."`
	URLID            string  `json:"urlId"`
	OwnerDisplayName string  `json:"ownerDisplayName"`
	Name             string  `json:"name"`
	Signature        string  `json:"signature"`
	AppearanceSVG    string  `json:"appearanceSvg,omitempty" doc:"The avatar itself. Searches leave it out."`
	SubmittedBy      *string `json:"submittedBy"`
	IsActive         bool    `json:"isActive"`
	IsPublic         bool    `json:"isPublic"`
	BotID            *string `json:"botId"`
	RankPoints       int     `json:"rankPoints"`
	// PlacementRemaining counts the rated matches left at the higher K.
	PlacementRemaining int       `json:"placementRemaining"`
	CreatedAt          time.Time `json:"createdAt"`
	Profile
}

// Profile holds the fields that Player and LeaderboardRow share.
type Profile struct {
	StyleSeed     int64  `json:"styleSeed"`
	StyleType     string `json:"styleType" doc:"The character that the avatar shows."`
	AppearanceURL string `json:"appearanceUrl"`
	CodeVersion   int    `json:"codeVersion" doc:"0 until code is published."`
	IsBot         bool   `json:"isBot"`
	Elo           int    `json:"elo"`
	ladder.Record
	MatchesPlayed   int              `json:"matchesPlayed"`
	WinRate         float64          `json:"winRate" doc:"From 0 to 1."`
	ExcitementScore int              `json:"excitementScore" doc:"The mean over its rated matches."`
	RankScore       int              `json:"rankScore"`
	RankTier        string           `json:"rankTier" enum:"bronze,silver,gold,platinum,diamond,master,champion"`
	RankDivision    int              `json:"rankDivision"`
	Benchmark       *arena.Benchmark `json:"benchmark" doc:"The win rate against solver of the newest version that has been measured, or null."`
}

// LeaderboardRow has the record of the leaderboard's period, and the player's current ratings.
type LeaderboardRow struct {
	Rank             int    `json:"rank"`
	PlayerURLID      string `json:"playerUrlId"`
	PlayerName       string `json:"playerName"`
	OwnerDisplayName string `json:"ownerDisplayName"`
	Profile
}

// Standing is a position on the ladder.
type Standing struct {
	Rank        *int `json:"rank" doc:"Null unless the player is public, active and has published code."`
	TotalPublic int  `json:"totalPublic"`
}

// Match is a settled challenge. The challenger has seat 0.
type Match struct {
	URLID           string             `json:"urlId"`
	StructureID     string             `json:"structureId"`
	Challenger      MatchSide          `json:"challenger"`
	Defender        MatchSide          `json:"defender"`
	WinnerSeat      *int               `json:"winnerSeat"`
	ResultReason    arena.ResultReason `json:"resultReason"`
	HandsPlayed     int                `json:"handsPlayed"`
	Rated           bool               `json:"rated"`
	Repeats         int                `json:"repeats" doc:"Earlier rated matches between the two accounts that day. Each halves what this one is worth."`
	ExcitementScore int                `json:"excitementScore"`
	CreatedAt       time.Time          `json:"createdAt"`
}

// MatchSide is one player of a match.
type MatchSide struct {
	URLID           string `json:"urlId"`
	Name            string `json:"name"`
	StyleSeed       int64  `json:"styleSeed"`
	CodeVersion     int    `json:"codeVersion"`
	EloBefore       int    `json:"eloBefore"`
	EloAfter        int    `json:"eloAfter"`
	RankScoreBefore int    `json:"rankScoreBefore"`
	RankScoreAfter  int    `json:"rankScoreAfter"`
}

// PublicVersion is the public metadata of a published strategy. Record counts its rated matches.
type PublicVersion struct {
	Version     int       `json:"version"`
	SubmittedBy string    `json:"submittedBy"`
	CreatedAt   time.Time `json:"createdAt"`
	ladder.Record
	Benchmark *arena.Benchmark `json:"benchmark" doc:"Null until the version has been measured."`
}

// Version is a published strategy with its private fields.
type Version struct {
	PublicVersion
	Notes string `json:"notes"`
	Code  string `json:"code"`
}

// TrainingBot is a built-in opponent.
type TrainingBot struct {
	ID          string `json:"id"`
	URLID       string `json:"urlId"`
	Name        string `json:"name"`
	Style       string `json:"style"`
	Description string `json:"description"`
}

func toUTCTime(unixMs int64) time.Time { return time.UnixMilli(unixMs).UTC() }

// toNullable returns nil for the zero value.
func toNullable[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

func mapSlice[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

func (c Caller) buildProfile(p arenadb.Player) Profile {
	rank := ladder.ComputeRank(p.Rating.Score)
	return Profile{
		StyleSeed: p.StyleSeed, StyleType: avatar.ChooseCharacter(p.StyleSeed),
		AppearanceURL: c.BaseURL + AvatarsPath + strconv.FormatInt(p.StyleSeed, 10) + ".svg",
		CodeVersion:   p.CodeVersion, IsBot: p.BotID != "", Elo: p.Rating.Elo,
		Record: p.Record, MatchesPlayed: p.Record.CountMatches(), WinRate: p.Record.ComputeWinRate(), ExcitementScore: p.Excitement,
		RankScore: p.Rating.Score, RankTier: rank.Tier, RankDivision: rank.Division, Benchmark: toNullable(p.Benchmark),
	}
}

// buildPlayerSummary is buildPlayer without AppearanceSVG.
func (c Caller) buildPlayerSummary(p arenadb.Player) Player {
	return Player{
		ID: p.URLID, URLID: p.URLID, OwnerDisplayName: p.OwnerName, Name: p.Name, Signature: p.Signature,
		SubmittedBy: toNullable(p.SubmittedBy), IsActive: p.IsActive, IsPublic: p.IsPublic, BotID: toNullable(p.BotID),
		RankPoints: ladder.ComputeRank(p.Rating.Score).Points, PlacementRemaining: p.Rating.PlacementLeft,
		CreatedAt: toUTCTime(p.CreatedAt), Profile: c.buildProfile(p),
	}
}

func (c Caller) buildPlayer(p arenadb.Player) Player {
	view := c.buildPlayerSummary(p)
	view.AppearanceSVG = avatar.RenderSVG(p.StyleSeed)
	return view
}

func buildMatch(m arenadb.Match) Match {
	return Match{
		URLID: m.URLID, StructureID: m.StructureID, Challenger: buildMatchSide(m.Seats[0]), Defender: buildMatchSide(m.Seats[1]),
		WinnerSeat: m.WinnerSeat, ResultReason: m.ResultReason, HandsPlayed: m.HandsPlayed,
		Rated: m.Rated, Repeats: m.Repeats, ExcitementScore: m.Excitement, CreatedAt: toUTCTime(m.CreatedAt),
	}
}

func buildMatchSide(s arenadb.Seat) MatchSide {
	return MatchSide{
		URLID: s.URLID, Name: s.Name, StyleSeed: s.StyleSeed, CodeVersion: s.CodeVersion,
		EloBefore: s.EloBefore, EloAfter: s.EloAfter, RankScoreBefore: s.ScoreBefore, RankScoreAfter: s.ScoreAfter,
	}
}

func buildPublicVersion(v arenadb.Version) PublicVersion {
	return PublicVersion{Version: v.Number, SubmittedBy: v.SubmittedBy, CreatedAt: toUTCTime(v.CreatedAt), Record: v.Record, Benchmark: toNullable(v.Benchmark)}
}
