//go:build linux

package main

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const clockTick = 10 * time.Millisecond // USER_HZ

// processUsage is the resource usage of a process and its descendants.
type processUsage struct {
	userTime, kernelTime time.Duration
	rssBytes             int64
}

func (u processUsage) getCPUTime() time.Duration { return u.userTime + u.kernelTime }

func readProcessUsage(rootPID int) (total processUsage) {
	entries, err := os.ReadDir("/proc")
	exitOnError(err, "list processes")
	usageByPID, childrenByPID := map[int]processUsage{}, map[int][]int{}
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat") // stat is empty if the process has exited
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if len(fields) < 22 {
			continue
		}
		// Fields are numbered as in proc(5). 16 and 17 hold the times of reaped children.
		parseField := func(number int) int64 {
			value, _ := strconv.ParseInt(fields[number-3], 10, 64)
			return value
		}
		parentPID := int(parseField(4))
		childrenByPID[parentPID] = append(childrenByPID[parentPID], pid)
		usageByPID[pid] = processUsage{
			userTime:   time.Duration(parseField(14)+parseField(16)) * clockTick,
			kernelTime: time.Duration(parseField(15)+parseField(17)) * clockTick,
			rssBytes:   parseField(24) * int64(os.Getpagesize()),
		}
	}
	if _, exists := usageByPID[rootPID]; !exists {
		exitf("there is no process %d", rootPID)
	}
	for queue := []int{rootPID}; len(queue) > 0; queue = queue[1:] {
		usage := usageByPID[queue[0]]
		total = processUsage{total.userTime + usage.userTime, total.kernelTime + usage.kernelTime, total.rssBytes + usage.rssBytes}
		queue = append(queue, childrenByPID[queue[0]]...)
	}
	return total
}

func readOwnCPUTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it cannot fail with these arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
