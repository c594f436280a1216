// Package tournamenttest tests tournaments on whole servers, through HTTP and real sockets.
package tournamenttest
