# Prometheus alert rules, for a scrape job named felt. After a change: promtool test rules alerts_test.yml
#
# increase() needs two samples, so every range spans at least three scrapes at the default interval of one minute.
# It also misses an event between a process's start and its first scrape, so the rules for one-time events
# also match a nonzero counter in a process that started within the range.
groups:
  - name: felt
    rules:
      - alert: FeltFinalizeFailed
        expr: increase(felt_finalize_alarms_total[5m]) > 0
        labels: {severity: critical}
        annotations: {summary: A finished match cannot be written to the journal. Check the disk.}

      - alert: FeltMatchCrashed
        expr: >
          increase(felt_actor_panics_total{kind="match"}[15m]) > 0
          or felt_actor_panics_total{kind="match"} > 0 and on (job, instance) time() - process_start_time_seconds < 15 * 60
        labels: {severity: critical}
        annotations: {summary: A match actor panicked. The log line with alarm=actor_panic has the stack.}

      - alert: FeltReplayMismatch
        expr: >
          increase(felt_replay_mismatches_total[1h]) > 0 or increase(felt_journal_void_hands_total[1h]) > 0
          or felt_replay_mismatches_total + felt_journal_void_hands_total > 0 and on (job, instance) time() - process_start_time_seconds < 60 * 60
        labels: {severity: critical}
        annotations: {summary: A hand does not replay. Look for journal.mismatch or journal.void in the log.}

      # "for" equals the range, so a single failure that a retry fixes does not fire.
      - alert: FeltStorageFailing
        expr: increase(felt_commit_failures_total[3m]) > 0
        for: 3m
        labels: {severity: critical}
        annotations: {summary: Tables are paused because the database cannot be written.}

      - alert: FeltJournalFailing
        expr: increase(felt_journal_failures_total[3m]) > 0
        for: 3m
        labels: {severity: warning}
        annotations: {summary: Audit files cannot be written. Hands are still stored in the database. Look for journal.write_failed in the log.}

      - alert: FeltDiskLow
        expr: felt_journal_files_stopped > 0
        labels: {severity: warning}
        annotations: {summary: "The disk is almost full, so no audit files are written. Free some space before tables pause."}

      - alert: FeltDown
        expr: up{job="felt"} == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "Felt does not respond or rejects the admin token."}

      # FeltDown cannot fire without this series. "for" covers the time from Prometheus's start to its first scrape.
      - alert: FeltNotScraped
        expr: absent(up{job="felt"})
        for: 5m
        labels: {severity: warning}
        annotations: {summary: Prometheus has no target in a scrape job named felt.}
