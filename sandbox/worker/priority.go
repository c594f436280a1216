package worker

// LowerPriority gives this process a worker's priority. On Unix, the process must lead its process group.
func LowerPriority() error { return lowerPriority() }
