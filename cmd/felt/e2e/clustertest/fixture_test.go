//go:build unix

package clustertest

import (
	"context"
	"math/rand/v2"
	"net/url"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
	"felt/storage/servicetest"
)

type M = apptest.Message

var binaryDir, binaryPath string

// getBinary builds the server on its first call.
func getBinary(t testing.TB) string {
	if binaryPath == "" {
		binaryPath = apptest.BuildBinaryIn(t, binaryDir)
	}
	return binaryPath
}

func TestMain(m *testing.M) {
	var err error
	if binaryDir, err = os.MkdirTemp("", "felt-clustertest"); err != nil {
		panic(err)
	}
	m.Run()
	_ = os.RemoveAll(binaryDir)
}

// fixture is a cluster of server processes.
type fixture struct {
	t               testing.TB
	postgres, redis *servicetest.Service
	binary          string
	settings        []string
	// network is nil if the nodes share the test's loopback interface.
	network network

	mu    sync.Mutex
	nodes []*node
}

type node struct {
	*apptest.Process
	address string
}

// network isolates each node in a network namespace.
type network interface {
	getHost(nodeIndex int) string
	runOnNode(nodeIndex int, work func())
	// exposeAddress returns a loopback address of the test that leads to address, on the node's loopback interface.
	exposeAddress(nodeIndex int, address string) string
	// partitionNode silently drops all packets between a node and the other nodes. It still reaches PostgreSQL, Redis and its clients.
	partitionNode(nodeIndex int)
	restoreLink(nodeIndex int)
}

func newFixture(t testing.TB, nodeCount int, settings ...string) *fixture {
	return startServices(t, settings).startNodes(nodeCount)
}

// newPartitionableFixture sets network, unless namespaces are unavailable and CI is not "true".
func newPartitionableFixture(t testing.TB, nodeCount int, settings ...string) *fixture {
	f := startServices(t, settings)
	var serviceAddresses []string
	for _, service := range []*servicetest.Service{f.postgres, f.redis} {
		parsed, err := url.Parse(service.URL)
		require.NoError(t, err)
		serviceAddresses = append(serviceAddresses, parsed.Host)
	}
	var err error
	if f.network, err = newNetwork(t, nodeCount, serviceAddresses...); err != nil {
		require.NotEqual(t, "true", os.Getenv("CI"), "partitions are required in CI: %v", err)
		t.Log("partitions are skipped:", err)
	}
	return f.startNodes(nodeCount)
}

func (f *fixture) requireNetwork() {
	if f.network == nil {
		f.t.SkipNow()
	}
}

func startServices(t testing.TB, settings []string) *fixture {
	if os.Getenv(servicetest.RequiredVariable) == "" {
		t.Skip("set " + servicetest.RequiredVariable + " to run a cluster")
	}
	f := &fixture{t: t, postgres: servicetest.StartPostgres(t), redis: servicetest.StartRedis(t), binary: getBinary(t)}
	f.settings = append([]string{"DATABASE_URL=" + f.postgres.URL, "REDIS_URL=" + f.redis.URL, "NEXT_HAND_DELAY_MS=0"}, settings...)
	return f
}

func (f *fixture) startNodes(nodeCount int) *fixture {
	f.nodes = make([]*node, nodeCount)
	for i := range f.nodes {
		f.startNode(i)
	}
	f.waitForMembership()
	return f
}

// startNode starts node i, reusing its previous address if it had one.
func (f *fixture) startNode(i int) *node {
	n := &node{}
	if old := f.getNode(i); old != nil {
		n.address = old.address
	} else if f.network != nil {
		n.address = f.network.getHost(i) + ":7003"
	} else {
		port, err := servicetest.FindFreePort()
		require.NoError(f.t, err)
		n.address = "127.0.0.1:" + port
	}
	startProcess := func() {
		n.Process = apptest.StartProcess(f.t, f.binary, append([]string{"CLUSTER_ADDR=" + n.address, "DATA_DIR=" + f.t.TempDir()}, f.settings...)...)
	}
	if f.network == nil {
		startProcess()
	} else {
		f.network.runOnNode(i, startProcess)
		n.URL = "http://" + f.network.exposeAddress(i, strings.Replace(strings.TrimPrefix(n.URL, "http://"), "localhost", "127.0.0.1", 1))
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.nodes[i] = n
	return n
}

func (f *fixture) getNode(i int) *node {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.nodes[i]
}

// pickRandomServer acts as the load balancer.
func (f *fixture) pickRandomServer() *apptest.Server {
	return f.getNode(rand.IntN(len(f.nodes))).Server
}

func (f *fixture) waitForMembership() {
	for _, n := range f.nodes {
		n.AwaitMetric("felt_cluster_nodes", float64(len(f.nodes)))
	}
}

func (n *node) sendSignal(signal syscall.Signal) {
	require.NoError(n.T, n.Command.Process.Signal(signal))
}

// pauseProcess returns once the node has stopped, which is some time after the signal is sent.
func (n *node) pauseProcess() {
	n.sendSignal(syscall.SIGSTOP)
	var status syscall.WaitStatus
	_, err := syscall.Wait4(n.Command.Process.Pid, &status, syscall.WUNTRACED, nil)
	require.NoError(n.T, err)
	require.False(n.T, status.Exited())
}

func (n *node) countRooms() int64 { return n.Call("GET", "/healthz", nil).Body.GetInt("activeRooms") }

// findRoomNode returns the index of the node on which a room's actor runs.
func (f *fixture) findRoomNode(roomID string) int {
	for i, n := range f.nodes {
		if strings.Contains(n.CallAsAdmin("GET", "/internal/actors", nil).Text, roomID) {
			return i
		}
	}
	f.t.Fatalf("no node has room %s", roomID)
	return -1
}

// createRoomOn creates a room owned by node host, with one player connected to each of playerNodes.
func (f *fixture) createRoomOn(host int, playerNodes ...int) apptest.Table {
	for {
		table := f.getNode(playerNodes[0]).CreateLobby(1, M{"startStack": 100_000})
		if f.findRoomNode(table[0].RoomID) != host {
			table[0].RequireAck("room.close", nil)
			continue
		}
		for _, nodeIndex := range playerNodes[1:] {
			p := f.getNode(nodeIndex).CreateGuest("Friend").Connect()
			p.RequireAck("room.join", M{"roomCode": table[0].RoomCode})
			table = append(table, p)
		}
		return table
	}
}

// switchNode makes a user's later requests go to another node.
func switchNode(p *apptest.Player, n *node) { p.Server, p.User.Server = n.Server, n.Server }

func (f *fixture) executeSQL(statement string) {
	conn, err := pgx.Connect(context.Background(), f.postgres.URL)
	require.NoError(f.t, err)
	defer func() { _ = conn.Close(context.Background()) }()
	_, err = conn.Exec(context.Background(), statement)
	require.NoError(f.t, err)
}
