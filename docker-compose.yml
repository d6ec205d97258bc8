# Minerace and its Redis, at http://localhost:8765. See docs/self-hosting.md.
name: minerace

services:
  minerace:
    build: .
    ports:
      - "${MINERACE_HOST:-0.0.0.0}:${MINERACE_PORT:-8765}:${MINERACE_PORT:-8765}"
    # Any option of `minerace serve` can go here, as its variable.
    env_file:
      - path: .env
        required: false
    environment:
      MINERACE_HOST: 0.0.0.0
      MINERACE_PORT: ${MINERACE_PORT:-8765}
      MINERACE_REDIS: redis://redis:6379/0
      # These two are taken from the shell as well.
      MINERACE_PASSWORD:
      MINERACE_PUBLIC_URL:
    # For MINERACE_PASSWORD_FILE=/secrets/password: a file arrives as it is, where Compose rewrites .env.
    volumes:
      - ./deploy/secrets:/secrets:ro
    depends_on:
      redis:
        condition: service_healthy
    healthcheck:
      test: [CMD, python, /app/healthcheck.py]
    restart: unless-stopped
    # The server hands its rooms over and exits within 5 s.
    stop_grace_period: 10s
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  redis:
    image: redis:8.2-alpine
    command: [redis-server, --appendonly, "yes", --appendfsync, everysec, --maxmemory-policy, noeviction]
    volumes:
      - redis:/data
    healthcheck:
      # Without -e, a Redis that is still loading would pass.
      test: [CMD, redis-cli, -e, ping]
      interval: 2s
      timeout: 2s
      start_period: 60s
    restart: unless-stopped

volumes:
  redis:
