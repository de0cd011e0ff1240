# Two replicas of the service, two workers and their Redis. docs/scaling.md says how to start it.
name: skoga

x-skoga: &skoga
  build: ..
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  # Longer than SKOGA_DRAIN_TIMEOUT_MS.
  stop_grace_period: 30s
  depends_on:
    redis:
      condition: service_healthy
  deploy:
    replicas: 2
    resources:
      limits:
        memory: 3g

x-settings: &settings
  SKOGA_REDIS_URL: redis://:${REDIS_PASSWORD:?give it letters and digits}@redis:6379
  SKOGA_WORKERS: ${SKOGA_WORKERS:-2}

services:
  api:
    <<: *skoga
    command: [serve]
    environment:
      <<: *settings
      SKOGA_API_KEY: ${SKOGA_API_KEY:?choose a key for the API}
      SKOGA_ADMIN_KEY: ${SKOGA_ADMIN_KEY:?choose a key for training}
    # One port a replica. Other containers reach all of them as http://api:3000.
    ports: ["127.0.0.1:3000-3001:3000"]

  worker:
    <<: *skoga
    command: [worker]
    environment: *settings

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    # An evicted key would be a lost page or model, so a full Redis refuses new jobs instead.
    command:
      - redis-server
      - --appendonly
      - "yes"
      - --maxmemory
      - ${REDIS_MAXMEMORY:-4gb}
      - --maxmemory-policy
      - noeviction
      - --requirepass
      - ${REDIS_PASSWORD:?give it letters and digits}
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?give it letters and digits}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      start_period: 2m
    # For a crawler on this machine that feeds the queue.
    ports: ["127.0.0.1:6379:6379"]
    volumes: [redis:/data]

volumes:
  redis:
