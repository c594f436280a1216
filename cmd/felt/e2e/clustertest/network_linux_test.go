package clustertest

import (
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

const threadNamespacePath = "/proc/thread-self/ns/net"

// namespace is a network namespace that exists while its file is open. A nil file is the test's own namespace.
type namespace struct {
	t    testing.TB
	file *os.File
}

// runFunction calls work with the calling thread in the namespace. Sockets and processes that work creates stay in it.
func (n namespace) runFunction(work func()) {
	runtime.LockOSThread()
	original, err := os.Open(threadNamespacePath)
	require.NoError(n.t, err)
	defer func() {
		if unix.Setns(int(original.Fd()), unix.CLONE_NEWNET) == nil {
			runtime.UnlockOSThread() // otherwise the thread exits with its goroutine
		}
		_ = original.Close()
	}()
	if n.file != nil {
		require.NoError(n.t, unix.Setns(int(n.file.Fd()), unix.CLONE_NEWNET))
	}
	work()
}

func newNamespace(t testing.TB) (created namespace, err error) {
	created.t = t
	namespace{t: t}.runFunction(func() {
		if err = unix.Unshare(unix.CLONE_NEWNET); err == nil {
			created.file, err = os.Open(threadNamespacePath)
		}
	})
	return created, err
}

func (n namespace) runIP(arguments ...string) {
	n.runFunction(func() {
		output, err := exec.CommandContext(n.t.Context(), "ip", arguments...).CombinedOutput()
		require.NoError(n.t, err, "ip %v: %s", arguments, output)
	})
}

// bridgedNetwork gives each node a namespace, and connects them with a bridge in one more. It changes nothing in the
// test's own namespace: the nodes reach PostgreSQL and Redis, and the test reaches the nodes, through loopback proxies.
type bridgedNetwork struct {
	t      testing.TB
	bridge namespace
	nodes  []namespace
}

// newNetwork makes serviceAddresses, which are on the test's loopback interface, reachable from each node.
// It returns an error if the process lacks the privileges or the ip command.
func newNetwork(t testing.TB, nodeCount int, serviceAddresses ...string) (network, error) {
	if _, err := exec.LookPath("ip"); err != nil {
		return nil, err
	}
	bridge, err := newNamespace(t)
	if err != nil {
		return nil, fmt.Errorf("create a network namespace: %w", err)
	}
	t.Cleanup(func() { _ = bridge.file.Close() })
	n := &bridgedNetwork{t: t, bridge: bridge}
	bridge.runIP("link", "add", "bridge0", "up", "type", "bridge")
	for i := range nodeCount {
		node, err := newNamespace(t)
		require.NoError(t, err)
		t.Cleanup(func() { _ = node.file.Close() })
		n.nodes = append(n.nodes, node)
		bridge.runIP("link", "add", formatPortName(i), "up", "master", "bridge0", "type", "veth",
			"peer", "name", "eth0", "netns", fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), node.file.Fd()))
		node.runIP("address", "add", n.getHost(i)+"/24", "dev", "eth0")
		node.runIP("link", "set", "eth0", "up")
		node.runIP("link", "set", "lo", "up")
		for _, address := range serviceAddresses {
			startProxy(node, address, namespace{t: t}, address)
		}
	}
	return n, nil
}

func formatPortName(nodeIndex int) string { return fmt.Sprint("port", nodeIndex) }

func (*bridgedNetwork) getHost(nodeIndex int) string { return fmt.Sprint("192.0.2.", nodeIndex+1) }

func (n *bridgedNetwork) runOnNode(nodeIndex int, work func()) { n.nodes[nodeIndex].runFunction(work) }

func (n *bridgedNetwork) exposeAddress(nodeIndex int, address string) string {
	return startProxy(namespace{t: n.t}, "127.0.0.1:0", n.nodes[nodeIndex], address)
}

func (n *bridgedNetwork) partitionNode(nodeIndex int) {
	n.bridge.runIP("link", "set", formatPortName(nodeIndex), "nomaster")
}

func (n *bridgedNetwork) restoreLink(nodeIndex int) {
	n.bridge.runIP("link", "set", formatPortName(nodeIndex), "master", "bridge0")
}

// startProxy forwards TCP connections from listenAddress in source to targetAddress in target, and returns the listener's address.
func startProxy(source namespace, listenAddress string, target namespace, targetAddress string) string {
	var listener net.Listener
	source.runFunction(func() {
		var err error
		listener, err = new(net.ListenConfig).Listen(source.t.Context(), "tcp", listenAddress)
		require.NoError(source.t, err)
	})
	stopped := make(chan struct{})
	source.t.Cleanup(func() {
		_ = listener.Close()
		<-stopped
	})
	go func() {
		defer close(stopped)
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			var server net.Conn
			target.runFunction(func() { server, err = new(net.Dialer).DialContext(source.t.Context(), "tcp", targetAddress) })
			if err != nil {
				_ = client.Close()
				continue
			}
			go copyAndClose(client, server)
			go copyAndClose(server, client)
		}
	}()
	return listener.Addr().String()
}

func copyAndClose(destination, source net.Conn) {
	_, _ = io.Copy(destination, source)
	_ = destination.Close()
}
