// Package holdem is the rules of no-limit Texas hold'em for two to ten players:
// cards, the shuffle, hand ranking, equity, betting and pots. It has no I/O,
// clock or hidden randomness, and docs/rules.md states the rules it plays by.
//
// A [Game] is one hand dealt from a deck:
//
//	var game holdem.Game
//	err := game.Start(setup, holdem.Shuffle(seed))
//	for err == nil && !game.IsDone() {
//		if game.Advance() == holdem.Waiting {
//			seat := game.GetActor()
//			_, err = game.Act(seat, decide(game.BuildView(seat)))
//		}
//	}
//
// A [Hand] is the same rules without a deck, for replaying a history whose
// cards come one at a time or are never known. Both are flat, comparable
// values: a copy is a snapshot, and legal play allocates nothing.
package holdem
