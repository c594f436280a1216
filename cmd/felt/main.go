// Command felt is a self-hosted no-limit hold'em server and its offline tools.
package main

import (
	"os"
	"slices"

	"github.com/alecthomas/kong"

	"felt/sandbox"
	"felt/sandbox/external"
)

// commands lists the subcommands. Each is in the file with its name.
type commands struct {
	Serve   serveCommand   `cmd:"" default:"withargs" help:"Run the server (the default). With --lan, phones on this network can join."`
	Check   checkCommand   `cmd:"" help:"Replay PHH hand histories and name the first illegal action."`
	Match   matchCommand   `cmd:"" help:"Play matches between two strategies, bots or programs, offline."`
	Eval    evalCommand    `cmd:"" help:"Measure whether one player beats another, with a 95% interval."`
	League  leagueCommand  `cmd:"" help:"Rank any number of players by a round robin on the same deals."`
	Exploit exploitCommand `cmd:"" help:"Measure how much a built-in bot loses to Local Best Response."`
	Train   trainCommand   `cmd:"" help:"Train the strategy of the solver bot."`
	Replay  replayCommand  `cmd:"" help:"Check a hand's journal by playing the hand again."`
	Verify  verifyCommand  `cmd:"" help:"Check the proof that a hand was dealt fairly, offline."`
	Export  exportCommand  `cmd:"" help:"Write the audit files of a room or a hand from the database."`
	Backup  backupCommand  `cmd:"" help:"Copy the databases into a new directory, while games run."`
	Migrate migrateCommand `cmd:"" help:"Move a SQLite installation into an empty PostgreSQL database."`
	Version versionCommand `cmd:"" help:"Print the version."`

	ShowVersion kong.VersionFlag `name:"version" hidden:""`
}

func main() {
	sandbox.RunWorkerIfRequested()
	external.RunSupervisorIfRequested()
	if len(os.Args) > 1 && os.Args[1] == "help" {
		os.Args = append(slices.Delete(os.Args, 1, 2), "--help")
	}
	ctx := kong.Parse(&commands{},
		kong.Name("felt"),
		kong.ShortUsageOnError(),
		kong.Vars{"version": formatVersionLine()},
		kong.Description("A self-hosted no-limit hold'em server for friends, bots and AI agents."),
	)
	ctx.FatalIfErrorf(ctx.Run())
}
