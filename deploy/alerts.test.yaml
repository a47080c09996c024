rule_files: [alerts.yaml]
tests:
  - name: a healthy service raises nothing
    interval: 1m
    input_series:
      - { series: dicehall_redis_up, values: 1x20 }
      - { series: dicehall_redis_replicas, values: 2x15 1 2x3 }
      - { series: dicehall_redis_subscriber_up, values: 1x15 0 1x3 }
      - { series: dicehall_oldest_due_seconds, values: 0.5x15 30 0.5x3 }
      - { series: dicehall_search_restarts_total, values: 0x10 1x10 }
      - { series: dicehall_webhook_lag_seconds, values: 0x10 0+30x9 }
      - { series: 'dicehall_webhook_attempts_total{outcome="failed"}', values: 0+5x20 }
      - { series: 'dicehall_webhook_attempts_total{outcome="dropped"}', values: 3x20 }
      - { series: dicehall_archive_lag_seconds, values: 30x10 stale _x3 240 30x4 } # A restart.
      - { series: 'dicehall_calls_total{reason="OK"}', values: 0+1000x20 }
      - { series: 'dicehall_calls_total{reason="OVERLOADED"}', values: 0+1x20 }
      - { series: 'dicehall_calls_total{reason="NOT_YOUR_TURN"}', values: 0+100x20 }
      - { series: 'dicehall_calls_total{reason="STORE_FULL"}', values: 0x20 }
      - { series: 'dicehall_due_lateness_seconds_bucket{le="1.0"}', values: 0+100x20 }
      - { series: 'dicehall_due_lateness_seconds_bucket{le="+Inf"}', values: 0+100x20 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 20m, exp_samples: [] }

  - name: each trouble raises its alert
    interval: 1m
    input_series:
      - { series: dicehall_redis_up, values: 0x20 }
      - { series: dicehall_redis_replicas, values: 2x5 1x15 }
      - { series: dicehall_redis_subscriber_up, values: 0x20 } # The outage explains this one.
      - { series: 'dicehall_redis_subscriber_up{instance="b"}', values: 0x20 }
      - { series: dicehall_oldest_due_seconds, values: 0+60x20 }
      - { series: dicehall_search_restarts_total, values: 0+1x20 }
      - { series: 'dicehall_calls_total{reason="OK"}', values: 0+1000x20 }
      - { series: 'dicehall_calls_total{reason="OVERLOADED"}', values: 0+50x20 }
      - { series: 'dicehall_calls_total{reason="STORE_FULL"}', values: 0+1x20 }
      - { series: 'dicehall_calls_total{reason="INTERNAL"}', values: 0x10 1x10 }
      - { series: 'dicehall_due_lateness_seconds_bucket{le="1.0"}', values: 0+50x20 }
      - { series: 'dicehall_due_lateness_seconds_bucket{le="2.5"}', values: 0+100x20 }
      - { series: 'dicehall_due_lateness_seconds_bucket{le="+Inf"}', values: 0+100x20 }
    promql_expr_test:
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: [{ labels: "{}", value: 9 }]

  - name: one replica may go, but not the last, even if no target is left
    interval: 1m
    input_series:
      - { series: 'dicehall_redis_up{instance="a"}', values: 1x4 stale }
      - { series: 'dicehall_redis_up{instance="b"}', values: 1x9 stale }
    promql_expr_test:
      - expr: &firing count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 9m
        exp_samples: []
      - expr: *firing
        eval_time: 11m
        exp_samples: [{ labels: '{alertname="DicehallDown"}', value: 1 }]

  - name: no replica was ever found
    interval: 1m
    input_series:
      - { series: 'up{job="another"}', values: 1x5 }
    promql_expr_test:
      - expr: *firing
        eval_time: 2m
        exp_samples: [{ labels: '{alertname="DicehallDown"}', value: 1 }]

  - name: the webhook falls behind, and catches up
    interval: 1m
    input_series:
      - { series: dicehall_redis_up, values: 1x30 }
      - { series: dicehall_webhook_lag_seconds, values: 0+60x15 0x5 }
    promql_expr_test:
      - { expr: *firing, eval_time: 10m, exp_samples: [] }
      - expr: *firing
        eval_time: 11m
        exp_samples: [{ labels: '{alertname="DicehallWebhookLate"}', value: 1 }]
      - { expr: *firing, eval_time: 16m, exp_samples: [] }

  - name: one notice is dropped
    interval: 1m
    input_series:
      - { series: dicehall_redis_up, values: 1x30 }
      - { series: 'dicehall_webhook_attempts_total{outcome="dropped"}', values: 0x9 1x20 }
    promql_expr_test:
      - { expr: *firing, eval_time: 9m, exp_samples: [] }
      - expr: *firing
        eval_time: 10m
        exp_samples: [{ labels: '{alertname="DicehallWebhookDropped"}', value: 1 }]

  - name: the archive falls behind, and catches up
    interval: 1m
    input_series:
      - { series: dicehall_redis_up, values: 1x30 }
      - { series: dicehall_archive_lag_seconds, values: 0+60x20 0x5 }
    promql_expr_test:
      - { expr: *firing, eval_time: 15m, exp_samples: [] }
      - expr: *firing
        eval_time: 16m
        exp_samples: [{ labels: '{alertname="DicehallArchiveLate"}', value: 1 }]
      - { expr: *firing, eval_time: 21m, exp_samples: [] }

  - name: the archiver goes, and another takes its place
    interval: 1m
    input_series:
      - { series: dicehall_redis_up, values: 1x30 }
      - { series: 'dicehall_archive_lag_seconds{instance="a"}', values: 0x4 stale }
      - { series: 'dicehall_archive_lag_seconds{instance="b"}', values: _x20 0x10 }
    promql_expr_test:
      - { expr: *firing, eval_time: 14m, exp_samples: [] }
      - expr: *firing
        eval_time: 15m
        exp_samples: [{ labels: '{alertname="DicehallArchiverDown"}', value: 1 }]
      - { expr: *firing, eval_time: 20m, exp_samples: [] }
