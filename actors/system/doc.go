// Package system is the actor runtime: Proto.Actor with metrics by kind of actor, logs that
// cannot contain a card, timers on an injectable clock, and messages between nodes.
//
// It is the only package that replaces or accesses Proto.Actor's internals. Each patch is
// listed with its reason and the contract test that guards it. The figures are from
// benchmark_test.go (linux/amd64); after an upgrade, rerun it and delete any patch that has no measurable benefit.
//
//   - The mailbox (mailbox.go) uses 0.3 µs of CPU and no allocation per message over 10,000 actors, and an
//     idle actor takes 450 bytes. The default with a synchronous dispatcher uses 0.85 µs, one
//     allocation and 660 bytes. See TestMailboxDeliversTheSameSequenceAsTheDefault.
//   - An actor's first Watch is deferred (instrumented_mailbox.go), and retains 64 bytes instead of 608.
//     Every socket has a watcher. See TestEachWatcherReceivesTerminatedUnlessItUnwatched.
//   - A stopping actor receives no user messages (instrumented_mailbox.go). Otherwise it could spawn a child
//     and never stop, and a queued request would time out instead of returning a dead letter. See
//     TestStoppingActorReceivesNoUserMessages and TestRequestQueuedBehindAStopReturnsADeadLetter.
//   - The process registry is shrunk (registry.go), and retains 0.015 MB instead of 12 MB after 200,000
//     actors have stopped. See TestShrunkRegistryKeepsEveryBuiltInProcess.
//   - A Watch across nodes is repeated (remote.go), because Proto.Actor drops one whose target has
//     stopped. See TestRemoteWatchReportsAnActorThatStopsBeforeOrAfterIt.
//   - Terminated messages for other nodes are recorded (remote.go), because a failed link can lose one
//     without notifying its watcher. See TestRepeatTerminationsNotifiesTheWatcherAgain.
//
// Messages between nodes need no patch: they implement remote.RootSerializable (serialization.go).
package system
