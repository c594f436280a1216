package main

import (
	"testing"

	"felt/sandbox"
	"felt/sandbox/external"
)

func TestMain(m *testing.M) {
	sandbox.RunWorkerIfRequested()
	external.RunSupervisorIfRequested()
	m.Run()
}
