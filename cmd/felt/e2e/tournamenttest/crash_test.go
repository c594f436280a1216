//go:build unix && !race

package tournamenttest

import (
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
	"felt/storage/sqldb/sqldbtest"
)

var kills = flag.Int("kills", 4, "minimum number of kills in TestWithRealProcesses")

var noDelays = []string{"NEXT_HAND_DELAY_MS=0", "BOT_DELAY_MS=0"}

// restartableServer runs one process at a time on the same data.
type restartableServer struct {
	t       *testing.T
	binary  string
	current atomic.Pointer[apptest.Process]
}

func (r *restartableServer) getServer() *apptest.Server { return r.current.Load().Server }

func (r *restartableServer) startProcess(settings ...string) {
	r.current.Store(apptest.StartProcess(r.t, r.binary, append(settings, noDelays...)...))
}

func (r *restartableServer) runCommand(settings []string, args ...string) {
	command := exec.CommandContext(r.t.Context(), r.binary, args...)
	command.Env = settings
	output, err := command.CombinedOutput()
	require.NoError(r.t, err, string(output))
}

func (r *restartableServer) startTournament(seatsPerTable int) *apptest.TournamentLoad {
	tournament := r.getServer().CreateTournament(M{"startStack": 1000, "seatsPerTable": seatsPerTable, "blindLevelMs": 2000, "actionTimeoutMs": 600_000})
	load := apptest.NewTournamentLoad(tournament, apptest.TournamentLoadOptions{PlayerCount: 20, AllInPercent: 8, PickServer: r.getServer})
	load.SendCommand("bots", M{"count": 4})
	load.SendCommand("start", nil)
	return load
}

func TestWithRealProcesses(t *testing.T) {
	binary := apptest.BuildBinary(t)
	for name, runTest := range map[string]func(*testing.T, *restartableServer){
		"kill": testKillingTheServerLosesNoPlayerOrChip, "backup": testABackupContinuesTheTournament, "migrate": testMigrationContinuesTheTournament,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			runTest(t, &restartableServer{t: t, binary: binary})
		})
	}
}

func testKillingTheServerLosesNoPlayerOrChip(t *testing.T, r *restartableServer) {
	dataDirectory, random := "DATA_DIR="+t.TempDir(), rand.New(rand.NewPCG(7, 8))
	r.startProcess(dataDirectory)
	var killCount, recoveryKillCount, tournamentCount, handCount, moveCount int
	for ; killCount < *kills; tournamentCount++ {
		load := r.startTournament(2 + (tournamentCount+2)%8)
		for killCount < *kills && !apptest.IsFinished(load.AwaitProgress(1+random.Int64N(60))) {
			r.current.Load().Kill()
			for killCount++; random.IntN(2) == 0; killCount, recoveryKillCount = killCount+1, recoveryKillCount+1 {
				if random.IntN(2) == 0 {
					r.startProcess(dataDirectory)
					time.Sleep(time.Duration(random.Int64N(int64(30 * time.Millisecond))))
					r.current.Load().Kill()
				} else {
					killDuringStartup(t, r.binary, dataDirectory, time.Duration(random.Int64N(int64(100*time.Millisecond))))
				}
			}
			r.startProcess(dataDirectory)
			if load.Director.Server = r.getServer(); random.IntN(3) == 0 {
				load.RequireSeatsMatchStandings()
			}
		}
		load.AwaitFinish()
		hands, moves := load.Audit()
		handCount, moveCount = handCount+hands, moveCount+moves
	}
	t.Logf("%d tournaments, %d kills (%d during recovery), %d hands replayed, %d moves", tournamentCount, killCount, recoveryKillCount, handCount, moveCount)
}

func killDuringStartup(t *testing.T, binary, dataDirectory string, delay time.Duration) {
	command := exec.CommandContext(t.Context(), binary)
	command.Env = append([]string{"PORT=0", dataDirectory}, noDelays...)
	require.NoError(t, command.Start())
	time.Sleep(delay)
	require.NoError(t, command.Process.Signal(os.Kill))
	require.EqualError(t, command.Wait(), "signal: killed")
}

func testABackupContinuesTheTournament(t *testing.T, r *restartableServer) {
	dataDirectory, backupDirectory := "DATA_DIR="+t.TempDir(), filepath.Join(t.TempDir(), "backup")
	r.startProcess(dataDirectory)
	load := r.startTournament(4)
	load.AwaitProgress(40)
	load.SendCommand("pause", nil) // otherwise the tournament could finish before the backup starts
	r.runCommand([]string{dataDirectory}, "backup", backupDirectory)
	r.current.Load().Kill()
	r.startProcess("DATA_DIR=" + backupDirectory)
	load.Director.Server = r.getServer()
	load.SendCommand("resume", nil)
	load.AwaitFinish()
	load.Audit()
}

func testMigrationContinuesTheTournament(t *testing.T, r *restartableServer) {
	settings := []string{"DATA_DIR=" + t.TempDir(), "DATABASE_URL=" + sqldbtest.CreatePostgresSchema(t)}
	r.startProcess(settings[0])
	load := r.startTournament(4)
	load.AwaitProgress(40)
	r.current.Load().Kill()
	r.runCommand(settings, "migrate")
	r.startProcess(settings...)
	load.Director.Server = r.getServer()
	load.AwaitFinish()
	load.Audit()
}
