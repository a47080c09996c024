# Two replicas behind Traefik, and a durable Valkey. docs/deploying.md says how to start them.
name: dicehall

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-replica: &replica
  <<: *confined
  build: &image
    context: ../..
    dockerfile: deploy/Dockerfile
  environment:
    DICEHALL_API_KEYS: ${DICEHALL_API_KEYS:?put one or more keys in .env}
    DICEHALL_READ_KEYS: ${DICEHALL_READ_KEY:-}
    DICEHALL_REDIS_URL: redis://:${VALKEY_PASSWORD:?put a password in .env}@valkey:6379
    DICEHALL_HTTP_LISTEN: 0.0.0.0:8080
    DICEHALL_CORS_ORIGINS: ${DICEHALL_CORS_ORIGINS:-}
    DICEHALL_WEBHOOK_URL: ${DICEHALL_WEBHOOK_URL:-}
    DICEHALL_WEBHOOK_SECRETS: ${DICEHALL_WEBHOOK_SECRETS:-}
    DICEHALL_LOG_FORMAT: json
    DICEHALL_METRICS_LISTEN: 0.0.0.0:9464
  expose: ["8080", "9464"]
  tmpfs: [/tmp] # Where several workers gather their metrics.
  stop_grace_period: 20s # Calls in flight get 10 s.
  depends_on:
    valkey:
      condition: service_healthy

services:
  proxy:
    <<: *confined
    image: docker.io/library/traefik:v3.7
    user: "65534:65534"
    command: [traefik, --configFile=/etc/traefik/traefik.yaml]
    volumes:
      - ./traefik.yaml:/etc/traefik/traefik.yaml:ro
      - ./routes.yaml:/etc/traefik/routes.yaml:ro
    ports: # Plaintext, so only for this machine.
      - 127.0.0.1:50051:50051
      - 127.0.0.1:8080:8080
    depends_on:
      replica-1:
        condition: service_healthy
      replica-2:
        condition: service_healthy

  replica-1: *replica
  replica-2: *replica

  valkey:
    <<: *confined
    image: docker.io/valkey/valkey:9.1
    user: valkey
    command:
      - valkey-server
      - --requirepass
      - ${VALKEY_PASSWORD:?put a password in .env}
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --maxmemory
      - 1gb
      - --maxmemory-policy
      - noeviction
    environment:
      REDISCLI_AUTH: ${VALKEY_PASSWORD:?put a password in .env} # Logs valkey-cli in.
    volumes:
      - games:/data
    healthcheck:
      test: [CMD, valkey-cli, -e, ping]
      interval: 2s
      start_period: 1m # It answers only once it has loaded its data.

  archiver:
    <<: *confined
    profiles: [archive]
    build: *image
    command: [archive, run, --metrics-listen, "0.0.0.0:9464"]
    environment:
      DICEHALL_SERVER: proxy:50051
      DICEHALL_TOKEN: ${DICEHALL_READ_KEY:-}
      DICEHALL_ARCHIVE: postgresql://dicehall@postgres:5432/dicehall
      DICEHALL_LOG_FORMAT: json
      PGPASSWORD: ${POSTGRES_PASSWORD:-}
    expose: ["9464"]
    healthcheck:
      disable: true # The image's check is for a replica.
    depends_on: [proxy, postgres]

  postgres:
    <<: *confined
    profiles: [archive]
    image: docker.io/library/postgres:17
    user: postgres
    environment:
      POSTGRES_USER: dicehall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-} # It refuses to start with none.
    tmpfs: [/tmp, /var/run/postgresql]
    volumes:
      - archive:/var/lib/postgresql/data

volumes:
  games:
  archive:
