//go:build unix

package clustertest

import (
	"sync"
	"testing"

	"felt/cmd/felt/e2e/apptest"
)

// BenchmarkAction plays six-handed with every socket on the room's own node, and with every socket on another.
func BenchmarkAction(b *testing.B) {
	for _, c := range []struct {
		name                   string
		socketNode, tableCount int
	}{{"local, 1 table", 0, 1}, {"cross-node, 1 table", 1, 1}, {"local, 30 tables", 0, 30}, {"cross-node, 30 tables", 1, 30}} {
		b.Run(c.name, func(b *testing.B) {
			f := newFixture(b, 2, "LOG_LEVEL=warn")
			tables := make([]apptest.Table, c.tableCount)
			for i := range tables {
				nodeIndex := c.socketNode
				tables[i] = f.createRoomOn(0, nodeIndex, nodeIndex, nodeIndex, nodeIndex, nodeIndex, nodeIndex).Start()
			}
			sumMetric := func(name string) float64 { return f.getNode(0).GetMetric(name) + f.getNode(1).GetMetric(name) }
			const cpuMetric, messageMetric = "process_cpu_seconds_total", "felt_cluster_messages_sent_total"
			initialCPUSeconds, initialMessageCount := sumMetric(cpuMetric), sumMetric(messageMetric)
			b.ResetTimer()
			var playing sync.WaitGroup
			for _, table := range tables {
				playing.Go(func() {
					act := table.BuildCallAction()
					for range b.N / len(tables) {
						act()
					}
				})
			}
			playing.Wait()
			b.StopTimer()
			b.ReportMetric((sumMetric(cpuMetric)-initialCPUSeconds)*1e6/float64(b.N), "nodes-cpu-µs/op")
			b.ReportMetric((sumMetric(messageMetric)-initialMessageCount)/float64(b.N), "node-messages/op")
		})
	}
}
