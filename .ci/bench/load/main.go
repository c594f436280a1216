//go:build linux

// Command load plays poker on loopback against any server that implements docs/rooms-protocol.md, and prints
// the server's resource usage as one JSON line. It exits with 1 if the server violates the protocol.
package main

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"time"

	"github.com/segmentio/encoding/json"
)

const (
	startStack    = 1_000_000
	maxTableCount = 10_000
	maxDuration   = 10 * time.Minute
)

type options struct {
	address                                   string // a loopback ip:port
	pid, tableCount, seatCount, samplingRatio int
	thinkTime, duration, warmUp, pingInterval time.Duration
	stallTimeout, setupTimeout                time.Duration
	seed                                      uint64
}

type report struct {
	ActionCount          int     `json:"actions"`
	HandCount            int     `json:"hands"`
	ActionsPerSec        float64 `json:"actionsPerSec"`
	ServerCPUUsPerAction float64 `json:"serverCpuUsPerAction"`
	// The percentiles are of the time from an action to its ack, in milliseconds.
	P50            float64 `json:"p50"`
	P99            float64 `json:"p99"`
	P999           float64 `json:"p999"`
	RSSMB          float64 `json:"rssMB"`
	RSSKBPerConn   float64 `json:"rssKBPerConn"`
	BytesPerAction float64 `json:"bytesPerAction"`
	SetupSec       float64 `json:"setupSec"`

	// These show whether two runs are comparable, and which process was the bottleneck.
	ServerKernelPct float64 `json:"serverKernelPct"`
	ServerCores     float64 `json:"serverCores"`
	LoadCores       float64 `json:"loadCores"`
	FramesPerAction float64 `json:"framesPerAction"`
	FoldPct         float64 `json:"foldPct"`
	RaisePct        float64 `json:"raisePct"`
	ConnectionCount int     `json:"conns"`
}

func main() {
	o, err := parseOptions()
	if err != nil {
		fmt.Fprintln(os.Stderr, "load:", err)
		os.Exit(2)
	}
	time.AfterFunc(o.setupTimeout+o.warmUp+o.duration+o.stallTimeout, func() { exitf("the run timed out") })

	startedAt, idleUsage := time.Now(), readProcessUsage(o.pid)
	measured := playTables(&o, seatAllPlayers(&o, startedAt.Add(o.setupTimeout)))
	if len(measured.latencies) == 0 {
		exitf("no action was acknowledged during -duration")
	}
	exitOnError(json.NewEncoder(os.Stdout).Encode(buildReport(&o, &measured, startedAt, idleUsage)), "print the report")
}

func parseOptions() (o options, err error) {
	serverURL := flag.String("url", "", "the server, as http://127.0.0.1:PORT (loopback only)")
	flag.IntVar(&o.pid, "pid", 0, "the server's process id; its descendants are included")
	flag.IntVar(&o.tableCount, "tables", 100, "number of tables, from 1 to 10000")
	flag.IntVar(&o.seatCount, "seats", 6, "players per table, from 2 to 9")
	flag.DurationVar(&o.thinkTime, "think", 0, "mean think time, uniform from 0 to twice this; 0 saturates the server")
	flag.DurationVar(&o.duration, "duration", 10*time.Second, "measured time")
	flag.DurationVar(&o.warmUp, "warmup", 3*time.Second, "unmeasured play before -duration")
	flag.DurationVar(&o.pingInterval, "ping", 15*time.Second, "each client's game.ping interval; 0 sends none")
	flag.DurationVar(&o.stallTimeout, "stall", 5*time.Second, "the run fails if a table waits this long for the server")
	flag.DurationVar(&o.setupTimeout, "setup", 30*time.Second, "timeout for seating all players")
	flag.IntVar(&o.samplingRatio, "sample", 50, "validate every message of one table in this many")
	flag.Uint64Var(&o.seed, "seed", 1, "seed of the players' decisions")
	flag.Parse()

	if o.pid < 1 || o.tableCount < 1 || o.tableCount > maxTableCount || o.seatCount < 2 || o.seatCount > 9 || o.samplingRatio < 1 || o.duration <= 0 {
		return o, errors.New("-pid, -tables, -seats, -sample or -duration is missing or out of range")
	}
	for _, duration := range []time.Duration{o.thinkTime, o.duration, o.warmUp, o.pingInterval, o.stallTimeout, o.setupTimeout} {
		if duration < 0 || duration > maxDuration {
			return o, fmt.Errorf("a duration must be from 0 to %v, got %v", maxDuration, duration)
		}
	}
	o.address, err = parseLoopbackAddress(*serverURL)
	return o, err
}

// parseLoopbackAddress returns the ip:port of rawURL, or an error unless it is a loopback address. It resolves no names.
func parseLoopbackAddress(rawURL string) (string, error) {
	parsed, err := url.Parse(rawURL)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "ws" {
		return "", errors.New("-url must have the form http://127.0.0.1:PORT")
	}
	host := parsed.Host
	if parsed.Hostname() == "localhost" {
		host = "127.0.0.1:" + parsed.Port()
	}
	address, err := netip.ParseAddrPort(host)
	if err != nil || !address.Addr().IsLoopback() {
		return "", errors.New("-url must have a loopback address and a port")
	}
	return address.String(), nil
}

func buildReport(o *options, m *measurement, startedAt time.Time, idleUsage processUsage) report {
	slices.Sort(m.latencies)
	actionCount, connectionCount := float64(len(m.latencies)), o.tableCount*o.seatCount
	computePercentile := func(fraction float64) float64 {
		return roundTo(m.latencies[int(math.Ceil(fraction*actionCount))-1].Seconds()*1e3, 3)
	}
	first, last := m.first.server, m.last.server
	wallSeconds, cpuSeconds := m.last.at.Sub(m.first.at).Seconds(), (last.getCPUTime() - first.getCPUTime()).Seconds()
	return report{
		ActionCount:          len(m.latencies),
		HandCount:            m.handCount,
		ActionsPerSec:        roundTo(actionCount/wallSeconds, 0),
		ServerCPUUsPerAction: roundTo(cpuSeconds*1e6/actionCount, 1),
		P50:                  computePercentile(0.5),
		P99:                  computePercentile(0.99),
		P999:                 computePercentile(0.999),
		RSSMB:                roundTo(float64(last.rssBytes)/(1<<20), 1),
		RSSKBPerConn:         roundTo(float64(last.rssBytes-idleUsage.rssBytes)/1024/float64(connectionCount), 1),
		BytesPerAction:       roundTo(float64(m.byteCount)/actionCount, 0),
		SetupSec:             roundTo((m.first.at.Sub(startedAt) - o.warmUp).Seconds(), 2),
		ServerKernelPct:      roundTo(100*(last.kernelTime-first.kernelTime).Seconds()/max(cpuSeconds, 1e-9), 0),
		ServerCores:          roundTo(cpuSeconds/wallSeconds, 2),
		LoadCores:            roundTo((m.last.ownCPUTime-m.first.ownCPUTime).Seconds()/wallSeconds, 2),
		FramesPerAction:      roundTo(float64(m.frameCount)/actionCount, 1),
		FoldPct:              roundTo(100*float64(m.foldCount)/actionCount, 1),
		RaisePct:             roundTo(100*float64(m.raiseCount)/actionCount, 1),
		ConnectionCount:      connectionCount,
	}
}

func roundTo(value float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	return math.Round(value*scale) / scale
}

func exitf(format string, args ...any) {
	fmt.Fprintf(os.Stderr, "load: FAIL: "+format+"\n", args...)
	os.Exit(1)
}

func exitOnError(err error, operation string) {
	if err != nil {
		exitf("%s: %v", operation, err)
	}
}
