# Prometheus alert rules. Check a change with `promtool test rules deploy/alerts.test.yaml`.
groups:
  - name: dicehall
    rules:
      # A replica's series end when a scrape fails, and also when it is no longer a target at all.
      - alert: DicehallDown
        expr: absent(dicehall_redis_up)
        for: 1m
        labels: { severity: page }
        annotations:
          summary: No replica answers Prometheus. Start one, or check what Prometheus scrapes.

      - alert: DicehallRedisDown
        expr: dicehall_redis_up == 0
        for: 1m
        labels: { severity: page }
        annotations:
          summary: A replica cannot use Redis. Its log says why.

      - alert: DicehallRedisFull
        expr: sum(increase(dicehall_calls_total{reason="STORE_FULL"}[5m])) > 0
        labels: { severity: page }
        annotations:
          summary: Redis is out of memory. Raise maxmemory, or delete ended games.

      - alert: DicehallOverloaded
        expr: >
          sum(rate(dicehall_calls_total{reason="OVERLOADED"}[5m]))
          / sum(rate(dicehall_calls_total[5m])) > 0.01
        for: 5m
        labels: { severity: page }
        annotations:
          summary: Over 1% of calls are refused as OVERLOADED. Add replicas.

      - alert: DicehallClocksLate
        expr: >
          histogram_quantile(0.99, sum by (le) (rate(dicehall_due_lateness_seconds_bucket[5m]))) > 1
        for: 5m
        labels: { severity: page }
        annotations:
          summary: Bots and clocks run over a second late. Add replicas.

      - alert: DicehallWorkOverdue
        expr: max(dicehall_oldest_due_seconds) > 10
        for: 1m
        labels: { severity: page }
        annotations:
          summary: A game has waited over 10 s for the service. Read the log, or add replicas.

      - alert: DicehallWebhookLate
        expr: max(dicehall_webhook_lag_seconds) > 300
        for: 5m
        labels: { severity: page }
        annotations:
          summary: A notice has waited over 5 minutes for the webhook. The log says why.

      - alert: DicehallWebhookDropped
        expr: sum(increase(dicehall_webhook_attempts_total{outcome="dropped"}[1h])) > 0
        labels: { severity: page }
        annotations:
          summary: A notice was dropped before the webhook took it. Read the log.

      - alert: DicehallArchiveLate
        expr: max(dicehall_archive_lag_seconds) > 600
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: The archive is over 10 minutes behind. Read the archiver's log.

      # A dead archiver reports no lag. This stays quiet where none has run for a week.
      - alert: DicehallArchiverDown
        expr: >
          count(last_over_time(dicehall_archive_lag_seconds[7d]))
          unless count(dicehall_archive_lag_seconds)
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: No archiver answers Prometheus any more. Start one before ended games expire.

      - alert: DicehallWakeupsLost
        expr: dicehall_redis_subscriber_up == 0 unless dicehall_redis_up == 0
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: A replica hears no wake-ups, so its watchers are seconds late. Its log says why.

      - alert: DicehallRedisReplicaLost
        expr: >
          min by (job) (dicehall_redis_replicas)
          < max by (job) (max_over_time(dicehall_redis_replicas[1d]))
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: Play goes on with fewer Redis replicas than before. Bring the missing one back.

      - alert: DicehallSearchRestarts
        expr: increase(dicehall_search_restarts_total[15m]) > 2
        labels: { severity: ticket }
        annotations:
          summary: The expert's search process keeps dying or freezing. Check memory and CPU.

      - alert: DicehallFaults
        expr: sum(increase(dicehall_calls_total{reason=~"INTERNAL|UNREADABLE_GAME"}[15m])) > 0
        labels: { severity: ticket }
        annotations:
          summary: A call failed on a bug or a damaged game. The log names the game.
