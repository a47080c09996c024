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
