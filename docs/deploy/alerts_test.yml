rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  # Not 60s: promtool would align samples with evaluations, and Prometheus 2 would then find two in a range of 1m.
  - name: every alert fires at the default scrape interval, and resolves
    interval: 61s
    input_series:
      - {series: felt_finalize_alarms_total, values: 0x5 1+1x9 10x70}
      - {series: 'felt_actor_panics_total{kind="match"}', values: 0x5 1x80}
      - {series: felt_replay_mismatches_total, values: 0x5 1x80}
      - {series: felt_commit_failures_total, values: 0x5 60+60x9 600x70}
      - {series: felt_journal_files_stopped, values: 0x5 1x9 0x70}
      - {series: 'up{job="felt"}', values: 1x5 0x9 1x70}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 5m, exp_samples: []}
      - expr: &firing count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 10m
        exp_samples:
          - {labels: '{alertname="FeltFinalizeFailed"}', value: 1}
          - &crashed {labels: '{alertname="FeltMatchCrashed"}', value: 1}
          - &mismatch {labels: '{alertname="FeltReplayMismatch"}', value: 1}
          - {labels: '{alertname="FeltStorageFailing"}', value: 1}
          - {labels: '{alertname="FeltDiskLow"}', value: 1}
          - {labels: '{alertname="FeltDown"}', value: 1}
      - {expr: ALERTS, eval_time: 80m, exp_samples: []}

  - name: journal failures fire despite a missed scrape
    interval: 61s
    input_series:
      - {series: felt_journal_failures_total, values: 0x5 1 2 _ 4+1x5}
      - {series: felt_journal_void_hands_total, values: 0x5 1x9}
      - &up {series: 'up{job="felt"}', values: 1x60}
    promql_expr_test:
      - {expr: *firing, eval_time: 10m, exp_samples: [*mismatch, {labels: '{alertname="FeltJournalFailing"}', value: 1}]}

  - name: one failed commit does not fire
    interval: 15s
    input_series:
      - {series: felt_commit_failures_total, values: 0x19 1x40}
      - *up
    promql_expr_test:
      - {expr: 'count_over_time(ALERTS{alertstate="firing"}[15m])', eval_time: 15m, exp_samples: []}

  - name: events before the first scrape fire, and resolve
    interval: 61s
    input_series:
      - {series: 'process_start_time_seconds{job="felt", instance="a"}', values: 0x70}
      - {series: 'felt_actor_panics_total{job="felt", instance="a", kind="match"}', values: 1x70}
      - {series: 'felt_replay_mismatches_total{job="felt", instance="a"}', values: 0x70}
      - {series: 'felt_journal_void_hands_total{job="felt", instance="a"}', values: 1x70}
      - *up
    promql_expr_test:
      - {expr: *firing, eval_time: 1m, exp_samples: [*crashed, *mismatch]}
      - {expr: ALERTS, eval_time: 61m, exp_samples: []}

  - name: a scrape job with another name fires
    interval: 61s
    input_series:
      - {series: 'up{job="poker"}', values: 1x5}
    promql_expr_test:
      - {expr: *firing, eval_time: 5m, exp_samples: [{labels: '{alertname="FeltNotScraped"}', value: 1}]}
