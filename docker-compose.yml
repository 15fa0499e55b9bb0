# `docker compose up -d`, then `docker compose logs api` for the sign-in link. See docs/deploy.md.
x-everything: &everything
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging: {driver: local}

x-crowdgauge: &crowdgauge
  <<: *everything
  init: true
  cap_drop: [ALL]
  stop_grace_period: 15s
  depends_on:
    redis: {condition: service_healthy}

x-environment: &environment
  CROWDGAUGE_REDIS_URL: unix:///run/redis/redis.sock
  # For locations that name no time zone.
  TZ: ${TZ:-UTC}

services:
  api:
    <<: *crowdgauge
    build: {context: ., target: cpu}
    # With this folder's site.yaml, if there is one. A folder that cannot be read is an error.
    entrypoint:
      - sh
      - -ec
      - |
        ls /site >/dev/null
        if [ -e /site/site.yaml ]; then export CROWDGAUGE_SITE=/site/site.yaml; fi
        exec crowdgauge api
    environment:
      <<: *environment
      CROWDGAUGE_PORT: "8000"
    # The passwords that site.yaml names as ${NAME}, and any of `api`'s options.
    env_file: [{path: .env, required: false}]
    ports: ["${CROWDGAUGE_PUBLISH:-127.0.0.1:8000}:8000"]
    volumes: ["data:/data", "socket:/run/redis", ".:/site:ro"]

  worker:
    <<: *crowdgauge
    build:
      context: .
      target: cpu
      args: {EXTRAS: "${CROWDGAUGE_EXTRAS:-}"}
    command: [worker]
    environment:
      <<: *environment
      CROWDGAUGE_HEALTH_PORT: "8001"
      CROWDGAUGE_CAPACITY: ${CROWDGAUGE_CAPACITY:-}
      # There is no other worker to leave a pool to.
      CROWDGAUGE_POOL: "*"
    volumes: ["spool:/data", "socket:/run/redis"]
    # Teaching passes pictures between processes through shared memory.
    shm_size: 2g

  # It holds camera passwords, and a port could be reached by any of this machine's users.
  redis:
    <<: *everything
    image: redis:8-alpine
    network_mode: none
    command: >-
      redis-server --appendonly yes --port 0
      --unixsocket /run/redis/redis.sock --unixsocketperm 666
    volumes: ["redis:/data", "socket:/run/redis"]
    stop_grace_period: 1m
    healthcheck:
      test: [CMD, redis-cli, -e, -s, /run/redis/redis.sock, ping]
      interval: 5s
      start_period: 5m

volumes:
  # The admin token.
  data:
  # Minutes of history on their way to Redis.
  spool:
  # All else that is stored.
  redis:
  socket:
    driver_opts: {type: tmpfs, device: tmpfs, o: "size=1m,mode=1777"}
