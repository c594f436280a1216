package worker

import (
	"time"

	"golang.org/x/sys/windows"
)

// readCPUTime advances in ticks of the system clock, usually 15.6 ms.
func readCPUTime() time.Duration {
	var created, exited, kernel, user windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &user) // cannot fail on one's own process
	high, low := int64(kernel.HighDateTime)+int64(user.HighDateTime), int64(kernel.LowDateTime)+int64(user.LowDateTime)
	return time.Duration(high<<32+low) * 100
}

func lowerPriority() error {
	return windows.SetPriorityClass(windows.CurrentProcess(), windows.BELOW_NORMAL_PRIORITY_CLASS)
}
