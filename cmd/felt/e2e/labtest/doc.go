// Package labtest holds the acceptance tests and the benchmark of the lab. They
// drive a whole server from outside, as bots, owners and spectators do.
package labtest
