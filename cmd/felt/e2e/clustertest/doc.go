// Package clustertest tests several nodes together: real processes on a real
// PostgreSQL and Redis, which the tests kill, pause, partition and restart. They run when
// FELT_TEST_SERVICES is set, as `.ci/run services` does.
package clustertest
