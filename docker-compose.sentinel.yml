# On top of docker-compose.yml: three Redis servers under three Sentinels. See docs/self-hosting.md.
# They share one machine here, so this outlasts the death of a Redis, and not that of the machine.
x-redis: &redis
  image: redis:8.2-alpine
  user: redis
  healthcheck:
    test: [CMD, redis-cli, -e, ping]
    interval: 2s
    timeout: 2s
    start_period: 60s
  restart: unless-stopped

x-sentinel: &sentinel
  <<: *redis
  # A stopped container has no name, and Sentinel stands still while it looks one up.
  dns_opt: ["timeout:1", "attempts:1"]
  healthcheck:
    # It passes once this Sentinel knows enough others to agree on a failover.
    test: [CMD, redis-cli, -e, -p, "26379", sentinel, ckquorum, minerace]
    interval: 2s
    timeout: 2s
    start_period: 60s
  depends_on:
    redis: &healthy
      condition: service_healthy
    redis-2: *healthy
    redis-3: *healthy

services:
  minerace: &on-sentinel
    environment:
      MINERACE_REDIS: redis+sentinel://sentinel:26379,sentinel-2:26379,sentinel-3:26379/minerace
      MINERACE_WAIT_FOR_REPLICA: ${MINERACE_WAIT_FOR_REPLICA:-true}
    depends_on:
      sentinel: *healthy
      sentinel-2: *healthy
      sentinel-3: *healthy

  # It runs only when docker-compose.public.yml, which asks for a domain, is named before this file.
  minerace-2:
    <<: *on-sentinel
    build: .
    scale: 0${MINERACE_DOMAIN:+1}

  redis:
    user: redis
    command: [sh, /start.sh, redis, redis, redis]
    volumes:
      - &start ./deploy/sentinel.sh:/start.sh:ro

  redis-2:
    <<: *redis
    command: [sh, /start.sh, redis, redis-2, redis]
    volumes: [*start, "redis-2:/data"]

  redis-3:
    <<: *redis
    command: [sh, /start.sh, redis, redis-3, redis]
    volumes: [*start, "redis-3:/data"]

  sentinel:
    <<: *sentinel
    command: [sh, /start.sh, sentinel, sentinel, redis]
    volumes: [*start, "sentinel:/data"]

  sentinel-2:
    <<: *sentinel
    command: [sh, /start.sh, sentinel, sentinel-2, redis]
    volumes: [*start, "sentinel-2:/data"]

  sentinel-3:
    <<: *sentinel
    command: [sh, /start.sh, sentinel, sentinel-3, redis]
    volumes: [*start, "sentinel-3:/data"]

volumes:
  redis-2:
  redis-3:
  sentinel:
  sentinel-2:
  sentinel-3:
